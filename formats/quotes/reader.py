"""Read a quote. What it leaves uncertain becomes a question or a warning, never a guess."""

import re

from formats.documents.pages import page_format
from formats.fields import printable
from formats.quotes import afterword, words
from formats.quotes.body import is_latin, proven_mark
from formats.quotes.currencies import WRITTEN_AS_DOLLARS, currencies_in, format_signs
from formats.quotes.finding import any_table, column_warnings, is_mapped, price_tables, prices_include_tax
from formats.quotes.headers import split_at_headers
from formats.quotes.heading import LEAD_TIME, REGION, Heading
from formats.quotes.prices import Prices
from formats.quotes.reading import around, proven_body, rows_of
from formats.quotes.records import Choices, Question, Quote, QuoteLine, shown, total_of
from formats.quotes.response import answers_in
from formats.quotes.sources import DocumentSheet, format_of, is_document, kept_sheets
from formats.quotes.totals import alternatives_and_differences
from formats.source import Source
from formats.tables import Row, Table, is_workbook, plain
from tco.problems import BadInput
from tco.words import joined, say

_NOTHING_CHOSEN = Choices()
_WITH_TAX = say("The prices seem to include tax. Take out any tax that you recover.")


def is_quote(source: Source) -> bool:
    """Every workbook or lone document that no other reader took, so that its refusal says what is missing."""
    if source.in_a_set and page_format(source) == "picture":
        return False
    return is_workbook(source) or (is_document(source) and not source.in_a_set) or bool(price_tables(source))


def read_quote(source: Source, choices: Choices = _NOTHING_CHOSEN) -> Quote:
    known = price_tables(source)
    table = any_table(source, choices, known)
    if not is_mapped(table):
        raise BadInput(
            source.name,
            say("No row names both a description and a price column, so this is not read as a quote."),
        )
    rows, kind = rows_of(table), format_of(source, table.sheet)
    response, proven = answers_in(source), proven_mark(table, rows)
    prices = Prices(table, proven or choices.decimal_mark)
    body = proven_body(prices, rows, is_form=response is not None)
    answered = [Row(0, [key.replace("_", " "), (response or {}).get(key, "")]) for key in response or ()]
    terms = [row for row in answered if row.cells[0] in ("vendor", "currency", "valid until", "incoterm")]
    totals = [row for row in rows if any(row.number == stated.row for stated in body.sums)]
    heading = Heading(terms or [*around(table), *body.notes, *totals], day_first=is_latin(table))
    body.lines, questions = _with_currencies(source, table, body.lines, heading, choices.currency)
    if isinstance(sheet := table.sheet, DocumentSheet):
        body.lines = [line._replace(page=sheet.page_of(line.row)) for line in body.lines]
    if not proven and (question := _mark_question(table, rows)):
        questions.append(question)
    alternatives, gaps = alternatives_and_differences(body)
    prints_a_total = any(one.kind != "tax" for one in body.sums)
    differences = [*gaps, *afterword.other_prices(body)]
    reconciled = not differences if prints_a_total else None
    if not prints_a_total and len(body.lines) > 1 and kind in ("pdf", "scan", "mail"):
        differences.append(
            say(
                "No total was found, so nothing proves that every line was read. Check them against the page."
            )
        )
    if is_gross := prices_include_tax(table):
        differences.append(_WITH_TAX)
    if alternatives:
        labels = {x.name: say("{0}: {1}", x.name, shown(total_of(x.lines)) or "?") for x in alternatives}
        text = say(
            "The sheet prices {0} alternatives ({1}). Choose one.", len(labels), joined(labels.values(), "; ")
        )
        questions.append(Question("alternative", text, tuple(labels.items())))
    if len(names := [other.sheet.name for other in known]) > 1:
        text = say(
            "Several sheets hold prices ({0}), and only {1} is read. Choose the sheet.",
            joined(names),
            table.sheet.name,
        )
        questions.append(Question("sheet", text, tuple((name, name) for name in names)))
    chosen = next((one for one in alternatives if one.name == choices.alternative), None)
    lines = chosen.lines if chosen else tuple(body.lines)
    currencies = {line.currency for line in lines if line.amount} or {line.currency for line in lines}
    valid_until, incoterm = heading.valid_until(), heading.incoterm()
    prepaid_share, payment_terms = heading.prepayment()
    warnings = [
        *(question.text for question in questions if not getattr(choices, question.key)),
        *_line_warnings(body.lines, settled=not prices.ambiguous),
        *([] if prices.ambiguous else differences),
        *body.warnings,
        *heading.warnings,
        *column_warnings(table),
    ]
    if len(currencies - {None}) > 1:
        warnings.append(say("The lines are in several currencies, so they have no single total."))
    if kind == "scan":
        warnings.append(
            say("This was read from a picture, which can mistake a character. Check it against the page.")
        )
    # A total with tax, under lines without, says nothing of the lines.
    about_prices = (
        " ".join(cells) for cells in heading.rows if not words.TOTAL.search(plain("".join(cells[:1])))
    )
    if not is_gross and any(
        words.WITH_TAX.search(x := plain(text)) and not {"no", "not", "nao"} & {*x.split()}
        for text in about_prices
    ):
        warnings.append(_WITH_TAX)
    return Quote(
        format="vendor response workbook" if response is not None else kind,
        warnings=tuple(warnings),
        items=lines,
        total=None if (alternatives and not chosen) or response is not None else total_of(lines),
        currency=currencies.pop() if len(currencies) == 1 else None,
        valid_until=valid_until,
        incoterm=incoterm,
        vendor=heading.vendor(),
        region=_region(table, rows, heading),
        delivery=heading.delivery(),
        lead_time_days=heading.lead_time_days(_in_column(table, rows, LEAD_TIME)),
        term_months=body.term_months or afterword.term_months(body),
        prepaid_share=prepaid_share,
        payment_terms=payment_terms,
        taxes=tuple(
            one
            for one in body.sums
            if one.kind == "tax" and one.amount and (not chosen or one.option in ("", chosen.name))
        ),
        totals=tuple(one for one in body.sums if one.kind != "tax"),
        reconciled=reconciled,
        alternatives=tuple(alternatives),
        questions=tuple(questions),
        differences=() if prices.ambiguous else tuple(differences),
        gaps=tuple(gaps),
        response=response,
        sheet=table.sheet.name,
        header=table.header,
        columns=table.columns,
        opened=kept_sheets(source),
    )


