"""A page's lines as the grid that a spreadsheet would hold. Only geometry and titles decide here."""

import math
import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice, pairwise
from typing import NamedTuple

from formats.documents.pages import Phrase, TextLine
from formats.quotes import clutter, configurations, words
from formats.quotes.columns import products
from formats.quotes.currencies import MONEY
from formats.quotes.headers import ends_in_amount, keys_in
from formats.quotes.prices import digits_of
from formats.tables import Row, plain
from formats.tables.numbers import meanings

_MOST_HEADER_LINES = 3
_MOST_LINES_TO_A_SUM = 6
_MOST_WRAPPED_LINES = 4
_SAMPLED_ITEMS = 20
_CELL_PAD_PT = 6


class Placed(NamedTuple):
    cells: list[str]
    line: TextLine


class Layout(NamedTuple):
    rows: list[Placed]
    remarks: list[Placed]
    """What stands outside the tables, such as the terms."""


def laid_out(lines: list[TextLine]) -> Layout:
    lines = _with_whole_labels(clutter.without_rules(lines))
    headers = list(_known_headers(lines)) or list(_likely_header(lines))
    opening = lines[: headers[0][0] if headers else None]
    layout, running = Layout([], list(map(_loose, opening))), clutter.running_lines(lines, opening)
    tables: list[tuple[list[Phrase], TextLine, list[TextLine]]] = []
    for (start, length, titles), (end, *_) in pairwise([*headers, (len(lines), 0, [])]):
        body = clutter.without(lines[start + length : end], running)
        if not tables and end < len(lines) and not any(map(_figures, body)):  # They label the quote's terms.
            layout.remarks.extend(map(_loose, lines[start:end]))
            continue
        # What comes before the header on a later page is that page's letterhead.
        if end < len(lines) and not any(_is_item(x) for x in body if x.page == lines[end].page):
            body = [
                x
                for x in body
                if x.page != lines[end].page or _is_heading(x) or _announces_options(x) or _figures(x)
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


def _is_figure(phrase: Phrase) -> bool:
    return bool(meanings(digits_of(phrase.text)))


def _figures(line: TextLine) -> list[Phrase]:
    return [phrase for phrase in line.phrases if _is_figure(phrase)]


def _has_money(line: TextLine) -> bool:
    return any(": " in phrase.text and MONEY.search(phrase.text) for phrase in line.phrases)


def _is_item(line: TextLine) -> bool:
    return len(_figures(line)) > 1


def _is_heading(line: TextLine) -> bool:
    """One that changes what the lines under it mean."""
    label = plain(line.phrases[0].text)
    return len(line.phrases) == 1 and bool(words.OPTIONAL.search(label) or words.ALTERNATIVE.match(label))


def _announces_options(line: TextLine) -> bool:
    """After one table, it is the caption of the next. A sentence about options is not."""
    text = line.phrases[0].text
    is_caption = len(line.phrases) == 1 and len(text.split()) < 6 and not re.search(r"\d|\.$", text)
    return is_caption and bool(words.OPTIONAL.match(plain(text)) or words.EXTRAS.fullmatch(plain(text)))


def _heads_a_choice(placed: list[Placed], at: int) -> bool:
    """Straight after a total, so does any caption that offers more."""
    line, is_late = placed[at].line, at > 0 and "total" in plain(placed[at - 1].line.text)
    return _is_heading(line) or (is_late and bool(words.EXTRAS.fullmatch(plain(line.text))))


def _names_an_alternative(line: TextLine) -> bool:
    return len(line.phrases) == 1 and bool(words.ALTERNATIVE.match(plain(line.phrases[0].text)))


def _loose(line: TextLine) -> Placed:
    return Placed([phrase.text for phrase in line.phrases], line)


def _merged(phrases: list[Phrase]) -> list[Phrase]:
    """Those that stand under one another become one, in reading order."""
    groups: list[list[tuple[int, Phrase]]] = []
    for at, phrase in sorted(enumerate(phrases), key=lambda pair: pair[1].left):
        if groups and phrase.left < max(each.right for _, each in groups[-1]):
            groups[-1].append((at, phrase))
        else:
            groups.append([(at, phrase)])
    return [reduce(Phrase.and_, (phrase for _, phrase in sorted(group))) for group in groups]


def _stacks(lines: list[TextLine], start: int) -> Iterator[tuple[int, list[Phrase]]]:
    """The header that begins here, if it takes one, two or three lines."""
    for length, line in enumerate(lines[start : start + _MOST_HEADER_LINES], 1):
        spanned = _under_spanning_titles(lines[start], line) if length == 2 else []
        if (
            _figures(line)
            or _has_money(line)
            or (length > 1 and not line.follows_closely(lines[start + length - 2]) and not spanned)
        ):
            return
        stacked = lines[start : start + length]
        titles = _merged([phrase for each in stacked for phrase in each.phrases])
        if spanned:
            yield length, spanned
        elif len(titles) >= max(2, *(len(each.phrases) for each in stacked)):
            yield length, titles


def _under_spanning_titles(upper: TextLine, lower: TextLine) -> list[Phrase]:
    """Titles that come twice, as "Unit" and "Total" do under "List" and "Net", take the one over them."""
    texts = [x.text for x in lower.phrases]
    twice = [x for x in lower.phrases if texts.count(x.text) > 1]
    over = {x: max(upper.phrases, key=x.overlap) for x in twice}
    if len(twice) < 4 or 2 * len(set(over.values())) > len(twice):
        return []
    rest = [x for x in (*upper.phrases, *lower.phrases) if x not in over and x not in over.values()]
    return _merged([*rest, *(x._replace(text=f"{over[x].text} {x.text}") for x in twice)])


def _known_headers(lines: list[TextLine]) -> Iterator[tuple[int, int, list[Phrase]]]:
    start, has_one = 0, False
    while start < len(lines):
        known = [
            (
                len(keys),
                -length
                if len(lines[start + length - 1].phrases) == 1 and _at_left(lines[start + length - 1], titles)
                else length,
                length,
                titles,
            )
            for length, titles in _stacks(lines, start)
            if (
                len(keys := keys_in([title.text for title in titles])) > 1
                and len(keys) >= len(titles) / 3
                and not keys.keys().isdisjoint(words.PRICES)
            )
            or (has_one and length == 1 and _heads_amounts(titles, lines[start + 1 : start + 2]))
        ]
        is_box = has_one and any(_labels_sums(lines[start], below) for below in lines[start + 1 : start + 2])
        if (
            known
            and not is_box
            and not (len(lines[start].phrases) == 1 and _at_left(lines[start], max(known)[3]))
        ):
            *_, length, titles = max(known)
            yield start, length, titles
            start, has_one = start + length, True
        else:
            start += 1


def _heads_amounts(titles: list[Phrase], below: list[TextLine]) -> bool:
    """A later table's header, of whose titles only the last may be known."""
    is_filled = any(_is_item(line) and len(line.phrases) == len(titles) for line in below)
    return is_filled and ends_in_amount([title.text for title in titles])


def _at_left(line: TextLine, titles: list[Phrase]) -> bool:
    """Where a table's caption or first description stands, rather than the rest of a figure's title."""
    return (
        line.phrases[0].left
        < (titles[0].left + titles[-1].right) / 2 - (titles[-1].right - titles[0].left) / 6
    )


def _likely_header(lines: list[TextLine]) -> Iterator[tuple[int, int, list[Phrase]]]:
    """In another language: the nearest words above the first item that stand over all its figures."""
    for at, line in enumerate(lines):
        if len(figures := _figures(line)) < 3:
            continue
        for start in range(at - 1, max(at - 8, -1), -1):
            for length, titles in reversed(list(_stacks(lines, start))):
                if len(titles) > len(figures) or (len(titles) == len(figures) > 3):
                    yield start, length, titles
                    return


def _columns(titles: list[Phrase], body: list[TextLine]) -> list[Phrase]:
    """Each as wide as its title and its cells. A title may be centred over cells that are not."""
    items = [line for line in body if _is_item(line)] or [x for x in body if _figures(x) and x.phrases[1:]]
    # A total's label runs across columns, so only the fullest rows show where they are.
    fullest = max((len(line.phrases) for line in items), default=0)
    cells = [p._replace(text="") for line in items if len(line.phrases) >= fullest - 2 for p in line.phrases]
    columns, untitled = list(titles), []
    spanning = [cell for cell in cells if sum(cell.overlap(title) > 0 for title in titles) > 1]
    bands = _merged([cell for cell in cells if cell not in spanning])
    first = [band for band in bands if band.right < titles[0].left]  # Descriptions may have no title.
    if _start_their_columns(titles, rest := bands[len(first) :]):
        return [*first, *(title.and_(band) for title, band in zip(titles, rest, strict=True))]
    for band in bands:
        under = [at for at, title in enumerate(titles) if band.overlap(title) > 0]
        if len(under) == 1:
            columns[under[0]] = columns[under[0]].and_(band)
        elif not under:
            untitled.append(band)
    for band in untitled:
        edges = [each for each in bands if each != band]
        bare = [
            at
            for at, title in enumerate(titles)
            if not any(
                band.and_(title).overlap(other) > 0 for other in (*edges, *titles[:at], *titles[at + 1 :])
            )
            and columns[at] == title
        ]
        if bare:
            # As a spreadsheet prints them, figures end where the next title begins.
            ended = [
                at for at in bare for x in titles[at + 1 : at + 2] if 0 < x.left - band.right < _CELL_PAD_PT
            ]
            nearest = max(ended or bare, key=lambda at: band.overlap(titles[at]))
            columns[nearest] = columns[nearest].and_(band)
        else:
            columns.append(band)
    return sorted(columns, key=lambda column: column.left)


def _start_their_columns(titles: list[Phrase], bands: list[Phrase]) -> bool:
    """Titles set left over figures set right: a figure may be nearer to the next title than to its own."""
    ends = [*(title.left for title in titles[1:]), math.inf]
    return len(bands) == len(titles) and all(
        title.left - 2 <= band.left and band.right <= end
        for title, band, end in zip(titles, bands, ends, strict=True)
    )


def _add_table(layout: Layout, titles: list[Phrase], header: TextLine, body: list[TextLine]) -> None:
    boxed_lines = [below for line, below in pairwise(body) if _labels_sums(line, below)]
    columns = _columns(titles, [line for line in body if line not in boxed_lines])
    keys = keys_in([column.text for column in columns])
    items = list(islice(filter(_is_item, body), _SAMPLED_ITEMS))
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
        if at + 1 in priced and _labels_sums(row.line, placed[at + 1].line):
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
            if at == len(placed) - 1 and (_announces_options(row.line) or _names_an_alternative(row.line)):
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


def _labels_sums(line: TextLine, below: TextLine) -> bool:
    """A box of sums with its labels above its figures."""
    is_box = _is_item(below) and all(_is_figure(x) or _stands_for_a_figure(x.text) for x in below.phrases)
    labels = [plain(x.text) for x in line.phrases] if is_box else []
    return len(labels) > 1 and bool(words.TOTAL.search(labels[-1]) or any(map(words.TAX.fullmatch, labels)))


def _stands_for_a_figure(text: str) -> bool:
    return any(x.fullmatch(plain(text)) for x in (words.INCLUDED, words.NOT_NEEDED, words.UNPRICED))


def _with_whole_labels(lines: list[TextLine]) -> list[TextLine]:
    """A box's labels may wrap, as a header's titles do."""
    found, at = list[TextLine](), 0
    while at < len(lines):
        line, length = lines[at], 1
        for height, titles in _stacks(lines, at) if len(line.phrases) > 2 else ():
            whole = line._replace(phrases=titles)
            if any(_labels_sums(whole, below) for below in lines[at + height : at + height + 1]):
                line, length = whole, height
        found.append(line)
        at += length
    return found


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
    under = [p for x in body if _is_item(x) for p in x.phrases if p.overlap(columns[column]) > 0]
    return bool(under) and all(map(_is_figure, under))


def _starts_section(placed: list[Placed], priced: list[int], at: int) -> bool:
    return not (at and placed[at].line.follows_closely(placed[at - 1].line)) and (
        at + 1 in priced and placed[at + 1].line.page == placed[at].line.page
    )


def _after_a_sum(placed: list[Placed], priced: list[int], at: int) -> bool:
    above = [each for each in priced if each < at]
    return bool(above) and not _is_item(placed[above[-1]].line)


def _placed(line: TextLine, columns: list[Phrase], described: int) -> Placed:
    cells, figures = [""] * len(columns), _figures(line)
    is_sum = len(figures) == 1 and line.phrases[-1] == figures[0] and len(line.phrases) > 1
    phrases = line.phrases
    if is_sum and phrases[-2].left > columns[described].right - 1 and described < len(columns) - 1:
        # Its label stands among the figures, and anything further left is a remark beside it.
        cells[described], phrases = phrases[-2].text, figures
    for phrase in phrases:
        at = max(range(len(columns)), key=lambda each: phrase.overlap(columns[each]))
        if not _is_figure(phrase) and is_sum and phrase.overlap(columns[described]) > 0:
            at = described
        cells[at] = f"{cells[at]} {phrase.text}".strip()
    return Placed(cells, line)


def _is_priced(row: Placed, described: int) -> bool:
    """A page's number, or a sum in a sentence, is no price."""
    right = [cell for cell in row.cells[described + 1 :] if cell]
    figures = [cell for cell in right if _is_figure(Phrase(cell, 0, 0))]
    if len(row.line.phrases) == 1 or (
        len(figures) == 1 and re.fullmatch(r"\d{1,2}", figures[0]) and not row.cells[described]
    ):
        return any(re.search(r"\d[.,]\d\d", cell) for cell in figures)
    return bool(figures) or any(map(_stands_for_a_figure, right))


def _is_a_reference(row: Placed, counted: int | None) -> bool:
    """An account's number or a postcode, under the table and in line with its quantities."""
    is_number = counted is not None and re.fullmatch(r"\d{5,}", row.cells[counted])
    return bool(is_number) and not _is_item(row.line)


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
            return configurations.ITEM if _is_item(row.line) else configurations.OTHER
        is_part = row.cells[described] and not _is_heading(row.line)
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
        if not own and not _is_item(placed[row].line):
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
