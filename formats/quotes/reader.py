"""Read a quote. What it leaves uncertain becomes a question or a warning, never a guess."""

import re
from dataclasses import replace

from formats.fields import printable
from formats.quotes import afterword, calculators, words
from formats.quotes.blanks import drop_configurations, drop_unpriced_parts
from formats.quotes.body import Body, is_latin, proven_mark
from formats.quotes.charges import with_charges
from formats.quotes.commitments import Commitment, commitments, committed
from formats.quotes.denomination import has_one_currency, with_currencies
from formats.quotes.finding import any_table, is_mapped, price_tables, prices_include_tax, whole_table
from formats.quotes.gross import TAKEN_OUT, holds_tax
from formats.quotes.headers import split_at_headers
from formats.quotes.heading import LEAD_TIME, REGION, Heading
from formats.quotes.instalments import instalments_in, net_days_in
from formats.quotes.keeping import kept_sheets
from formats.quotes.parts import cover_total, unexplained
from formats.quotes.prices import Prices
from formats.quotes.reading import around, proven_body, rows_of
from formats.quotes.records import (
    NO_TOTAL,
    Alternative,
    Choices,
    Question,
    Quote,
    QuoteLine,
    is_proven,
    shown,
    sum_of,
    total_of,
)
from formats.quotes.response import answers_in
from formats.quotes.sources import (
    FROM_A_PICTURE,
    DocumentSheet,
    format_of,
    is_document,
    own_lines,
    passed_over,
    quote_sheets,
)
from formats.quotes.spans import over_its_term
from formats.quotes.strays import stray_figures, unexplained_figures, unnamed_total
from formats.quotes.summary import leave_out_the_rest, summary_charges, total_above
from formats.quotes.term import Term, read_over_the_term
from formats.quotes.totals import alternatives_and_differences, in_no_total, quantity_breaks
from formats.quotes.unproven import with_stated_discounts
from formats.quotes.unused import column_warnings, larger_amounts, rival_amounts
from formats.source import Source
from formats.tables import Row, Table, plain
from tco.problems import BadInput
from tco.words import joined, say

_WITH_TAX = say("The prices seem to include tax. Take out any tax that you recover.")


def read_sheets(source: Source, choices: Choices) -> Quote:
    known = price_tables(source)
    table = any_table(source, choices, known)
    if not is_mapped(table):
        raise BadInput(
            source.name,
            say("No row names both a description and a price column, so this is not read as a quote."),
        )
    if not (terms := commitments(table)):
        return _read(source, choices, table, known)
    quotes = {}
    for term in terms:
        quote = _read(source, replace(choices, alternative=None), term.table, known, (term, terms))
        for name in [one.name for one in quote.alternatives]:
            own = _read(source, replace(choices, alternative=name), term.table, known, (term, terms))
            quotes[f"{term.name}, {name}"] = own
        if not quote.alternatives:
            quotes[term.name] = quote
    return _one_of(quotes, choices.alternative)


def _one_of(quotes: dict[str, Quote], name: str | None) -> Quote:
    """The chosen one. Until there is one, the first stands in and has no total."""
    alternatives = [Alternative(each, quote.items) for each, quote in quotes.items()]
    question, chosen = _which(alternatives), quotes.get(name or "")
    quote = chosen or next(iter(quotes.values()))
    return replace(
        quote,
        total=quote.total if chosen else None,
        alternatives=tuple(alternatives),
        questions=(*(x for x in quote.questions if x.key != question.key), question),
        warnings=quote.warnings if chosen else (question.text, *quote.warnings),
    )


def _which(alternatives: list[Alternative]) -> Question:
    labels = {x.name: say("{0}: {1}", x.name, shown(total_of(x.lines)) or "?") for x in alternatives}
    text = say(
        "The sheet prices {0} alternatives ({1}). Choose one.", len(labels), joined(labels.values(), "; ")
    )
    return Question("alternative", text, tuple(labels.items()))


