"""A page's lines as the grid that a spreadsheet would hold. Only geometry and titles decide here."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from formats.documents.pages import Phrase, TextLine
from formats.quotes import clutter, configurations, words
from formats.quotes.columns import products
from formats.quotes.headers import keys_in
from formats.quotes.printed import (
    announces_options,
    figures_in,
    is_figure,
    is_heading,
    is_item,
    labels_sums,
    names_an_alternative,
    stands_for_a_figure,
)
from formats.quotes.titles import columns_under, known_headers, likely_header, with_whole_labels
from formats.tables import Row, plain

_MOST_LINES_TO_A_SUM = 6
_MOST_WRAPPED_LINES = 4
_SAMPLED_ITEMS = 20


class Placed(NamedTuple):
    cells: list[str]
    line: TextLine


class Layout(NamedTuple):
    rows: list[Placed]
    remarks: list[Placed]
    """What stands outside the tables, such as the terms."""


def laid_out(lines: list[TextLine]) -> Layout:
    lines = with_whole_labels(clutter.without_rules(lines))
    headers = list(known_headers(lines)) or list(likely_header(lines))
    opening = lines[: headers[0][0] if headers else None]
    layout, running = Layout([], list(map(_loose, opening))), clutter.running_lines(lines, opening)
    tables: list[tuple[list[Phrase], TextLine, list[TextLine]]] = []
    for (start, length, titles), (end, *_) in pairwise([*headers, (len(lines), 0, [])]):
        body = clutter.without(lines[start + length : end], running)
        if (
            not tables and end < len(lines) and not any(map(figures_in, body))
        ):  # They label the quote's terms.
            layout.remarks.extend(map(_loose, lines[start:end]))
            continue
        # What comes before the header on a later page is that page's letterhead.
        if end < len(lines) and not any(is_item(x) for x in body if x.page == lines[end].page):
            body = [
                x
                for x in body
                if x.page != lines[end].page or is_heading(x) or announces_options(x) or figures_in(x)
            ]
        if tables and _same(tables[-1][0], titles):
            tables[-1][2].extend(body)
        else:
            tables.append((titles, lines[start], body))
    for titles, line, body in tables:
        _add_table(layout, titles, line, list(clutter.without_counts_of_parts(body, titles)))
    return layout


def _same(one: list[Phrase], other: list[Phrase]) -> bool:
    return len(one) == len(other) and all(
        a.text == b.text and abs(a.left - b.left) < 3 for a, b in zip(one, other, strict=True)
    )


def _heads_a_choice(placed: list[Placed], at: int) -> bool:
    """Straight after a total, so does any caption that offers more."""
    line, is_late = placed[at].line, at > 0 and "total" in plain(placed[at - 1].line.text)
    return is_heading(line) or (is_late and bool(words.EXTRAS.fullmatch(plain(line.text))))


def _loose(line: TextLine) -> Placed:
    return Placed([phrase.text for phrase in line.phrases], line)


def _add_table(layout: Layout, titles: list[Phrase], header: TextLine, body: list[TextLine]) -> None:
    boxed_lines = [below for line, below in pairwise(body) if labels_sums(line, below)]
    columns = columns_under(titles, [line for line in body if line not in boxed_lines])
    keys = keys_in([column.text for column in columns])
    items = list(islice(filter(is_item, body), _SAMPLED_ITEMS))
    last = max((keys[key] for key in words.PRICES if key in keys), default=len(columns))
    worded = [at for at in range(last) if not _holds_figures(at, columns, items)]
    widest = max(worded or range(len(columns)), key=lambda at: columns[at].right - columns[at].left)
    described = keys.get("description", keys.get("name", widest))
    if described == keys.get("name") and _holds_figures(described, columns, body):
        described = widest
    placed = [_placed(line, columns, described) for line in body]
    priced = [at for at, row in enumerate(placed) if _is_priced(row, described)]
    while priced and _is_a_reference(placed[priced[-1]], keys.get("quantity")):
        priced.pop()
    # Text wraps before the next column begins.
    edge = columns[described + 1].left if described + 1 < len(columns) else columns[described].right
    counted = _count_by_heads(placed, priced, keys, described)
    used = {at for item, head in counted.items() for at in range(head, item)}
    used = used or _name_by_heads(placed, priced, described)
    _join_wrapped(placed, priced, used, described, columns[described].left, edge)
    layout.rows.append(Placed([column.text for column in columns], header))
    boxed = set[int]()
    written = words.written_sums([x.phrases[0].text if len(x.phrases) == 1 else "" for x in body])
    for at, row in enumerate(placed):
        if at + 1 in priced and labels_sums(row.line, placed[at + 1].line):
            layout.rows.extend(_box_of_sums(row.line, placed[at + 1].line, columns, described))
            boxed.add(at + 1)
        elif at in boxed:
            continue
        elif at in priced:
            layout.rows.append(row)
        elif at in written and _is_near(priced, written, at):
            layout.rows.append(Placed([row.line.phrases[0].text], row.line))
        elif at not in used:
            inside = bool(priced) and at < priced[-1]
            outdented = len(row.line.phrases) == 1 and row.line.phrases[0].left < columns[described].left - 4
            if at == len(placed) - 1 and (announces_options(row.line) or names_an_alternative(row.line)):
                layout.rows.append(Placed([row.line.phrases[0].text], row.line))
                continue
            if inside and (
                _heads_a_choice(placed, at)
                or (
                    outdented
                    and len(row.line.phrases[0].text.split()) < 7
                    and _starts_section(placed, priced, at)
                )
            ):
                layout.rows.append(Placed([row.line.phrases[0].text], row.line))
            if not inside or outdented or len(row.line.phrases) > 1 or _after_a_sum(placed, priced, at):
                layout.remarks.append(_loose(row.line))


def _box_of_sums(
    labels: TextLine, figures: TextLine, columns: list[Phrase], described: int
) -> Iterator[Placed]:
    """One under another. It has columns of its own, and its total checks whatever is passed over."""
    for figure in figures.phrases:
        label = max(labels.phrases, key=figure.overlap).text
        said, cells = plain(label), [""] * len(columns)
        is_charge = words.CARRIAGE.search(said) or words.DISCOUNT.fullmatch(said) or words.names_a_tax(said)
        is_money = "%" not in figure.text + label[:1] and re.search("[1-9]", figure.text)
        if figure is figures.phrases[-1] or (is_charge and is_money):
            cells[described] = label
            cells[keys_in([column.text for column in columns]).get("amount", -1)] = figure.text
            yield Placed(cells, figures)


def _is_near(priced: list[int], written: set[int], at: int) -> bool:
    """Whether the run of sums that it is in begins close under a priced row."""
    while at - 1 in written:
        at -= 1
    return any(0 < at - each <= _MOST_LINES_TO_A_SUM for each in priced)


def _holds_figures(column: int, columns: list[Phrase], body: list[TextLine]) -> bool:
    """ "Item" may head the rows' numbers."""
    under = [p for x in body if is_item(x) for p in x.phrases if p.overlap(columns[column]) > 0]
    return bool(under) and all(map(is_figure, under))


