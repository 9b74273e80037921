"""What stands among a page's prices and could be taken for one."""

import re
from collections.abc import Iterator
from itertools import groupby

from formats.documents.pages import Phrase, TextLine
from formats.quotes import words
from formats.quotes.currencies import MONEY
from formats.quotes.headers import keys_in

Mark = tuple[int | str | None, ...]
_MOST_FOOTER_LINES = 2
_RULE = re.compile(r"[-=_ ]{4,}").fullmatch
_COUNT = re.compile(r"\d{1,4}").fullmatch
_WITH_DECIMALS = re.compile(r"[-(]?\d{1,3}([.,]?\d{3})*([.,]\d\d|[.,]\d{3})\)?").fullmatch


def without_rules(lines: list[TextLine]) -> list[TextLine]:
    return [line for line in lines if not all(_RULE(phrase.text) for phrase in line.phrases)]


def _is_money(phrase: Phrase) -> bool:
    return bool(MONEY.fullmatch(phrase.text) or _WITH_DECIMALS(phrase.text))


def _mark(line: TextLine) -> Mark:
    """Its words, less any page's number. A sum is the same one only at the same height."""
    height = round(line.top) if any(map(_is_money, line.phrases)) else None
    return height, *(re.sub(r"^\d{1,3}$", "", phrase.text) for phrase in line.phrases)


def running_lines(lines: list[TextLine], letterhead: list[TextLine]) -> set[Mark]:
    """The letterhead's rows with a number, such as the quote's, and a footer that ends every page."""
    ends = [list(page)[-_MOST_FOOTER_LINES:] for _, page in groupby(lines, lambda line: line.page)]
    feet = [
        line
        for line in (ends[0] if ends[1:] else ())
        if not any(map(_is_money, line.phrases)) and all(_mark(line) in map(_mark, end) for end in ends)
    ]
    numbered = (
        line
        for line in (*letterhead, *feet)
        if line.page and sum(x.text.isdecimal() or _is_money(x) for x in line.phrases[1:]) == 1
    )
    return set(map(_mark, numbered))


def without(lines: list[TextLine], running: set[Mark]) -> list[TextLine]:
    return [line for line in lines if _mark(line) not in running]


def without_counts_of_parts(lines: list[TextLine], titles: list[Phrase]) -> Iterator[TextLine]:
    """A list of parts has titles of its own, and its quantities may stand under the table's prices."""
    own, counts = _quantity_title(titles), None
    for line in lines:
        keys = keys_in([phrase.text for phrase in line.phrases])
        is_titles = len(keys) > 1 or (len(line.phrases) > 2 and not re.search(r"\d", line.text))
        if is_titles and "quantity" in keys and keys.keys().isdisjoint(words.PRICES):
            counts = _quantity_title(line.phrases)
        elif any(map(_is_money, line.phrases)):
            counts = None
        elif counts:
            kept = [
                x
                for x in line.phrases
                if not (_COUNT(x.text) and x.right > counts.left) or (own and x.overlap(own) > 0)
            ]
            line = line._replace(phrases=kept)
        if line.phrases:
            yield line


def _quantity_title(titles: list[Phrase]) -> Phrase | None:
    at = keys_in([title.text for title in titles]).get("quantity")
    return None if at is None else titles[at]
