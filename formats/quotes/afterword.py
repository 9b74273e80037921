"""Money that a quote states after its table. None of it may pass unseen under a total that holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.currencies import MONEY
from formats.quotes.records import sum_of
from formats.tables import Row, plain
from tco.words import say

_NO_CHARGE = re.compile(r"\b(free|over|above|waived|gratis|gratuito|inclu\w+|liab\w+)\b")
_OFF = re.compile(r"\b(discount|rebate|off|descuento|desconto|trade in)\b")
_PRICE = re.compile(r"\b(price|precio|preco|valor|total|offer|oferta|deal|can do|a vista|contado)\b")
_NO_CHANGE = re.compile(r"\b(already|reflects?|applied|aplicado|leas\w+|financ\w+)\b")


def charges_in_words(body: Body, texts: Sequence[Sequence[str]]) -> Iterator[str]:
    """Freight, a discount or a lower price that only a sentence gives."""
    known = {
        *(x.amount for x in body.lines),
        *(x.unit_price for x in body.lines),
        *(x.amount for x in body.sums),
    }
    quiet = replace(body.prices, ambiguous=[])
    for text in dict.fromkeys(cell for cells in texts for cell in cells):
        figures = MONEY.findall(text[:400])
        if len(figures) != 1 or words.labelled_sum(text) or _NO_CHARGE.search(said := plain(text)):
            continue
        if not (amount := quiet.number(figures[0])) or known & {amount, -amount}:
            continue
        if words.CARRIAGE.search(said):
            yield say("No line counts this charge: “{0}”", printable(text)[:160])
        elif _changes_the_price(said, amount, body):
            yield say("The total does not reflect this: “{0}”", printable(text)[:160])


def _changes_the_price(said: str, amount: Decimal, body: Body) -> bool:
    whole = sum_of(body.lines)
    if body.options or words.PREPAID.search(said) or words.BALANCE.search(said) or _NO_CHANGE.search(said):
        return False
    return bool(_OFF.search(said) or (whole / 2 < amount < whole and _PRICE.search(said)))


def _after_the_total(body: Body) -> list[tuple[Row, str, Decimal]]:
    """Or after the lines, where it prints none."""
    end, found = next((x.row for x in reversed(body.sums) if x.kind != "tax"), body.lines[-1].row), []
    for row in body.notes:
        figures = [cell for cell in row.cells if body.prices.is_number(cell) and "%" not in cell]
        if row.number > end and len(figures) == 1 and (amount := body.prices.number(figures[0])):
            found.append((row, " ".join(x for x in row.cells if x and x != figures[0]), amount))
    return found


def _as_paid(label: str, amount: Decimal) -> Decimal:
    return abs(amount) if words.names_a_payment(plain(label)) else amount


def other_prices(body: Body) -> Iterator[str]:
    """Most of the total, and no instalment of it, may be the price that was agreed."""
    whole, later = sum_of(body.lines), _after_the_total(body)
    known = {whole, *(each.amount for each in body.sums)}
    paid = enumerate(accumulate(_as_paid(label, amount) for _, label, amount in later), 1)
    instalments = next((count for count, so_far in paid if so_far in known), 0)
    for row, label, amount in later[instalments:]:
        is_part = re.search(r"\d ?%", label) and not words.DISCOUNT.fullmatch(plain(label))
        is_lower = whole / 2 < amount < whole and not is_part and not words.PREPAID.search(plain(label))
        is_charge = words.DISCOUNT.fullmatch(plain(label)) or words.CARRIAGE.fullmatch(plain(label))
        if (is_lower or is_charge) and amount not in known:
            yield say(
                "Row {0} states {1} for “{2}”, which the total leaves out. Check which price holds.",
                row.number,
                amount,
                label[:60],
            )
