"""The workbook's sheets, and the summary that ties them together."""

import datetime

from xlsxwriter.utility import quote_sheetname

from core.languages import speaking
from reports.cells import why_unranked
from reports.workbook.inputs import InputCells
from reports.workbook.limits import RESULTS, limits
from reports.workbook.option_sheet import AGAIN, HOLDS, NO_LONGER, OptionSheet
from reports.workbook.styles import Book, Sheet, literal
from tco.case import Case
from tco.recommendation import awarded, recommended, recommended_first
from tco.results import Option, Result
from tco.words import say

SUMMARY = (
    (say("Offer"), 24),
    (say("Workload"), 14),
    (say("Site or region"), 16),
    (say("Cost per result"), 16),
    (say("Cash cost per result"), 19),
    (say("At full load"), 14),
    (say("After tax"), 14),
    (say("Present cost"), 16),
    (say("Units"), 8),
    (say("Do the figures hold?"), 34),
    (say("Standing"), 34),
    (say("Cost per result is in"), 20),
    (say("Vendor"), 26),
    (say("Sheet"), 28),
    (say("Standing, as evaluated"), 70),
)
NOTES = (
    say("Change a yellow cell on the Inputs sheet, and every figure that rests on it follows."),
    say("An inference or batch fleet is sized again, with its spares, when its demand or speed changes."),
    say(
        "Where a change would reopen a search, such as for a training fleet's size, the summary and "
        "the offer's sheet say that the figure no longer holds. Evaluate again to have it worked out "
        "anew."
    ),
    say("Grey inputs are frozen. If one is changed, the summary shows #N/A and not a wrong figure."),
    say("Gates, ranks and simulation results do not follow a change, and are marked once there is one."),
)


def workbook(case: Case, result: Result) -> bytes:
    book = Book()
    with speaking(case.rfp.language), book:
        _fill(book, case, result)
    return book.stream.getvalue()


def _fill(book: Book, case: Case, result: Result) -> None:
    made = datetime.datetime.combine(case.rfp.as_of, datetime.time())
    book.set_properties({"title": case.rfp.title[:255], "created": made})
    inputs = InputCells(result)
    options = [option for workload in case.workloads for option in recommended_first(result, workload.id)]
    # A number keeps names apart once they are cut to the 31 characters that a sheet's name may have.
    sheets = {
        row: OptionSheet(option, f"{row} {option.offer}"[:31], inputs, limits(case, option))
        for row, option in enumerate(options, 1)
        if option.priced
    }
    summary = book.table(say("Summary"), SUMMARY)
    for row, option in enumerate(options, 1):
        _summarise(summary, row, option, sheets.get(row), _standing(result, option))
    for cells, verdict in (("D2:J", "$J2"), ("K2:K", "$K2")):
        lapsed = f"=LEFT({verdict},{len(str(NO_LONGER))})={literal(NO_LONGER)}"
        summary.alarm(f"{cells}{len(options) + 1}", lapsed)
    fleets = {
        row: OptionSheet(fleet, f"F{row} {fleet.offer}"[:31], inputs, limits(case, fleet))
        for row, fleet in enumerate(
            sorted((each for each in result.fleets if each.priced), key=lambda each: each.cost_per_result), 1
        )
    }
    if fleets:
        _fleets(book, result, fleets)
    _notes(book.sheet(say("Notes")), case, result, inputs)
    inputs.write(book)
    _simulation(book, options)
    for sheet in (*sheets.values(), *fleets.values()):
        sheet.write(book.sheet(sheet.name))


def _as_evaluated(term: str) -> str:
    return f"IF(changed_inputs>0,{literal(say('{0}, as inputs have changed. {1}', NO_LONGER, AGAIN))},{term})"


def _summarise(summary: Sheet, row: int, option: Option, sheet: OptionSheet | None, standing: str) -> None:
    summary.texts(row, 0, option.offer, option.workload, option.site or "", say("No figure"))
    for column, name in enumerate(RESULTS, 3):
        if sheet and (figure := option.figures.get(name)):
            formula = f"=IF({sheet.broken}=0,{sheet.link(name)},NA())"
            style = summary.book.number(figure.value, look="bold" if name == "cost_per_result" else "plain")
            summary.write_formula(row, column, formula, style, figure.value)
    unit = option.figures["cost_per_result"].unit if sheet else ""
    summary.formula(row, 10, _as_evaluated(f"O{row + 1}"), "wrapped", standing)
    summary.texts(row, 11, unit, option.vendor, sheet.name if sheet else "", standing)
    if sheet:
        summary.formula(row, 9, f"'{sheet.name}'!$D$1", "wrapped", HOLDS)
        summary.write_url(row, 13, f"internal:'{sheet.name}'!A1", string=sheet.name)


