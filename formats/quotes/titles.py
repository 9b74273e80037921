"""Where a page's tables have their titles, and how wide each column is."""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from formats.documents.pages import Phrase, TextLine
from formats.quotes import words
from formats.quotes.headers import ends_in_amount, keys_in
from formats.quotes.printed import figures_in, has_money, is_item, labels_sums

_MOST_HEADER_LINES = 3
_CELL_PAD_PT = 6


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
            figures_in(line)
            or has_money(line)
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


def known_headers(lines: list[TextLine]) -> Iterator[tuple[int, int, list[Phrase]]]:
    start, has_one = 0, False
    while start < len(lines):
        known = [
            (
                not _is_cut(lines[start + length - 1 : start + length + 1]),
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
                and sum(bool(keys_in([title.text])) for title in titles) >= len(titles) / 3
                and not keys.keys().isdisjoint(words.PRICES)
            )
            or (has_one and length == 1 and _heads_amounts(titles, lines[start + 1 : start + 2]))
        ]
        is_box = has_one and any(labels_sums(lines[start], below) for below in lines[start + 1 : start + 2])
        if (
            known
            and not is_box
            and not (len(lines[start].phrases) == 1 and _at_left(lines[start], max(known)[-1]))
        ):
            *_, length, titles = max(known)
            yield start, length, titles
            start, has_one = start + length, True
        else:
            start += 1


def _is_cut(pair: list[TextLine]) -> bool:
    """Short titles that are centred beside wrapped ones reach into the line below."""
    return any(
        upper.page == lower.page and lower.top < upper.bottom - lower.height / 4
        for upper, lower in pairwise(pair)
    )


def _heads_amounts(titles: list[Phrase], below: list[TextLine]) -> bool:
    """A later table's header, of whose titles only the last may be known."""
    is_filled = any(is_item(line) and len(line.phrases) == len(titles) for line in below)
    return is_filled and ends_in_amount([title.text for title in titles])


def _at_left(line: TextLine, titles: list[Phrase]) -> bool:
    """Where a table's caption or first description stands, rather than the rest of a figure's title."""
    return (
        line.phrases[0].left
        < (titles[0].left + titles[-1].right) / 2 - (titles[-1].right - titles[0].left) / 6
    )


def likely_header(lines: list[TextLine]) -> Iterator[tuple[int, int, list[Phrase]]]:
    """In another language: the nearest words above the first item that stand over all its figures."""
    for at, line in enumerate(lines):
        if len(figures := figures_in(line)) < 3:
            continue
        for start in range(at - 1, max(at - 8, -1), -1):
            for length, titles in reversed(list(_stacks(lines, start))):
                if len(titles) > len(figures) or (len(titles) == len(figures) > 3):
                    yield start, length, titles
                    return


def columns_under(titles: list[Phrase], body: list[TextLine]) -> list[Phrase]:
    """Each as wide as its title and its cells. A title may be centred over cells that are not."""
    items = [line for line in body if is_item(line)] or [x for x in body if figures_in(x) and x.phrases[1:]]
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


def with_whole_labels(lines: list[TextLine]) -> list[TextLine]:
    """A box's labels may wrap, as a header's titles do."""
    found, at = list[TextLine](), 0
    while at < len(lines):
        line, length = lines[at], 1
        for height, titles in _stacks(lines, at) if len(line.phrases) > 2 else ():
            whole = line._replace(phrases=titles)
            if any(labels_sums(whole, below) for below in lines[at + height : at + height + 1]):
                line, length = whole, height
        found.append(line)
        at += length
    return found
