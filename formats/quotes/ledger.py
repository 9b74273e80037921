"""A document as a bookkeeper would run down it: each row's last sum of money, with no regard to columns.

It is the second way to read, for a page whose titles or geometry mislead. Only a printed total can prove it.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, combinations, pairwise, product, takewhile
from typing import NamedTuple

from formats.quotes import prose, words
from formats.quotes.currencies import MONEY, without_currency
from formats.quotes.forms import Found
from formats.quotes.headers import keys_in
from formats.quotes.prices import agree, digits_of, is_whole
from formats.tables import plain
from formats.tables.numbers import meanings

_MOST_LINES = 4_000
_MOST_FIGURES = 8
_MOST_WORDS_AFTER = 3
_MOST_WORDS_OF_A_CHARGE = 14
_MOST_ENDS = 4
_MOST_HEADER_LINES = 4
_MOST_CELLS_OF_A_ROW = 12
_WORD = re.compile(r"[-(]?(?:[A-Z]{0,3}\$|[€£₹]|Rs\.?) ?[-(]?\d\S*|\d\S* ?[€%]|\S+")
_GROUPED_OR_CENTS = re.compile(r"\d[.,]\d{2,3}\b").search
_A_COUNT = re.compile(r"(?i)[x(]?(\d[\d,.]*)(?:[x)]|pcs?|ea)?").fullmatch
_NOT_PLAIN = (words.MONTHLY, words.HOURLY, words.YEARLY, words.ONE_OFF, words.WITH_TAX, words.LEASE)


class _Word(NamedTuple):
    text: str
    cell: int
    values: set[Decimal]
    is_money: bool


class _Entry(NamedTuple):
    at: int
    label: str
    quantity: str
    price: str
    amount: _Word
    opening: str = ""
    """A whole number that begins the row: its quantity, or its place in the list."""


def _words(cells: Sequence[str]) -> Iterator[_Word]:
    for at, cell in enumerate(cells):
        texts = [cell] if meanings(digits_of(cell)) else _WORD.findall(cell[:400])
        # In a cell of words, 22.04 is a version.
        needs_sign = len(cells) > 1 and sum(x[0].isalpha() for x in texts) > 1
        for text in texts:
            values = set() if "%" in text else set(meanings(digits_of(text)).values())
            is_money = without_currency(text) != text or (_GROUPED_OR_CENTS(text) and not needs_sign)
            yield _Word(text, at, values, bool(values and is_money))


def _count_of(word: _Word) -> set[Decimal]:
    found = _A_COUNT(word.text)
    return {x for x in meanings(found[1]).values() if x > 0} if found else set()


def _factors(said: list[_Word], amount: int) -> tuple[int, int] | None:
    """The count and the price that give it, of which the nearest price is the net one."""
    figures = [at for at, x in enumerate(said) if at != amount and (x.values or _count_of(x))]
    for one, other in combinations(reversed(figures[-_MOST_FIGURES:]), 2):
        for count, price in ((other, one), (one, other)):
            readings = product(_count_of(said[count]), said[price].values, said[amount].values)
            if (said[price].is_money or not said[count].is_money) and any(
                (is_whole(n) or n < abs(each)) and whole and agree(whole, n * each, n)
                for n, each, whole in readings
            ):
                return count, price
    return None


def _entry(at: int, cells: Sequence[str], before_tax: bool) -> _Entry | None:
    said = list(_words(cells))
    sums = [x for x, word in enumerate(said) if word.is_money]
    # Beside figures in cells of their own, one among words is a remark.
    alone = [x for x in sums if said[x].text == cells[said[x].cell]]
    sums = alone if alone[1:] else sums
    if not sums or sum(x.cell == said[sums[-1]].cell for x in said[sums[-1] + 1 :]) > _MOST_WORDS_AFTER:
        return None
    proven = ((x, found) for x in reversed(sums[-_MOST_FIGURES:]) if (found := _factors(said[: x + 1], x)))
    amount, factors = next(proven, (sums[-1], None)) if before_tax else (sums[-1], _factors(said, sums[-1]))
    figures = {*sums, *(factors or ())}
    texts = [
        " ".join(x.text for place, x in enumerate(said) if x.cell == cell and place not in figures)
        for cell in range(said[amount].cell + 1)
    ]
    texts = [x for x in texts if any(map(str.isalpha, x))] or [""]
    label = max(texts, key=len)
    if factors:
        count = _A_COUNT(said[factors[0]].text)
        return _Entry(at, label, count[1] if count else "", said[factors[1]].text, said[amount])
    if len(cells) == 1 and (len(said) > _MOST_WORDS_OF_A_CHARGE or cells[0].endswith(".")):
        return None
    parts = product(*(said[x].values for x in sums[-3:])) if len(sums) > 2 else ()
    if any(0 < added < net and net + added == whole for net, added, whole in parts):
        amount = sums[-3] if before_tax else amount  # A total may give its tax beside it.
    if _names_a_sum(texts[-1]):  # Anything further left is a remark beside the box of sums.
        return _Entry(at, texts[-1], "", "", said[amount])
    opening = said[0].text if re.fullmatch(r"[1-9]\d{0,3}", said[0].text) else ""
    return _Entry(at, label, "", "", said[amount], opening)


def _names_a_sum(text: str) -> bool:
    label = plain(text)
    patterns = (words.TOTAL, words.SUBTOTAL, words.CARRIAGE)
    return any(x.search(label) for x in patterns) or words.names_a_tax(label)


def _is_titles(cells: Sequence[str]) -> bool:
    titles = cells if len(cells) > 1 else cells[0].split() if cells else []
    return len(keys_in(titles)) > 1 and len(titles) < 20 and not MONEY.search(" ".join(cells))


def _described(entry: _Entry, lines: Sequence[Sequence[str]], taken: set[int]) -> _Entry:
    """Figures that have no words of their own, or only labels, take those of a row near them."""
    if not entry.quantity or (len(entry.label) > 3 and ":" not in entry.label[-12:]):
        return entry
    steps = (1, 2, -1) if ":" in entry.label else (-1, 1, -2)
    near = (entry.at + step for step in steps)
    rows = (lines[at] for at in near if 0 <= at < len(lines) and at not in taken and lines[at])
    return entry._replace(label=next((max(x, key=len) for x in rows if not _is_titles(x)), entry.label))


def _with_their_factors(entries: list[_Entry], lines: Sequence[Sequence[str]]) -> list[_Entry]:
    """A shop's cart gives "2 × $599.00" under an item and its amount."""
    found = list[_Entry]()
    for entry in entries:
        said = list(_words(lines[entry.at]))
        items = [at for at, x in enumerate(found) if not _names_a_sum(x.label)][-1:]
        item = found[items[0]] if items and not entry.quantity else None
        factors = _factors([*said, item.amount], len(said)) if item and not item.quantity else None
        if item and factors and said[factors[1]] == entry.amount and (n := _A_COUNT(said[factors[0]].text)):
            found[items[0]] = item._replace(quantity=n[1], price=entry.amount.text)
        else:
            found.append(entry)
    return found


