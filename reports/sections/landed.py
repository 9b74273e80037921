"""What each offer costs once it has crossed the border: cash paid there, and cost after credits."""

from collections.abc import Iterator

from reports.cells import NO_FIGURE, Cells, section
from reports.document import Badge, Block, Bullets, Cell, Heading, Number, Paragraph, Row, Table, Text
from tco import numbers
from tco.case.tariffs import Mark
from tco.checks import State
from tco.figures import AnyFigure, FigureName
from tco.landed.findings import SETTLED, Basis, ChargeLine, Landed
from tco.names import CostCategory
from tco.results import Option
from tco.words import joined, long_date, say, spelled

BASES: dict[Basis, str] = {
    "imported": say("You import it"),
    "duty_paid": say("Duty paid by the seller"),
    "domestic": say("Already in the country"),
    "unstated": say("Not assessed"),
    "in_lines": say("Among the price lines"),
    "abroad": say("Billed from abroad"),
    "local": say("Billed locally"),
}
CAUTION = say(
    "No shipped rate was read from a current official tariff. Have a customs broker check them. "
    "Sourced means that a copy was read, secondary a summary by someone else, derived an "
    "inference, and unconfirmed that no source was found."
)
_SUMMED: dict[FigureName, str] = {
    "landed_price": say("Before taxes"),
    "landed_cash": say("Taxes paid"),
    "landed_credits": say("Credits"),
    "landed_cost": say("Cost after credits"),
}
_UNTAXED = {
    CostCategory.TAX,
    CostCategory.LOGISTICS,
    CostCategory.ENGINEERING,
    CostCategory.ENERGY,
    CostCategory.FACILITY,
}
_STEPS: tuple[FigureName, ...] = ("landed_goods", "landed_carriage", "landed_customs_value", "landed_waiting")
_MARKS: dict[Mark, State] = {"sourced": "pass", "unconfirmed": "conditional"}


def marked(mark: Mark, source: str | None, unconfirmed: str | None) -> Badge:
    note = joined((part.rstrip(".") + "." for part in (source, unconfirmed) if part), " ")
    if unconfirmed and mark != "unconfirmed":
        return Badge("conditional", say("partly unconfirmed"), note)
    return Badge(_MARKS.get(mark, "unknown"), spelled(mark), note)


def understated(option: Option) -> bool:
    """A price that the offer lacks might be taxed too."""
    return bool(set(option.missing) - _UNTAXED)


def amount(cells: Cells, option: Option, name: AnyFigure, *, at_least: bool = False) -> Cell:
    if name not in option.figures:
        return NO_FIGURE
    text = numbers.whole_money(option.figures[name].value, cells.currency, at_least=at_least)
    return Number(text, cells.at(option, option.figures[name].node))


@section("landed", say("Landed cost"), lambda option: option.landed)
def build(cells: Cells) -> Iterator[Block]:
    yield Paragraph.say(
        "The Incoterm decides who pays freight, insurance and duty. Taxes are paid in cash at the border, "
        "but only what is not recovered, and the cost of waiting for the rest, enters the total cost."
    )
    taxed = False
    for workload, found in cells.lots_with(lambda option: option.landed):
        yield cells.heading(workload)
        yield Table(
            (say("Offer"), say("Duties and taxes"), *_SUMMED.values()),
            [_summary(cells, option, detail) for option, detail in found],
            note=say(
                "For an import, the first order. Otherwise all invoices, undiscounted. The cost after "
                "credits includes the cost of waiting for them."
            ),
        )
        for option, detail in found:
            taxed |= bool(detail.charges)
            if cells.in_full(option):
                yield from _cascade(cells, option, detail)
    if taxed:
        yield Paragraph(CAUTION, small=True)


def _summary(cells: Cells, option: Option, detail: Landed) -> list[Cell]:
    offer = cells.offer_of(option)
    terms = (offer.incoterm or say("No Incoterm")) if offer.kind == "purchase" else say("Service")
    short = bool(detail.gaps) or understated(option)
    amounts = [amount(cells, option, name, at_least=short) for name in _SUMMED]
    if detail.basis in SETTLED and not detail.charges:
        amounts = ["", Text(say("nothing added"), muted=True), "", ""]
    return [
        cells.offer(option, joined((terms, detail.country), " · ")),
        Badge("unknown", say("undetermined")) if detail.gaps and not detail.charges else BASES[detail.basis],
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
    note = say("Amounts are in {0}, by the rules of {1}.", cells.currency, long_date(detail.day))
    if tariff and detail.day > tariff.checked:
        note += say(" That is after their last check, on {0}.", long_date(tariff.checked))
    paid, recovered = _cents(cells, option, "landed_cash"), _cents(cells, option, "landed_credits")
    charges = (_charge(cells, option, line) for line in detail.charges)
    yield Table.of(charges, note=note, total=(say("Total"), "", "", paid, recovered, ""))
    steps = [(option.figures[n].label, _cents(cells, option, n)) for n in _STEPS if n in option.figures]
    yield Table((say("Step"), say("Amount")), steps)


def _charge(cells: Cells, option: Option, line: ChargeLine) -> Row:
    rate, credit = line.figure_of("rate"), line.figure_of("credit")
    return {
        say("Charge"): line.name,
        say("Base"): _cents(cells, option, line.figure_of("base")),
        say("Rate"): cells.figure(option, rate) if rate in option.figures else Text(say("fixed"), muted=True),
        say("Paid"): _cents(cells, option, line.figure),
        say("Recovered"): _cents(cells, option, credit) or Text(say("no"), muted=True),
        say("How well it is known"): marked(line.mark, line.source, line.unconfirmed),
    }


def _cents(cells: Cells, option: Option, name: AnyFigure) -> Cell:
    """A broker checks these against a declaration."""
    figure = option.figures.get(name)
    return Number(numbers.fixed(figure.value, 2), cells.at(option, figure.node)) if figure else ""
