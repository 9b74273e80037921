"""Which options were awarded."""

from tco.records import Record

Key = tuple[str, str, str | None]
"""Workload, offer and site."""


class Awarded(Record):
    """Never stored with a result, which is older than its award. Whoever shows the result adds it."""

    lots: tuple[Key, ...]
    """Within a workload, the largest share first."""
    mix: str = ""
    """The split award that they come from."""