def _without_headings(entries: list[_Entry]) -> list[_Entry]:
    """A group's total may stand over its items."""

    def heads(at: int) -> bool:
        items = takewhile(lambda x: x.quantity, entries[at + 1 :])
        sums = accumulate(max(x.amount.values) for x in items)
        return not entries[at].quantity and max(entries[at].amount.values) in sums

    return [entry for at, entry in enumerate(entries) if not heads(at)]


def _counted(entries: list[_Entry]) -> list[_Entry]:
    """Numbers that open the rows are quantities, unless they rise as a list's do."""
    numbers = [int(x.opening) for x in entries if x.opening]
    if all(one < other for one, other in pairwise(numbers)):
        return entries
    return [
        x._replace(quantity=x.opening, label=x.label.removeprefix(f"{x.opening} ")) if x.opening else x
        for x in entries
    ]


def rejoined(lines: Sequence[Sequence[str]]) -> list[list[str]]:
    """A table that is copied as plain text may have a cell to a line. Its rows end with their money."""
    rows: list[list[str]] = [[]]
    cells = [" ".join(line) for line in lines[:_MOST_LINES]] or [""]
    is_money = list(map(_is_money, cells))
    for cell, ends, goes_on in zip(cells, is_money, [*is_money[1:], False], strict=True):
        if len(rows[-1]) > 2 and _is_titles(rows[-1]) and not keys_in([cell]):
            rows.append([])
        rows[-1].append(cell)
        rows += [[]] * (ends and not goes_on)
    return [x for row in rows for x in (row[:-_MOST_CELLS_OF_A_ROW], row[-_MOST_CELLS_OF_A_ROW:]) if x]