def _starts_section(placed: list[Placed], priced: list[int], at: int) -> bool:
    return not (at and placed[at].line.follows_closely(placed[at - 1].line)) and (
        at + 1 in priced and placed[at + 1].line.page == placed[at].line.page
    )


def _after_a_sum(placed: list[Placed], priced: list[int], at: int) -> bool:
    above = [each for each in priced if each < at]
    return bool(above) and not is_item(placed[above[-1]].line)


def _placed(line: TextLine, columns: list[Phrase], described: int) -> Placed:
    cells, figures = [""] * len(columns), figures_in(line)
    is_sum = len(figures) == 1 and line.phrases[-1] == figures[0] and len(line.phrases) > 1
    phrases = [x for x in line.phrases if not is_sum or x.text.strip("-–—")]
    if (
        is_sum
        and phrases[1:]
        and phrases[-2].left > columns[described].right - 1
        and described < len(columns) - 1
    ):
        # Its label stands among the figures, and anything further left is a remark beside it.
        cells[described], phrases = phrases[-2].text, figures
    for phrase in phrases:
        at = max(range(len(columns)), key=lambda each: phrase.overlap(columns[each]))
        if not is_figure(phrase) and is_sum and phrase.overlap(columns[described]) > 0:
            at = described
        cells[at] = f"{cells[at]} {phrase.text}".strip()
    return Placed(cells, line)


def _is_priced(row: Placed, described: int) -> bool:
    """A page's number, or a sum in a sentence, is no price."""
    right = [cell for cell in row.cells[described + 1 :] if cell]
    figures = [cell for cell in right if is_figure(Phrase(cell, 0, 0))]
    if len(row.line.phrases) == 1 or (
        len(figures) == 1 and re.fullmatch(r"\d{1,2}", figures[0]) and not row.cells[described]
    ):
        return any(re.search(r"\d[.,]\d\d", cell) for cell in figures)
    return bool(figures) or any(map(stands_for_a_figure, right))


def _is_a_reference(row: Placed, counted: int | None) -> bool:
    """An account's number or a postcode, under the table and in line with its quantities."""
    is_number = counted is not None and re.fullmatch(r"\d{5,}", row.cells[counted])
    return bool(is_number) and not is_item(row.line)


