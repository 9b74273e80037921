"""What each offer costs once it has crossed the border: cash paid there, and cost after credits."""

from collections.abc import Iterator

from reports import numbers
from reports.cells import NO_FIGURE, Cells, section
from reports.document import Badge, Block, Bullets, Cell, Heading, Number, Paragraph, Table, Text
from tco.case.tariffs import Mark
from tco.checks import State
from tco.figures import AnyFigure, FigureName
from tco.landed.findings import SETTLED, Basis, ChargeLine, Landed
from tco.names import CostCategory
from tco.results import Option

BASES: dict[Basis, str] = {
    "imported": "You import it",
    "duty_paid": "Duty paid by the seller",
    "domestic": "Already in the country",
    "unstated": "Not assessed",
    "in_lines": "Among the price lines",
    "abroad": "Billed from abroad",
    "local": "Billed locally",
}
CAUTION = (
    "No shipped rate was read from a current official tariff. Have a customs broker check them. "
    "Sourced means that a copy was read, secondary a summary by someone else, derived an inference, "
    "and unconfirmed that no source was found."
)
_SUMMED: tuple[FigureName, ...] = ("landed_price", "landed_cash", "landed_credits", "landed_cost")
_STEPS: tuple[FigureName, ...] = ("landed_goods", "landed_carriage", "landed_customs_value", "landed_waiting")
_MARKS: dict[Mark, State] = {"sourced": "pass", "unconfirmed": "conditional"}


def marked(mark: Mark, source: str | None, unconfirmed: str | None) -> Badge:
    note = " ".join(f"{part.rstrip('.')}." for part in (source, unconfirmed) if part)
    if unconfirmed and mark != "unconfirmed":
        return Badge("conditional", "partly unconfirmed", note)
    return Badge(_MARKS.get(mark, "unknown"), mark, note)


def understated(option: Option) -> bool:
    """A price that the offer lacks might be taxed too."""
    return bool(
        set(option.missing)
        - {
            CostCategory.TAX,
            CostCategory.LOGISTICS,
            CostCategory.ENGINEERING,
            CostCategory.ENERGY,
            CostCategory.FACILITY,
        }
    )


def amount(cells: Cells, option: Option, name: AnyFigure, *, at_least: bool = False) -> Cell:
    if name not in option.figures:
        return NO_FIGURE
    text = numbers.whole_money(option.figures[name].value, cells.currency, at_least=at_least)
    return Number(text, cells.at(option, option.figures[name].node))


@section("landed", "Landed cost", lambda option: option.landed)
def build(cells: Cells) -> Iterator[Block]:
    yield Paragraph(
        "The Incoterm decides who pays freight, insurance and duty. Taxes are paid in cash at the border, "
        "but only what is not recovered, and the cost of waiting for the rest, enters the total cost."
    )
    taxed = False
    for workload, found in cells.lots_with(lambda option: option.landed):
        yield cells.heading(workload)
        yield Table(
            (
                "Offer",
                "Duties and taxes",
                "Before taxes",
                "Taxes paid",
                "Credits",
                "Cost after credits",
            ),
            [_summary(cells, option, detail) for option, detail in found],
            note="For an import, the first order. Otherwise all invoices, undiscounted. "
            "The cost after credits includes the cost of waiting for them.",
        )
        for option, detail in found:
            taxed |= bool(detail.charges)
            if cells.in_full(option):
                yield from _cascade(cells, option, detail)
    if taxed:
        yield Paragraph(CAUTION, small=True)


def _summary(cells: Cells, option: Option, detail: Landed) -> list[Cell]:
    offer = cells.offer_of(option)
    terms = (offer.incoterm or "No Incoterm") if offer.kind == "purchase" else "Service"
    short = bool(detail.gaps) or understated(option)
    amounts = [amount(cells, option, name, at_least=short) for name in _SUMMED]
    if detail.basis in SETTLED and not detail.charges:
        amounts = ["", Text("nothing added", muted=True), "", ""]
    return [
        cells.offer(option, " · ".join(filter(None, (terms, detail.country)))),
        Badge("unknown", "undetermined") if detail.gaps and not detail.charges else BASES[detail.basis],
        *amounts,
    ]


def _cascade(cells: Cells, option: Option, detail: Landed) -> Iterator[Block]:
    if not (detail.charges or detail.gaps):
        return
    yield Heading(cells.label(option), minor=True)
    if detail.gaps:
        yield Bullets(detail.gaps)
    if not detail.charges:
        return
    tariff = cells.case.facts.imports.tariff(detail.country)
    note = f"Amounts are in {cells.currency}, by the rules of {numbers.day(detail.day)}."
    if tariff and detail.day > tariff.checked:
        note += f" That is after their last check, on {numbers.day(tariff.checked)}."
    yield Table(
        ("Charge", "Base", "Rate", "Paid", "Recovered", "How well it is known"),
        [_charge(cells, option, line) for line in detail.charges],
        note=note,
        total=(
            "Total",
            "",
            "",
            _cents(cells, option, "landed_cash"),
            _cents(cells, option, "landed_credits"),
            "",
        ),
    )
    figures = [name for name in _STEPS if name in option.figures]
    yield Table(
        ("Step", "Amount"), [(option.figures[name].label, _cents(cells, option, name)) for name in figures]
    )


def _charge(cells: Cells, option: Option, line: ChargeLine) -> list[Cell]:
    rate, credit = line.figure_of("rate"), line.figure_of("credit")
    return [
        line.name,
        _cents(cells, option, line.figure_of("base")),
        cells.figure(option, rate) if rate in option.figures else Text("fixed", muted=True),
        _cents(cells, option, line.figure),
        _cents(cells, option, credit) if credit in option.figures else Text("no", muted=True),
        marked(line.mark, line.source, line.unconfirmed),
    ]


def _cents(cells: Cells, option: Option, name: AnyFigure) -> Cell:
    """A broker checks these against a declaration."""
    figure = option.figures.get(name)
    return Number(numbers.fixed(figure.value, 2), cells.at(option, figure.node)) if figure else ""
