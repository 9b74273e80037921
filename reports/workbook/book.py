"""The workbook's sheets, and the summary that ties them together."""

import datetime
import io

from xlsxwriter import Workbook

from reports.cells import why_unranked
from reports.workbook.inputs import InputCells
from reports.workbook.limits import RESULTS, limits
from reports.workbook.option_sheet import HOLDS, OptionSheet
from reports.workbook.styles import Sheet, Styles
from tco.case import Case
from tco.recommendation import awarded, recommended, recommended_first
from tco.results import Option, Result

SUMMARY = (
    ("Offer", 24),
    ("Workload", 14),
    ("Site or region", 16),
    ("Cost per result", 16),
    ("Cash cost per result", 19),
    ("At full load", 14),
    ("After tax", 14),
    ("Present cost", 16),
    ("Units", 8),
    ("Do the figures hold?", 34),
    ("Standing", 34),
    ("Cost per result is in", 20),
    ("Vendor", 26),
    ("Sheet", 28),
    ("Standing, as evaluated", 70),
)
NOTES = (
    "Change a yellow cell on the Inputs sheet, and every figure that rests on it follows.",
    "An inference or batch fleet is sized again, with its spares, when its demand or speed changes.",
    "Where a change would reopen a search, such as for a training fleet's size, the summary and the offer's "
    "sheet say that the figure no longer holds. Evaluate again to have it worked out anew.",
    "Grey inputs are frozen. If one is changed, the summary shows #N/A and not a wrong figure.",
    "Gates, ranks and simulation results do not follow a change, and are marked once there is one.",
)
_AS_EVALUATED = '=IF(changed_inputs>0,"No longer holds, as inputs have changed. Evaluate again.",{})'
_CHECK_ROW = len(NOTES) + 6


def workbook(case: Case, result: Result) -> bytes:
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
    summary = styles.table("Summary", SUMMARY)
    for row, option in enumerate(options, 1):
        _summarise(summary, styles, row, option, sheets.get(row), _standing(result, option))
    styles.alarm(summary, f"D2:J{len(options) + 1}", '=LEFT($J2,9)="No longer"')
    styles.alarm(summary, f"K2:K{len(options) + 1}", '=LEFT($K2,9)="No longer"')
    _notes(book.add_worksheet("Notes"), styles, case, result, inputs)
    inputs.write(styles)
    for name, cell in inputs.names.items():
        book.define_name(name, cell)
    book.define_name("unusable_inputs", f"=Notes!$B${_CHECK_ROW + 1}")
    book.define_name("changed_inputs", f"=Notes!$B${_CHECK_ROW + 2}")
    _simulation(styles, options)
    for sheet in sheets.values():
        sheet.write(book.add_worksheet(sheet.name), styles)
    book.close()
    return stream.getvalue()


def _summarise(
    summary: Sheet, styles: Styles, row: int, option: Option, sheet: OptionSheet | None, standing: str
) -> None:
    styles.texts(summary, row, 0, [option.offer, option.workload, option.site or "", "No figure"])
    for column, name in enumerate(RESULTS, 3):
        if sheet and (figure := option.figures.get(name)):
            formula = f"=IF({sheet.broken}=0,{sheet.link(name)},NA())"
            style = styles.number(figure.value, look="bold" if name == "cost_per_result" else "plain")
            summary.write_formula(row, column, formula, style, figure.value)
    unit = option.figures["cost_per_result"].unit if sheet else ""
    summary.write_formula(row, 10, _AS_EVALUATED.format(f"O{row + 1}"), styles("wrapped"), standing)
    styles.texts(summary, row, 11, [unit, option.vendor, sheet.name if sheet else "", standing])
    if sheet:
        summary.write_formula(row, 9, f"={sheet.verdict}", styles("wrapped"), HOLDS)
        summary.write_url(row, 13, f"internal:'{sheet.name}'!A1", string=sheet.name)


def _simulation(styles: Styles, options: list[Option]) -> None:
    found = [(option, spread) for option in options if (spread := option.spread)]
    if not found:
        return
    titles = ("P10", "P50", "P90", "Expected regret", "Chance of being cheapest")
    columns = [*SUMMARY[:3], *((f"{title} (value)", 30) for title in titles), SUMMARY[9]]
    sheet = styles.table("Simulation", columns)
    for row, (option, spread) in enumerate(found, 1):
        styles.texts(sheet, row, 0, [option.offer, option.workload, option.site or "", *["None"] * 5])
        sheet.write_formula(row, 8, _AS_EVALUATED.format(f'"{HOLDS}"'), styles(), HOLDS)
        regret = spread.expected_regret if option.rank else None
        for column, value in enumerate((spread.p10, spread.p50, spread.p90, regret), 3):
            if value is not None:
                sheet.write_number(row, column, value, styles.number(value))
        if option.rank:
            sheet.write_number(row, 7, spread.chance_cheapest, styles.number(1, "share"))


def _standing(result: Result, option: Option) -> str:
    if option.rank is not None:
        rank = f"Rank {option.rank}, provisional" if option.provisional else f"Rank {option.rank}"
        if any(option is each for each in awarded(result, option.workload)):
            return f"Awarded. {rank}"
        return f"Recommended. {rank}" if option is recommended(result, option.workload) else rank
    if not option.complete:
        return f"Not ranked, and it costs at least this. {why_unranked(option)}"
    return f"Not ranked. {why_unranked(option)}"


def _notes(sheet: Sheet, styles: Styles, case: Case, result: Result, inputs: InputCells) -> None:
    sheet.set_column(0, 0, 110)
    styles.texts(sheet, 0, 0, [case.rfp.title], "title")
    styles.texts(sheet, 1, 0, [f"As of {case.rfp.as_of}, in {result.currency}, by method {result.method}."])
    styles.texts(sheet, 2, 0, [f"Case SHA-256: {result.case_sha256}"], "quiet")
    if case.rfp.demo:
        styles.texts(sheet, 3, 0, ["Invented data, for demonstration"], "bold")
    for row, note in enumerate(NOTES, 5):
        styles.texts(sheet, row, 0, [note], "wrapped")
    styles.texts(sheet, _CHECK_ROW, 0, ["Inputs that are frozen and changed, blank, or out of range"], "bold")
    sheet.write_formula(_CHECK_ROW, 1, inputs.unusable, styles("bold"), 0)
    styles.texts(sheet, _CHECK_ROW + 1, 0, ["Inputs that have been changed"], "bold")
    sheet.write_formula(_CHECK_ROW + 1, 1, f"={inputs.changed()}", styles("bold"), 0)
    sheet.fit_to_pages(1, 0)