def _fleets(book: Book, result: Result, sheets: dict[int, OptionSheet]) -> None:
    names = next(sheet.option.sharing.workloads for sheet in sheets.values() if sheet.option.sharing)
    shares = [(say("Share of {0}", name), 20) for name in names]
    table = book.table(
        say("Fleets"), [SUMMARY[0], SUMMARY[2], *SUMMARY[7:9], *shares, SUMMARY[9], SUMMARY[14]]
    )
    for row, sheet in sheets.items():
        fleet = sheet.option
        table.texts(row, 0, fleet.offer, fleet.site or "")
        parts = (part.present_cost for part in (fleet.sharing.parts if fleet.sharing else ()))
        for column, figure in enumerate((fleet.figures["present_cost"], fleet.figures["units"], *parts), 2):
            formula = f"=IF({sheet.broken}=0,'{sheet.name}'!{sheet.formulas.cell(figure.node)},NA())"
            table.write_formula(row, column, formula, book.number(figure.value), figure.value)
        table.formula(row, 4 + len(names), f"'{sheet.name}'!$D$1", "wrapped", HOLDS)
        table.texts(row, 5 + len(names), _standing(result, fleet))


def _simulation(book: Book, options: list[Option]) -> None:
    found = [(option, spread) for option in options if (spread := option.spread)]
    if not found:
        return
    titles = ("P10", "P50", "P90", say("Expected regret"), say("Chance of being cheapest"))
    columns = [*SUMMARY[:3], *((say("{0} (value)", title), 30) for title in titles), SUMMARY[9]]
    sheet = book.table(say("Simulation"), columns)
    for row, (option, spread) in enumerate(found, 1):
        sheet.texts(row, 0, option.offer, option.workload, option.site or "", *[say("None")] * 5)
        sheet.formula(row, 8, _as_evaluated(literal(HOLDS)), "plain", HOLDS)
        regret = spread.expected_regret if option.rank else None
        for column, value in enumerate((spread.p10, spread.p50, spread.p90, regret), 3):
            if value is not None:
                sheet.write_number(row, column, value, book.number(value))
        if option.rank:
            sheet.write_number(row, 7, spread.chance_cheapest, book.number(1, "share"))


def _standing(result: Result, option: Option) -> str:
    if option.rank is not None:
        rank = (say("Rank {0}, provisional") if option.provisional else say("Rank {0}")).format(option.rank)
        if any(option is each for each in awarded(result, option.workload)):
            return say("Awarded. {0}", rank)
        return say("Recommended. {0}", rank) if option is recommended(result, option.workload) else rank
    if not option.complete:
        return say("Not ranked, and it costs at least this. {0}", why_unranked(option))
    return say("Not ranked. {0}", why_unranked(option))


def _notes(sheet: Sheet, case: Case, result: Result, inputs: InputCells) -> None:
    sheet.set_column(0, 0, 110)
    sheet.texts(0, 0, case.rfp.title, look="title")
    sheet.texts(
        1, 0, say("As of {0}, in {1}, by method {2}.", case.rfp.as_of, result.currency, result.method)
    )
    sheet.texts(2, 0, say("Case SHA-256: {0}", result.case_sha256), look="quiet")
    if case.rfp.demo:
        sheet.texts(3, 0, say("Invented data, for demonstration"), look="bold")
    for row, note in enumerate(NOTES, 5):
        sheet.texts(row, 0, note, look="wrapped")
    counts = (
        (
            "unusable_inputs",
            say("Inputs that are frozen and changed, blank, or out of range"),
            inputs.unusable,
        ),
        ("changed_inputs", say("Inputs that have been changed"), inputs.changed()),
    )
    for row, (name, label, term) in enumerate(counts, len(NOTES) + 6):
        sheet.texts(row, 0, label, look="bold")
        sheet.formula(row, 1, term, "bold")
        sheet.book.define_name(name, f"={quote_sheetname(sheet.name)}!$B${row + 1}")