def _in_column(table: Table, rows: list[Row], title: str) -> set[str]:
    columns = [at for at, cell in enumerate(table.header.cells) if re.fullmatch(title, plain(cell))]
    return {row.cell(at) for at in columns[:1] for row in rows} - {""}


def _region(table: Table, rows: list[Row], heading: Heading) -> str | None:
    named = _in_column(table, rows, REGION)
    return printable(named.pop())[:200] if len(named) == 1 else heading.region()


def _mark_question(table: Table, rows: list[Row]) -> Question | None:
    unsettled = Prices(table, None)
    for part, own in split_at_headers(table, rows):
        unsettled.table = part
        for row in own:
            for key in (*words.PRICES, "quantity", "discount"):
                unsettled.of(row, key)
    if not unsettled.ambiguous:
        return None
    first = unsettled.ambiguous[0]
    options = tuple((mark, f"{value.normalize():f}") for mark, value in first.meanings.items())
    return Question("decimal_mark", say("{0} Say which it is.", first), options)


def _with_currencies(
    source: Source, table: Table, lines: list[QuoteLine], heading: Heading, answer: str | None
) -> tuple[list[QuoteLine], list[Question]]:
    formats = format_signs(source, table, lines[-1].row)
    keys = [key for key in ("currency", "amount", *words.PRICES) if key in table.columns]
    written = [
        [f"{x.stated[key]} {formats.get((x.row, table.columns[key]), '')}" for key in keys if key in x.stated]
        for x in lines
    ]
    own = [_first_currency(texts) for texts in written]
    stated = _first_currency([table.title(key) for key in keys]) or heading.currency()
    only = codes.pop() if len(codes := set(own) - {None}) == 1 else None
    settled, dollars, unnamed = [], False, False
    for line, texts, currency in zip(lines, written, own, strict=True):
        if currency is None and "$" in "".join(texts):
            # Beside US$, a bare $ is often the peso.
            currency = stated if stated in WRITTEN_AS_DOLLARS else None
            dollars |= currency is None
        elif currency is None:
            currency = stated or only
            unnamed |= currency is None and line.state == "priced"
        settled.append(line._replace(currency=currency or answer))
    if dollars:
        text = say(
            "“$” names no currency: it may be US dollars or pesos. Say which currency the prices are in."
        )
    else:
        text = say("The quote does not state its currency. Say which currency the prices are in.")
    return settled, [Question("currency", text)] if dollars or unnamed else []


def _first_currency(texts: list[str]) -> str | None:
    return next((found.pop() for text in texts if len(found := currencies_in(text)) == 1), None)


def _line_warnings(lines: list[QuoteLine], settled: bool) -> list[str]:
    warnings = []
    for number, line in enumerate(lines, 1):
        if line.doubt:
            warnings.append(
                say("Line {0} (“{1}”, row {2}): {3}", number, line.description, line.row, line.doubt)
            )
        elif line.amount is None and line.state == "priced" and settled:
            warnings.append(
                say(
                    "Line {0} (“{1}”, row {2}) has no price that can be read. It is not taken as free.",
                    number,
                    line.description,
                    line.row,
                )
            )
    return warnings
