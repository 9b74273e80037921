"""What the RFPs make of a change to the catalog, which knows nothing of them. `procurement` sets both."""

from collections.abc import Callable

from tco.case.export_rules import RulePack

after_list_change: Callable[[], None]
"""Runs in the transaction that loads or corrects a screening list."""
reopened_by: Callable[[RulePack], int]
"""How many determinations that stand today would not under these rules."""