def _may_be_left(left: Sequence[_Entry], read: Sequence[_Entry]) -> bool:
    """No item, charge or lower total may fall outside the rows that are read, unless it repeats one."""
    known, whole = {0, *(y for x in read for y in x.amount.values)}, max(read[-1].amount.values)
    changes = (words.CARRIAGE, words.OFF, words.ALTERNATIVE)
    return not any(
        entry.quantity
        or any(x.search(label := plain(entry.label)) for x in changes)
        or (words.PRICE.search(label) and whole / 2 < max(entry.amount.values))
        for entry in left
        if known.isdisjoint(entry.amount.values)
    )


def _runs(entries: list[_Entry], header_at: int) -> Iterator[list[_Entry]]:
    """A summary may come before the lines, and a table of taxes or payments after the total."""
    first_item = next((at for at, x in enumerate(entries) if x.quantity), 0)
    under_header = next((at for at, x in enumerate(entries) if x.at > header_at), 0)
    ends = [at + 1 for at, x in enumerate(entries) if words.TOTAL.search(plain(x.label))]
    for end in dict.fromkeys([len(entries), *reversed(ends[:_MOST_ENDS])]):
        for start in dict.fromkeys([under_header, first_item, 0]):
            run = entries[start:end]
            if run[1:] and _may_be_left([*entries[:start], *entries[end:]], run):
                yield run


def ledgers(lines: Sequence[Sequence[str]]) -> Iterator[list[Found]]:
    """A box of sums may stand beside the items, and share their lines. It is then read after them."""
    lines = lines[:_MOST_LINES]
    box = dict.fromkeys(
        at for at, x in enumerate(lines) if x[1:] and _names_a_sum(x[-2]) and _is_money(x[-1])
    )
    items = [cells[:-2] if at in box else cells for at, cells in enumerate(lines)]
    places, apart = [*range(len(lines)), *box], _down([*items, *(lines[at][-2:] for at in box)])
    moved = ([row._replace(at=places[row.at]) for row in rows] for rows in apart)
    if any(x.is_money for at in box for x in _words(items[at])):
        yield from moved
    yield from _down(lines)
    if box and any(x.is_money for cells in items[min(box) :] for x in _words(cells)):
        yield from moved


def _is_money(cell: str) -> bool:
    return len(said := list(_words([cell]))) == 1 and said[0].is_money


def _down(lines: Sequence[Sequence[str]]) -> Iterator[list[Found]]:
    """None where a title gives the prices a period or a tax, since a ledger would not keep that."""
    headers = [at for at, cells in enumerate(lines) if _is_titles(cells)]
    first = next((at for at, cells in enumerate(lines) if (x := _entry(at, cells, True)) and x.quantity), 0)
    near = {at + step for at in headers for step in (-1, 0, 1)}
    near = (near or {*range(first - _MOST_HEADER_LINES, first)}) & {*range(len(lines))}
    titles = plain(" ".join(x for at in near for x in lines[at] if len(x) < 25 or at in headers))
    if any(pattern.search(titles) for pattern in _NOT_PLAIN):
        return
    before_tax = any(map(words.TAX.fullmatch, titles.split()))
    entries = [x for at, cells in enumerate(lines) if (x := _entry(at, cells, before_tax))]
    taken = {entry.at for entry in entries}
    entries = [_described(x, lines, taken) for x in _with_their_factors(entries, lines)]
    entries = _counted(_without_headings(entries))
    captions = [
        Found(at, [cells[0], "", "", ""])
        for at, cells in enumerate(lines)
        if len(cells) == 1 and at not in taken and words.heads_a_choice(cells[0])
    ]
    for run in _runs(entries, min(headers, default=-1)):
        yield [
            Found(run[0].at, prose.HEADER),
            *sorted([*map(_row, run), *(x for x in captions if x.at < run[-1].at)]),
        ]


def _row(entry: _Entry) -> Found:
    return Found(entry.at, [entry.label, entry.quantity, entry.price, entry.amount.text])
