"""What a line on a page is, by its figures and its words alone."""

import re

from formats.documents.pages import Phrase, TextLine
from formats.quotes import words
from formats.quotes.currencies import MONEY
from formats.quotes.prices import digits_of
from formats.tables import plain
from formats.tables.numbers import meanings


def is_figure(phrase: Phrase) -> bool:
    return bool(meanings(digits_of(phrase.text)))


def figures_in(line: TextLine) -> list[Phrase]:
    return [phrase for phrase in line.phrases if is_figure(phrase)]


def has_money(line: TextLine) -> bool:
    return any(": " in phrase.text and MONEY.search(phrase.text) for phrase in line.phrases)


def is_item(line: TextLine) -> bool:
    return len(figures_in(line)) > 1


def is_heading(line: TextLine) -> bool:
    """One that changes what the lines under it mean."""
    label = plain(line.phrases[0].text)
    return len(line.phrases) == 1 and bool(words.OPTIONAL.search(label) or words.ALTERNATIVE.match(label))


def announces_options(line: TextLine) -> bool:
    """After one table, it is the caption of the next. A sentence about options is not."""
    text = line.phrases[0].text
    is_caption = len(line.phrases) == 1 and len(text.split()) < 6 and not re.search(r"\d|\.$", text)
    return is_caption and bool(words.OPTIONAL.match(plain(text)) or words.EXTRAS.fullmatch(plain(text)))


def names_an_alternative(line: TextLine) -> bool:
    return len(line.phrases) == 1 and bool(words.ALTERNATIVE.match(plain(line.phrases[0].text)))


def labels_sums(line: TextLine, below: TextLine) -> bool:
    """A box of sums with its labels above its figures."""
    is_box = is_item(below) and all(is_figure(x) or stands_for_a_figure(x.text) for x in below.phrases)
    labels = [plain(x.text) for x in line.phrases] if is_box else []
    return len(labels) > 1 and bool(words.TOTAL.search(labels[-1]) or any(map(words.TAX.fullmatch, labels)))


def stands_for_a_figure(text: str) -> bool:
    return any(x.fullmatch(plain(text)) for x in (words.INCLUDED, words.NOT_NEEDED, words.UNPRICED))