def _read(
    source: Source,
    choices: Choices,
    table: Table,
    known: list[Table],
    commitment: tuple[Commitment, list[Commitment]] | None = None,
) -> Quote:
    rows, kind = rows_of(table), format_of(source, table.sheet)
    response, proven = answers_in(source), proven_mark(table, rows)
    prices = Prices(table, proven or choices.decimal_mark)
    if response is None:
        bodies, term, missed = read_over_the_term(prices, rows)
    else:
        bodies, term, missed = [proven_body(prices, rows, is_form=True)], None, []
    body = bodies[0]
    answered = [Row(0, [key.replace("_", " "), (response or {}).get(key, "")]) for key in response or ()]
    terms = [row for row in answered if row.cells[0] in ("vendor", "currency", "valid until", "incoterm")]
    totals = [row for row in rows if any(row.number == stated.row for stated in body.sums)]
    heading = Heading(terms or [*around(table), *body.notes, *totals], day_first=is_latin(table))
    questions: list[Question] = []
    for each in bodies:
        each.lines, asked = with_currencies(
            source, each.prices.table if body is not each else table, each.lines, heading, choices.currency
        )
        questions = questions or asked
        if isinstance(sheet := table.sheet, DocumentSheet):
            each.lines = [line._replace(page=sheet.page_of(line.row)) for line in each.lines]
    if commitment:
        body.lines = [committed(line, *commitment) for line in body.lines]
        body.term_months = commitment[0].months
    if not proven and (question := _mark_question(table, rows)):
        questions.append(question)
    alternatives, gaps = alternatives_and_differences(body)
    gaps += missed + [gap for each in bodies[1:] for gap in alternatives_and_differences(each)[1]]
    uncounted = [] if gaps or alternatives or (term and term.total) else list(in_no_total(body))
    changes = afterword.changes(body, heading.rows if response is None else [])
    is_gross = (prices_include_tax(table) and TAKEN_OUT not in body.warnings) or holds_tax(body)
    alternatives = _as_one(bodies, term, alternatives, rows[-1].number)
    is_one_sum = not (alternatives or prices.ambiguous) and response is None and has_one_currency(body.lines)
    rest = leave_out_the_rest(body) if is_one_sum and uncounted else []
    strays = stray_figures(table, body, rows) if is_one_sum and not commitment else []
    if is_one_sum:
        body.lines += summary_charges(body, max([rows[-1].number, *(x.row for x in body.lines)]))
        above, missed = total_above(prices, body.lines, body.sums)
        if not above and all(one.kind == "tax" for one in body.sums):
            above = unnamed_total(body, strays) or cover_total(body, quote_sheets(source))
        if above and not missed:
            uncounted = []
            drop_unpriced_parts(body, rows[-1].number + 1)
        body.sums += filter(None, [above])
        gaps += missed
    gaps += [] if rest else uncounted
    prints_a_total = gaps or any(one.kind != "tax" for one in body.sums)
    if not (prints_a_total or alternatives or commitment or response is not None):
        body.lines = list(map(over_its_term, body.lines))
    texts = [" ".join(cells) for cells in heading.rows]
    body.lines = with_stated_discounts(body.lines, texts, prices)
    larger = [] if gaps else list(unexplained_figures(body, rows, strays))
    differences = [*gaps, *rest, *larger, *calculators.mixed_periods(body.lines)]
    whole = whole_table(source, known)
    is_whole = whole is not None and whole.sheet is table.sheet
    if response is None and (is_whole or not choices.sheet):
        differences += unexplained(table, body, known, quote_sheets(source))
    is_open = not term or (not term.total and all(words.ONCE.search(plain(x.label)) for x in changes))
    is_plain = is_open and not (gaps or alternatives or commitment or bodies[1:])
    differences += (
        afterword.count(changes, body, rows[-1].number) if is_plain else afterword.left_out(changes)
    )
    differences += afterword.promises(body, heading.rows) if response is None and not changes else []
    is_unproven = not prints_a_total and response is None
    differences += drop_configurations(body) if is_unproven and not alternatives else []
    # A sheet's cells are all seen. A page or a mail may hold lines that were not found.
    if (
        is_unproven
        and (
            len(body.lines) > 1
            or any(x.amount not in (body.lines[0].amount, body.lines[0].unit_price) for x in strays)
            or not body.lines[0].quantity
        )
        and kind in ("pdf", "scan", "mail")
    ):
        differences.append(NO_TOTAL)
    differences += [] if prints_a_total or response is not None else quantity_breaks(body.lines)
    differences += [] if commitment else larger_amounts(table, rows)
    differences += [] if commitment or bodies[1:] else rival_amounts(table, rows, body.sums)
    said_of_tax = [] if any(x.kind == "tax" and x.amount for x in body.sums) else _about_tax(heading)
    if is_gross or any(map(words.NAMED_TAX.search, said_of_tax)):
        differences.append(_WITH_TAX)
    if alternatives:
        questions.append(_which(alternatives))
    if len(names := [other.sheet.name for other in known]) > 1 and not is_whole:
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
        *calculators.notes_on(table, lines),
        *([] if commitment and "quantity" in table.columns else column_warnings(table)),
    ]
    if len(currencies - {None}) > 1:
        warnings.append(say("The lines are in several currencies, so they have no single total."))
    warnings += passed_over(source, [table.sheet, *(other.sheet for other in known)])
    if any(words.TOKEN_PRICES.search(plain(x)) for x in (*map(" ".join, heading.rows), *own_lines(source))):
        warnings.append(say("It also speaks of token prices, which are not read. Import them by themselves."))
    if is_unproven and is_document(source) and NO_TOTAL not in warnings:
        warnings.append(NO_TOTAL)
    if isinstance(table.sheet, DocumentSheet) and table.sheet.is_ledger:
        warnings.append(say("Its columns are unclear. The total proves the amounts, but check the rest."))
    if kind == "scan":
        warnings.append(FROM_A_PICTURE)
    if said_of_tax and _WITH_TAX not in differences:
        warnings.append(_WITH_TAX)
    instalments = instalments_in(texts)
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
        lead_time_days=heading.lead_time_days(_lead_times(table, rows)),
        term_months=body.term_months,
        prepaid_share=prepaid_share,
        payment_terms=payment_terms,
        instalments=instalments,
        net_days=None if instalments or prepaid_share or payment_terms else net_days_in(texts),
        taxes=tuple(
            one
            for one in body.sums
            if one.kind == "tax" and (one.amount or 0) > 0 and (not chosen or one.option in ("", chosen.name))
        ),
        totals=tuple(one for one in body.sums if one.kind != "tax"),
        reconciled=is_proven(lines, differences) if prints_a_total or larger else None,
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


