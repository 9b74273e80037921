"""One trace as spreadsheet formulas: which nodes get a cell, and what each cell says."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from xlsxwriter.utility import xl_col_to_name

from tco.operations import ATOM, OPERATIONS, Value
from tco.trace import Node, Trace

VALUE_COLUMN = 2
FIRST_MONTH_COLUMN = 3
# Excel allows 8,192 characters and 64 nested functions. A person can follow far fewer.
_MOST_INLINE_NODES = 40
_MOST_REPEATED_NODES = 8


@dataclass
class Formulas:
    trace: Trace
    values: list[Value]
    input_cell: Callable[[Node], str]
    rows: dict[int, int] = field(default_factory=dict)
    """A node's row on the option's sheet, from 0."""

    def is_row(self, index: int) -> bool:
        return self.values[index].ndim > 0

    def needing_a_cell(self) -> list[int]:
        """Named steps, rows of data, and the parts of a formula that would be too long or too repeated."""
        nodes = self.trace.nodes
        uses = Counter(argument for node in nodes for argument in node.arguments)
        wanted = {
            index
            for index, node in enumerate(nodes)
            if node.kind == "step" or (node.kind != "operation" and self.is_row(index))
        }
        sizes: dict[int, int] = {}
        for index, node in enumerate(nodes):
            if node.kind != "operation":
                continue
            if OPERATIONS[node.operation].over_months:
                wanted.update(self._factors(index) or node.arguments)
            sizes[index] = 1 + sum(1 if each in wanted else sizes.get(each, 1) for each in node.arguments)
            if sizes[index] > (_MOST_REPEATED_NODES if uses[index] > 1 else _MOST_INLINE_NODES):
                wanted.add(index)
        return sorted(wanted)

    def formula(self, index: int, month: int = 0) -> str:
        node = self.trace.nodes[index]
        return "=" + (
            self._term(node.arguments[0], month, 0) if node.kind == "step" else self._own(index, month, 0)
        )

    def term(self, index: int) -> str:
        """How a formula names a scalar node."""
        return self._term(index, 0, ATOM)

    def cell(self, index: int, month: int = 0) -> str:
        row = self.rows[index] + 1
        if self.is_row(index):
            return f"{xl_col_to_name(FIRST_MONTH_COLUMN + month)}${row}"
        return f"${xl_col_to_name(VALUE_COLUMN)}${row}"

    def span(self, index: int) -> str:
        return f"${self.cell(index)}:${self.cell(index, len(self.values[index]) - 1)}"

    def _factors(self, index: int) -> tuple[int, ...]:
        """The two named rows of a sum of products, such as a present value."""
        node = self.trace.nodes[index]
        product = self.trace.nodes[node.arguments[0]]
        named = all(self.trace.nodes[each].kind == "step" and self.is_row(each) for each in product.arguments)
        return product.arguments if (node.operation, product.operation) == ("total", "mul") and named else ()

    def _term(self, index: int, month: int, needed_precedence: int) -> str:
        node = self.trace.nodes[index]
        if index in self.rows:
            return self.cell(index, month)
        if node.kind == "input":
            return self.input_cell(node)
        if node.kind == "constant":
            text = f"{float(self.values[index]):.17g}"
            return f"({text})" if text.startswith("-") else text
        return self._own(index, month, needed_precedence)

    def _own(self, index: int, month: int, needed_precedence: int) -> str:
        node = self.trace.nodes[index]
        operation = OPERATIONS[node.operation]
        if operation.looks_back:
            return self._term(node.arguments[0], month - 1, needed_precedence) if month else "0"
        if operation.over_months:
            if factors := self._factors(index):
                return f"SUMPRODUCT({','.join(map(self.span, factors))})"
            return operation.spreadsheet.format(self.span(node.arguments[0]))
        if operation.precedence == ATOM:
            return operation.spreadsheet.format(*(self._term(each, month, 0) for each in node.arguments))
        # Spreadsheets read −2^2 as 4, so a sign and a power keep every bracket.
        plain = node.operation not in ("neg", "pow")
        needs = (operation.precedence, operation.precedence + 1) if plain else (ATOM, ATOM)
        parts = (self._term(each, month, need) for each, need in zip(node.arguments, needs, strict=False))
        text = operation.spreadsheet.format(*parts)
        return text[1:-1] if plain and operation.precedence >= needed_precedence else text
