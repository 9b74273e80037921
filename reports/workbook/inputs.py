"""The sheet of inputs. Options that share an input share its cell."""

import re

from reports.workbook.styles import Styles
from tco.results import Result
from tco.trace import Node

COLUMNS = (
    ("Input", 58),
    ("Value", 18),
    ("Unit", 16),
    ("Belongs to", 24),
    ("Grade", 13),
    ("Source", 60),
    ("As evaluated", 18),
    ("Frozen", 8),
    ("Key", 50),
)
_FROZEN = re.compile(r"(\.months?|\.term_months|\.net_days|\.months_late|\.accelerators|\.slo\.\w+)$")
"""These set how many months a sheet has, how replicas pack, or which benchmark runs were picked."""
_NAMES = {"rfp.discount_rate": "discount_rate"}
_ORDER = ("rfp", "workloads", "sites")


class InputCells:
    def __init__(self, result: Result) -> None:
        nodes = {
            (node.key, node.value): node
            for option in result.options
            for node in option.trace.nodes
            if node.kind == "input" and not isinstance(node.value, tuple)
        }
        self._nodes = sorted(nodes.values(), key=_position)
        self._rows = {(node.key, node.value): row for row, node in enumerate(self._nodes, 1)}

    def cell(self, node: Node) -> str:
        return _NAMES.get(node.key) or f"Inputs!$B${self._rows[node.key, node.value] + 1}"

    @property
    def names(self) -> dict[str, str]:
        named = ((key, row) for (key, _), row in self._rows.items() if key in _NAMES)
        return {_NAMES[key]: f"=Inputs!$B${row + 1}" for key, row in named}

    @property
    def frozen_changed(self) -> str:
        """A formula that counts the frozen inputs which no longer hold their value."""
        value, evaluated, frozen = (f"Inputs!${c}$2:${c}${len(self._nodes) + 2}" for c in "BGH")
        return f'=SUMPRODUCT(({frozen}="yes")*({value}<>{evaluated}))'

    def write(self, styles: Styles) -> None:
        sheet = styles.table("Inputs", COLUMNS)
        for row, node in enumerate(self._nodes, 1):
            assert isinstance(node.value, float)
            frozen = bool(_FROZEN.search(node.key))
            # An input shows all its digits, since it is what someone typed.
            digits = "0.00%" if node.unit == "share" else "#,##0" if node.value.is_integer() else "General"
            styles.texts(sheet, row, 0, [node.label])
            sheet.write_number(row, 1, node.value, styles("frozen" if frozen else "input", digits))
            styles.texts(
                sheet, row, 2, [node.unit, _owner(node), (node.grade or "").replace("_", " "), node.source]
            )
            sheet.write_number(row, 6, node.value, styles("quiet", digits))
            styles.texts(sheet, row, 7, ["yes" if frozen else "no", node.key], "quiet")
        sheet.autofilter(0, 0, len(self._nodes), len(COLUMNS) - 1)


def _owner(node: Node) -> str:
    kind, _, rest = node.key.partition(".")
    name = rest.partition(".")[0]
    owners = {
        "rfp": "RFP",
        "workloads": f"Workload {name}",
        "sites": f"Site {name}",
        "offers": f"Offer {name}",
    }
    return owners.get(kind, "Catalog")


def _position(node: Node) -> tuple[int, str]:
    kind = node.key.partition(".")[0]
    return _ORDER.index(kind) if kind in _ORDER else len(_ORDER), _owner(node)
