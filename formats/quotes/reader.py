"""Read a quote. What it leaves uncertain becomes a question or a warning, never a guess."""

import re
from dataclasses import replace
from itertools import islice

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body, proven_mark
from formats.quotes.currencies import WRITTEN_AS_DOLLARS, currencies_in, format_signs
from formats.quotes.finding import any_table, column_warnings, is_mapped, price_tables, split_at_headers
from formats.quotes.heading import REGION, Heading
from formats.quotes.prices import Prices
from formats.quotes.records import MAX_LINES, Choices, Question, Quote, QuoteLine, shown, sum_of, total_of
from formats.quotes.response import answers_in
from formats.quotes.totals import alternatives_and_differences
from formats.source import Source
from formats.tables import Row, Table, is_workbook, plain
from formats.tables.workbooks import workbook_format
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import joined, say

MAX_ROWS = 2_000
MAX_FILLED_CELLS = 50_000
_NOTHING_CHOSEN = Choices()


def is_quote(source: Source) -> bool:
    """Every workbook that no other reader took, so that its refusal says what is missing."""
    return is_workbook(source) or bool(price_tables(source))


def read_quote(source: Source, choices: Choices = _NOTHING_CHOSEN) -> Quote:
    known = price_tables(source)
    table = any_table(source, choices, known)
    if not is_mapped(table):
        raise BadInput(
            source.name,
            say("No row names both a description and a price column, so this is not read as a quote."),
        )
    rows = list(islice(table.rows(), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BadInput(
            source.name, say("Has more than a quote's limit of {0} rows. Split the file.", exact(MAX_ROWS))
        )
    if sum(len(row.cells) - row.cells.count("") for row in (*table.above, *rows)) > MAX_FILLED_CELLS:
        message = say(
            "Fills more than a quote's limit of {0} cells. Save the price table alone.",
            exact(MAX_FILLED_CELLS),
        )
        raise BadInput(source.name, message)
    latin = bool(words.LATIN.search(plain(" ".join(table.header.cells))))
    response = answers_in(source)
    prices = Prices(table, None)
    proven = proven_mark(prices, rows, not latin)
    prices.mark = proven or choices.decimal_mark
    body = _body(source, prices, rows, is_form=response is not None)
    answered = [Row(0, [key.replace("_", " "), (response or {}).get(key, "")]) for key in response or ()]
    terms = [row for row in answered if row.cells[0] in ("vendor", "currency", "valid until", "incoterm")]
    heading = Heading(terms or [*table.above, *body.notes], day_first=latin)
    body.lines, questions = _with_currencies(source, table, body.lines, heading, choices.currency)
    if not proven and (question := _mark_question(table, rows)):
        questions.append(question)
    alternatives, differences = alternatives_and_differences(body)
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
    about_prices = [*map(table.title, words.PRICES), *(" ".join(cells) for cells in heading.rows)]
    if any(
        words.WITH_TAX.search(x := plain(text)) and not {"no", "not", "nao"} & {*x.split()}
        for text in about_prices
    ):
        warnings.append(say("The prices seem to include tax. Take out any tax that you recover."))
    return Quote(
        format="vendor response workbook" if response is not None else workbook_format(source) or "csv",
        warnings=tuple(warnings),
        items=lines,
        total=None if (alternatives and not chosen) or response is not None else total_of(lines),
        currency=currencies.pop() if len(currencies) == 1 else None,
        valid_until=valid_until,
        incoterm=incoterm,
        vendor=heading.vendor(),
        region=_region(table, rows, heading),
        term_months=body.term_months,
        prepaid_share=prepaid_share,
        payment_terms=payment_terms,
        taxes=tuple(
            one
            for one in body.sums
            if one.kind == "tax" and one.amount and (not chosen or one.option in ("", chosen.name))
        ),
        reconciled=not differences if any(one.kind != "tax" for one in body.sums) else None,
        alternatives=tuple(alternatives),
        questions=tuple(questions),
        differences=() if prices.ambiguous else tuple(differences),
        response=response,
        sheet=table.sheet.name,
        header=table.header,
        columns=table.columns,
    )


def _body(source: Source, prices: Prices, rows: list[Row], is_form: bool) -> Body:
    remarks = [row for row in rows if len(row.cells) - row.cells.count("") <= 2]
    body = Body(prices, is_form, Heading([*prices.table.above, *remarks], day_first=False).term_months())
    for table, own in [(prices.table, rows)] if is_form else split_at_headers(prices.table, rows):
        body.prices = replace(prices, table=table)
        if body.lines and _only_details(body, own):
            body.notes += [row for row in own if row in remarks]
            body.warnings.append(
                say(
                    "The table from row {0} details the lines above it, so it is not counted.",
                    table.header.number,
                )
            )
            continue
        for row in own:
            if not is_form or any(table.cell(row, key) for key in ("description", *words.PRICES)):
                body.add(row)
    if not body.lines:
        raise BadInput(prices.table.at(prices.table.header), say("There is no price line under this header."))
    if len(body.lines) > MAX_LINES or len(body.sums) > MAX_LINES // 5:
        raise BadInput(
            source.name,
            say(
                "Has more than an offer's limit of {0} lines or {1} totals. Split the quote.",
                MAX_LINES,
                MAX_LINES // 5,
            ),
        )
    return body


def _only_details(body: Body, rows: list[Row]) -> bool:
    """A later table that follows a total, and has no prices or comes to the same sum."""
    later = Body(body.prices, body.is_form, body.term_months)
    for row in rows:
        later.add(row)
    closed = bool(body.sums) and body.sums[-1].row > body.lines[-1].row
    return closed and sum_of(later.lines) in (0, sum_of(body.lines))


def _region(table: Table, rows: list[Row], heading: Heading) -> str | None:
    columns = [at for at, title in enumerate(table.header.cells) if re.fullmatch(REGION, plain(title))]
    named = {row.cell(at) for at in columns[:1] for row in rows} - {""}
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
