"""One option's sheet: its results, then its cash flow, then the working."""

import numpy as np

from reports.workbook.formulas import FIRST_MONTH_COLUMN, VALUE_COLUMN, Formulas
from reports.workbook.inputs import InputCells
from reports.workbook.styles import Sheet, Styles
from tco.results import Option

RESULTS = (
    "cost_per_result",
    "cash_cost_per_result",
    "full_load_cost_per_result",
    "after_tax_cost_per_result",
    "present_cost",
    "units",
)
_CASH_FLOW = ("cost", "capital", "tax_saved", "results", "discount")
_MONTHS_ROW = 1


class OptionSheet:
    def __init__(self, option: Option, name: str, inputs: InputCells) -> None:
        self.option, self.name = option, name
        self.formulas = Formulas(option.trace, option.trace.replay(), inputs.cell)
        self._headings: dict[int, str] = {}
        self._flows = [
            *option.monthly_costs.values(),
            *(option.rows[n] for n in _CASH_FLOW if n in option.rows),
        ]
        self._lay_out()

    def link(self, figure: str) -> str:
        return f"'{self.name}'!{self.formulas.cell(self.option.figures[figure].node)}"

    def _lay_out(self) -> None:
        option, formulas = self.option, self.formulas
        wanted = formulas.needing_a_cell()
        formulas.rows |= {
            index: _MONTHS_ROW for index in wanted if option.trace.nodes[index].label == "month"
        }
        groups = {
            "Results": [option.figures[name].node for name in RESULTS if name in option.figures],
            "Present cost by category": [figure.node for figure in option.categories.values()],
            "Cash flow": self._flows,
        }
        # The same steps are worked at demand and at full load, so each figure gets a block of its own.
        for name in ("cost_per_result", "cash_cost_per_result", "full_load_cost_per_result"):
            if figure := option.figures.get(name):
                needed = set(option.trace.needed_for(figure.node)).intersection(wanted)
                groups[f"Working: {figure.label}"] = sorted(needed, key=lambda i: (formulas.is_row(i), i))
        groups["Working: other figures"] = sorted(wanted, key=formulas.is_row)
        row = _MONTHS_ROW + 2
        for heading, nodes in groups.items():
            fresh = [index for index in dict.fromkeys(nodes) if index not in formulas.rows]
            self._headings[row] = heading
            formulas.rows |= {index: row + offset for offset, index in enumerate(fresh, 1)}
            row += len(fresh) + 2

    def write(self, sheet: Sheet, styles: Styles) -> None:
        option = self.option
        months = len(option.trace.row(option.rows["cost"]))
        sheet.set_column(0, 0, 58)
        sheet.set_column(1, FIRST_MONTH_COLUMN + months, 15)
        sheet.freeze_panes(_MONTHS_ROW + 1, FIRST_MONTH_COLUMN)
        styles.texts(sheet, 0, 0, [f"{option.offer}, {option.workload}, {option.site or 'no site'}"], "title")
        styles.texts(sheet, _MONTHS_ROW, 0, ["Months run across", "Unit", "Value or sum"], "head")
        sheet.write_row(_MONTHS_ROW, FIRST_MONTH_COLUMN, range(months), styles("head"))
        for row, heading in self._headings.items():
            styles.texts(sheet, row, 0, [heading, "", ""], "head")
        for index, row in self.formulas.rows.items():
            if row != _MONTHS_ROW:
                self._write_node(sheet, styles, index, row)

    def _write_node(self, sheet: Sheet, styles: Styles, index: int, row: int) -> None:
        formulas, trace = self.formulas, self.option.trace
        node, value = trace.nodes[index], np.nan_to_num(formulas.values[index], posinf=0, neginf=0)
        look = (
            "bold"
            if index in (self.option.rows["cost"], self.option.figures["cost_per_result"].node)
            else "plain"
        )
        styles.texts(sheet, row, 0, [node.label or "Part of a formula", node.unit], look)
        size = float(np.abs(value).max())
        style = styles.number(size if (value == value.round()).all() else size + 1e-9, node.unit, look)
        if not formulas.is_row(index):
            sheet.write_formula(row, VALUE_COLUMN, formulas.formula(index), style, float(value))
            styles.texts(sheet, row, FIRST_MONTH_COLUMN, [f"  {trace.formula(index)}"[:500]], "quiet")
        elif not node.arguments:
            sheet.write_row(row, FIRST_MONTH_COLUMN, value.tolist(), styles("input"))
        else:
            for month, amount in enumerate(value.tolist()):
                sheet.write_formula(
                    row, FIRST_MONTH_COLUMN + month, formulas.formula(index, month), style, amount
                )
        if index in self._flows and node.unit:
            sheet.write_formula(row, VALUE_COLUMN, f"=SUM({formulas.span(index)})", style, float(value.sum()))
