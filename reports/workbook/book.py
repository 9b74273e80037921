"""The workbook's sheets, and the summary that ties them together."""

import datetime
import io

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname

from core.languages import speaking
from reports.cells import why_unranked
from reports.workbook.inputs import InputCells
from reports.workbook.limits import RESULTS, limits
from reports.workbook.option_sheet import AGAIN, HOLDS, NO_LONGER, OptionSheet
from reports.workbook.styles import Sheet, Styles, literal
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

_CHECK_ROW = len(NOTES) + 6


def workbook(case: Case, result: Result) -> bytes:
    with speaking(case.rfp.language):
        return _workbook(case, result)


def _as_evaluated(term: str) -> str:
    return (
        f"=IF(changed_inputs>0,{literal(say('{0}, as inputs have changed. {1}', NO_LONGER, AGAIN))},{term})"
    )


def _workbook(case: Case, result: Result) -> bytes:
    stream = io.BytesIO()
    book = Workbook(stream, {"in_memory": True})
    made = datetime.datetime.combine(case.rfp.as_of, datetime.time())
    book.set_properties({"title": case.rfp.title[:255], "created": made})
    styles, inputs = Styles(book), InputCells(result)
    options = [option for workload in case.workloads for option in recommended_first(result, workload.id)]
    # A number keeps names apart once they are cut to the 31 characters that a sheet's name may have.
    sheets = {
        row: OptionSheet(option, f"{row} {option.offer}"[:31], inputs, limits(case, option))
        for row, option in enumerate(options, 1)
        if option.priced
    }
    summary = styles.table(say("Summary"), SUMMARY)
    for row, option in enumerate(options, 1):
        _summarise(summary, styles, row, option, sheets.get(row), _standing(result, option))
    for cells, verdict in (("D2:J", "$J2"), ("K2:K", "$K2")):
        lapsed = f"=LEFT({verdict},{len(str(NO_LONGER))})={literal(NO_LONGER)}"
        styles.alarm(summary, f"{cells}{len(options) + 1}", lapsed)
    notes = book.add_worksheet(str(say("Notes")))
    _notes(notes, styles, case, result, inputs)
    inputs.write(styles)
    for name, cell in inputs.names.items():
        book.define_name(name, cell)
    book.define_name("unusable_inputs", f"={quote_sheetname(notes.name)}!$B${_CHECK_ROW + 1}")
    book.define_name("changed_inputs", f"={quote_sheetname(notes.name)}!$B${_CHECK_ROW + 2}")
    _simulation(styles, options)
    for sheet in sheets.values():
        sheet.write(book.add_worksheet(sheet.name), styles)
    book.close()
    return stream.getvalue()


def _summarise(
    summary: Sheet, styles: Styles, row: int, option: Option, sheet: OptionSheet | None, standing: str
) -> None:
    styles.texts(summary, row, 0, [option.offer, option.workload, option.site or "", say("No figure")])
    for column, name in enumerate(RESULTS, 3):
        if sheet and (figure := option.figures.get(name)):
            formula = f"=IF({sheet.broken}=0,{sheet.link(name)},NA())"
            style = styles.number(figure.value, look="bold" if name == "cost_per_result" else "plain")
            summary.write_formula(row, column, formula, style, figure.value)
    unit = option.figures["cost_per_result"].unit if sheet else ""
    summary.write_formula(row, 10, _as_evaluated(f"O{row + 1}"), styles("wrapped"), str(standing))
    styles.texts(summary, row, 11, [unit, option.vendor, sheet.name if sheet else "", standing])
    if sheet:
        summary.write_formula(row, 9, f"={sheet.verdict}", styles("wrapped"), str(HOLDS))
        summary.write_url(row, 13, f"internal:'{sheet.name}'!A1", string=sheet.name)


def _simulation(styles: Styles, options: list[Option]) -> None:
    found = [(option, spread) for option in options if (spread := option.spread)]
    if not found:
        return
    titles = ("P10", "P50", "P90", say("Expected regret"), say("Chance of being cheapest"))
    columns = [*SUMMARY[:3], *((say("{0} (value)", title), 30) for title in titles), SUMMARY[9]]
    sheet = styles.table(say("Simulation"), columns)
    for row, (option, spread) in enumerate(found, 1):
        styles.texts(sheet, row, 0, [option.offer, option.workload, option.site or "", *[say("None")] * 5])
        sheet.write_formula(row, 8, _as_evaluated(literal(HOLDS)), styles(), str(HOLDS))
        regret = spread.expected_regret if option.rank else None
        for column, value in enumerate((spread.p10, spread.p50, spread.p90, regret), 3):
            if value is not None:
                sheet.write_number(row, column, value, styles.number(value))
        if option.rank:
            sheet.write_number(row, 7, spread.chance_cheapest, styles.number(1, "share"))


def _standing(result: Result, option: Option) -> str:
    if option.rank is not None:
        rank = (
            say("Rank {0}, provisional", option.rank) if option.provisional else say("Rank {0}", option.rank)
        )
        if any(option is each for each in awarded(result, option.workload)):
            return say("Awarded. {0}", rank)
        return say("Recommended. {0}", rank) if option is recommended(result, option.workload) else rank
    if not option.complete:
        return say("Not ranked, and it costs at least this. {0}", why_unranked(option))
    return say("Not ranked. {0}", why_unranked(option))


def _notes(sheet: Sheet, styles: Styles, case: Case, result: Result, inputs: InputCells) -> None:
    sheet.set_column(0, 0, 110)
    styles.texts(sheet, 0, 0, [case.rfp.title], "title")
    styles.texts(
        sheet,
        1,
        0,
        [say("As of {0}, in {1}, by method {2}.", case.rfp.as_of, result.currency, result.method)],
    )
    styles.texts(sheet, 2, 0, [say("Case SHA-256: {0}", result.case_sha256)], "quiet")
    if case.rfp.demo:
        styles.texts(sheet, 3, 0, [say("Invented data, for demonstration")], "bold")
    for row, note in enumerate(NOTES, 5):
        styles.texts(sheet, row, 0, [note], "wrapped")
    styles.texts(
        sheet, _CHECK_ROW, 0, [say("Inputs that are frozen and changed, blank, or out of range")], "bold"
    )
    sheet.write_formula(_CHECK_ROW, 1, inputs.unusable, styles("bold"), 0)
    styles.texts(sheet, _CHECK_ROW + 1, 0, [say("Inputs that have been changed")], "bold")
    sheet.write_formula(_CHECK_ROW + 1, 1, f"={inputs.changed()}", styles("bold"), 0)
    sheet.fit_to_pages(1, 0)