def _count_by_heads(
    placed: list[Placed], priced: list[int], keys: dict[str, int], described: int
) -> dict[int, int]:
    """A price with no quantity takes the count and the words of the row above that it multiplies out with."""
    if (count := keys.get("quantity")) is None:
        return {}
    heads = {}
    for start, item in pairwise([-1, *priced]):
        cells = placed[item].cells
        for head in range(start + 1, item) if not cells[count] else ():
            own = [*cells[:count], placed[head].cells[count], *cells[count + 1 :]]
            if placed[head].cells[described] and any(x[0] == count for x in products([Row(0, own)])):
                cells[count], cells[described] = own[count], placed[head].cells[described]
                heads[item] = head
                break
    return heads


def _name_by_heads(placed: list[Placed], priced: list[int], described: int) -> set[int]:
    """Says which lines that took. Where a gap sets each item's lines apart, they are joined as wrapped."""

    def letter(at: int, row: Placed) -> str:
        if at in priced:
            return configurations.ITEM if is_item(row.line) else configurations.OTHER
        is_part = row.cells[described] and not is_heading(row.line)
        return configurations.WORDS if is_part else configurations.OTHER

    heads = configurations.heads_of("".join(letter(at, row) for at, row in enumerate(placed)))
    close = [False, *(lower.line.follows_closely(upper.line) for upper, lower in pairwise(placed))]
    is_apart = not any(close[at] for item, head in heads.items() for at in range(head, item + 1))
    is_tight = len(heads) > 1 and all(close[head] for head in list(heads.values())[1:])
    if not (is_apart or (is_tight and not configurations.may_be_centred(heads))):
        return set()
    is_long = any(item - head > 2 for item, head in heads.items())
    for item, head in heads.items():
        last = placed[item].cells[described] or placed[item - 1].cells[described]
        placed[item].cells[described] = configurations.described(placed[head].cells[described], last, is_long)
    return {at for item, head in heads.items() for at in range(head, item)}


def _join_wrapped(
    placed: list[Placed], priced: list[int], used: set[int], described: int, left: float, edge: float
) -> None:
    """Gives each priced row its whole description, and adds its lines to `used`. Details are left out."""
    rows = set(priced)

    def beside(at: int, step: int) -> list[int]:
        found: list[int] = []
        while 0 <= (near := at + step) < len(placed) and near not in rows and near not in used:
            upper, lower = sorted((at, near))
            if not placed[lower].line.follows_closely(placed[upper].line) or _heads_a_choice(placed, near):
                break
            found.append(at := near)
        return found

    for row in priced:
        above = beside(row, -1)
        # Lines that run on from the row above are its own, unless this row has no words without them.
        runs_on = (
            bool(above)
            and (first := above[-1]) > 0
            and placed[first].line.follows_closely(placed[first - 1].line)
        )
        if runs_on and first - 1 in rows | used:
            above = [] if placed[row].cells[described] else above
        below = beside(row, 1)
        after = (below or [row])[-1] + 1
        if (
            below
            and after in rows
            and not placed[after].cells[described]
            and placed[after].line.follows_closely(placed[after - 1].line)
        ):
            below = below[: len(above)]
        own = [at for at in (*reversed(above), row, *below) if placed[at].cells[described]]
        if not own and not is_item(placed[row].line):
            continue
        if not own and row and row - 1 not in rows | used and placed[row - 1].cells[described]:
            own = above = [row - 1]
        texts = [placed[at].cells[described] for at in own[:1]]
        for upper, lower in pairwise(own[:_MOST_WRAPPED_LINES]):
            if not _wraps(placed[upper], placed[lower], described, left, edge):
                break
            texts.append(placed[lower].cells[described])
        # Words above that don't run into the row's own may be a heading, and must not replace them.
        if row in own[len(texts) :] and not below:
            texts.append(placed[row].cells[described])
        placed[row].cells[described] = " ".join(texts)
        used.update(above, below)


def _wraps(upper: Placed, lower: Placed, described: int, left: float, edge: float) -> bool:
    """Whether the lower line's first word would not have fitted on the upper one."""
    text = lower.cells[described]
    ends = [phrase.right for phrase in upper.line.phrases if left - 1 <= phrase.left < edge]
    needed = (len(text.split()[0]) + 1) * 0.55 * lower.line.height
    same_font = abs(upper.line.height - lower.line.height) < 0.04 * upper.line.height or upper.line.scanned
    return same_font and (text[0].islower() or max(ends, default=left) + needed > left + 0.8 * (edge - left))
