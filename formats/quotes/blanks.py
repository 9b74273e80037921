"""Lines with no price, or with a price of nothing, under a total that holds."""

import re
from itertools import groupby

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.records import QuoteLine, sum_of
from formats.tables import plain
from tco.words import joined, say

_FEWEST_PARTS = 6


def drop_unpriced_parts(body: Body, proven_to_row: int) -> None:
    """A heading or a part has no price of its own. It is not listed, so nothing takes it as included."""
    blank = [
        line
        for line in body.lines
        if line.row < proven_to_row and line.state == "priced" and line.amount is None and not line.doubt
        if all(_says_nothing(line.stated.get(key, "")) for key in words.PRICES)
    ]
    body.lines = [line for line in body.lines if line not in blank]
    warn_left_out(
        body,
        blank,
        say("They have no price, and the quote's total holds without them. They are not taken as free."),
    )


def drop_configurations(body: Body) -> list[str]:
    """With no total, a long run of unpriced rows under a price is likely its parts. A person confirms it."""
    runs = [list(run) for _, run in groupby(body.lines, lambda x: not x.stated.keys() & {*words.PRICES})]
    is_first_priced = bool(sum_of(runs[0][:1]))
    parts = [x for run in runs[1::2] if is_first_priced and len(run) >= _FEWEST_PARTS for x in run]
    body.lines = [line for line in body.lines if line not in parts]
    text = say("{0} rows have no price, and are taken for parts of the line above them.", len(parts))
    return [text] * bool(parts)


def _says_nothing(price: str) -> bool:
    """A word may stand for "included" in any language. One that promises a price, or an error, does not."""
    return bool(
        re.fullmatch(r"[-–— $€£]*|(?i:n/a)|(?i:by )?[^\W\d]+\.?", price)
    ) and not words.UNPRICED.match(plain(price))


def drop_free_parts(body: Body) -> None:
    """A configurator lists hundreds of them."""
    free = [line for line in body.lines if line.amount == 0]
    body.lines = [line for line in body.lines if line.amount != 0]
    warn_left_out(body, free, say("They cost nothing, and an offer has no room for so many lines."))


def warn_left_out(body: Body, lines: list[QuoteLine], cause: str) -> None:
    if lines:
        named = joined([*(say("“{0}”", line.description[:60]) for line in lines[:5]), "…" * (len(lines) > 5)])
        body.warnings.append(say("Rows left out: {0} ({1}). {2}", len(lines), named, cause))