def _about_tax(heading: Heading) -> list[str]:
    """Where it says that prices include tax. A total with tax says nothing of the lines."""
    rows = (cells for cells in heading.rows if not words.TOTAL.search(plain("".join(cells[:1]))))
    texts = (plain(" ".join(cells)) for cells in rows)
    said = (words.WITH_TAX.search(x) for x in texts if {"no", "not", "nao"}.isdisjoint(x.split()))
    return [found[0] for found in said if found]


def _as_one(
    bodies: list[Body], term: Term | None, alternatives: list[Alternative], last_row: int
) -> list[Alternative]:
    """Once each has been checked as printed, the first takes the one-off charges and runs over the term."""
    body, monthly = bodies[0], sum_of(bodies[0].lines)
    if term:
        body.lines = [term.of(line) for line in body.lines]
        growth = sum_of(body.lines) / (monthly or 1)
        body.sums = [
            replace(x, amount=round(x.amount * growth, 2)) if x.kind == "tax" and x.amount else x
            for x in body.sums
        ]
        body.term_months = term.months if term.rows else body.term_months
    rents, body.lines = {line.row for line in body.lines}, with_charges(bodies, last_row)
    body.sums += [*(x for each in bodies[1:] for x in each.sums), *filter(None, [term and term.total])]
    body.sums += term.later if term else ()
    body.warnings += [warning for each in bodies[1:] for warning in each.warnings]
    chosen = [(one.name, {line.row for line in one.lines}) for one in alternatives]
    return [
        Alternative(name, tuple(x for x in body.lines if x.place in own or x.place not in rents))
        for name, own in chosen
    ]


def _lead_times(table: Table, rows: list[Row]) -> set[str]:
    """A bare number takes its unit from the title."""
    for title in table.header.cells:
        if found := re.fullmatch(
            rf"{LEAD_TIME}( in| en| em)? (?P<unit>(\w+ )?(days|dias|weeks|semanas)( \w+)?)", plain(title)
        ):
            cells = _in_column(table, rows, found[0])
            return {f"{x} {found['unit']}" if x[-1].isdigit() else x for x in cells}
    return _in_column(table, rows, LEAD_TIME)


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


def _line_warnings(lines: list[QuoteLine], settled: bool) -> list[str]:
    warnings = []
    for number, line in enumerate(lines, 1):
        if line.doubt:
            warnings.append(
                say("Line {0} (“{1}”, row {2}): {3}", number, line.description, line.place, line.doubt)
            )
        elif line.amount is None and line.state == "priced" and settled:
            warnings.append(
                say(
                    "Line {0} (“{1}”, row {2}) has no price that can be read. It is not taken as free.",
                    number,
                    line.description,
                    line.place,
                )
            )
    return warnings
