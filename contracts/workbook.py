"""The review as a workbook. Its totals are formulas over the months."""

from django.http import HttpResponse
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from contracts import sections
from contracts.standing import Standing
from core.files import attachment
from reports.workbook.styles import Book, Sheet
from tco.contract.records import HEADS
from tco.contract.review import DRIVERS
from tco.words import joined, say

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FIRST_DRIVER = 4


def _write(sheet: Sheet, row: int, *cells: str | float | None) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, str):
            sheet.texts(row, column, cell)
        elif cell is not None:
            sheet.write_number(row, column, cell, sheet.book.number(round(cell, 9)))


def download(standing: Standing) -> HttpResponse:
    found, book = standing.review, Book()
    names, last = list(standing.promise.present_costs), len(found.months) + 1
    with book:
        titles = (
            say("Cause"),
            say("Whose"),
            say("Cost to date"),
            say("Cost per result") if found.result_name else say("Present cost"),
        )
        summary = book.table(say("Summary"), [(title, 26) for title in titles])
        titles_by_month = [
            say("Month"),
            say("Promised"),
            say("Actual"),
            say("Difference"),
            *(label for label, _ in DRIVERS.values()),
        ]
        titles_by_month += [
            say("{0}: {1}", name, what) for name in names for what in (say("Promised"), say("Actual"))
        ]
        months = book.table(
            say("By month"), [*((title, 16) for title in titles_by_month), (say("Notes"), 60)]
        )
        for at, row in enumerate(found.months, 1):
            done = [
                x
                for name in names
                for x in ((row.work[name].promised, row.work[name].actual) if row.work else (None, None))
            ]
            notes = say("Missing") if row.state == "missing" else joined(row.notes, " ")
            _write(
                months,
                at,
                sections.month_name(row.month),
                row.promised,
                row.actual,
                None,
                *map(row.bridge.get, DRIVERS),
                *done,
                notes,
            )
            if row.actual is not None:
                months.write_formula(
                    at, 3, f"=C{at + 1}-B{at + 1}", book.number(1000), row.actual - row.promised
                )
        _write(summary, 1, say("Promised"), found.currency, found.promised_to_date, found.awarded)
        for at, step in enumerate(found.bridge):
            _write(
                summary, at + 2, DRIVERS[step.driver][0], sections.OWNERS[step.owner], None, step.over_term
            )
            column = xl_col_to_name(_FIRST_DRIVER + at)
            summary.write_formula(
                at + 2, 2, f"=SUM('{months.name}'!{column}2:{column}{last})", book.number(1000), step.to_date
            )
        end = len(found.bridge) + 2
        summary.texts(end, 0, say("Actual"), found.currency, look="bold")
        for at, value in ((2, found.actual_to_date), (3, found.forecast)):
            if value is not None:
                cells = f"{xl_rowcol_to_cell(1, at)}:{xl_rowcol_to_cell(end - 1, at)}"
                summary.write_formula(end, at, f"=SUM({cells})", book.number(value, look="bold"), value)
        answer = sections.answer(found)
        for at, text in enumerate((answer.text, answer.detail, *found.assumed), end + 2):
            summary.texts(at, 0, text)
        heads = {**{str(key): label for key, label in HEADS.items()}, "unbilled": say("Not billed")}
        promised = book.table(say("Promise"), [(title, 20) for title in (say("Month"), *heads.values())])
        for at, row in enumerate(found.months, 1):
            _write(promised, at, sections.month_name(row.month), *map(row.promised_by_head.get, heads))
        over = book.table(
            say("Overcharges"),
            [
                (title, 20)
                for title in (
                    say("Month"),
                    say("Item"),
                    say("Billed"),
                    say("Agreed"),
                    say("Amount"),
                    say("Currency"),
                )
            ],
        )
        for at, each in enumerate(found.overcharges, 1):
            _write(over, at, each.month, each.item, each.billed, each.agreed, each.amount, each.currency)
        credits = book.table(
            say("Service credits"),
            [(title, 20) for title in (say("Month"), say("Availability"), say("Credit"), say("Claim by"))],
        )
        for at, one in enumerate(found.credits, 1):
            _write(credits, at, one.month, one.availability, one.amount, str(one.claim_by or ""))
    return attachment(book.stream.getvalue(), f"contract-{standing.contract.pk}.xlsx", _XLSX)
