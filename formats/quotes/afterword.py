"""Money that a quote states after its table. None of it may pass unseen under a total that holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.currencies import MONEY, currencies_in
from formats.quotes.records import QuoteLine, sum_of
from formats.tables import Row, plain
from tco.words import say

_NO_CHARGE = re.compile(r"\b(free|over|above|waived|gratis|gratuito|covers?|limited|inclu\w+|liab\w+)\b")
_NO_CHANGE = re.compile(
    r"\b(already|compared|saves?|saved|savings?|ahorr\w+|economia|reflects?|applied|aplicado|leas\w+|financ\w+)\b"
)
_CONDITIONAL = re.compile(
    r"\b(if|when|unless|may|can be|could|would|up to|subject|optional|available|expedit\w+|express|each|per"
    r"|cada"
    r"|si|se|caso|por|opcional|hasta|ate|before|by|antes|cash|contado|a vista|next|future|was|previous\w*"
    r"|not|no|nao|without|sin|sem|excl\w*|only)\b"
)
_SHARE_OFF = re.compile(
    r"\d ?% (off|discount|de desc(uen|on)to)\b|\b(discount of|desc(uen|on)to del?) [\d ]+%"
)
_FREE_MONTHS = re.compile(
    r"\b(months?|mes|meses)( (is|are|es|son|sera|de|sao))?"
    r" (free|gratis|gratuitos?|carencia|gracia|sin costo)\b"
    r"|\bfree months?\b"
)
_FURTHER = re.compile(r"\b(additional|further|extra|adicional|will be)\b")


class Change(NamedTuple):
    label: str
    stated: Decimal
    amount: Decimal | None
    """What it adds to the price. None where it has a condition, or is for each item."""
    is_price: bool = False
    row: int | None = None


def changes(body: Body, texts: Sequence[Sequence[str]]) -> list[Change]:
    return [*_other_prices(body), *_in_words(body, texts)]


def promises(body: Body, texts: Sequence[Sequence[str]]) -> Iterator[str]:
    """Free months or a share off, in words that give no sum, where no line takes anything off."""
    if sum_of(x for x in body.lines if (x.amount or 0) < 0) or body.options:
        return
    is_net = {"discount", "list_price", "net_price"} & {*body.prices.table.columns}
    cells = dict.fromkeys(cell for cells in texts for cell in cells)
    for text in (x for cell in cells for x in re.split(r"(?<=\.) (?=[A-Z])", cell)):
        said = plain(text)
        is_off = not is_net and _SHARE_OFF.search(said) and not _CONDITIONAL.search(said)
        is_counted = _NO_CHANGE.search(said) or re.search(r"\binclu", said)
        if (is_off or _FREE_MONTHS.search(said)) and not is_counted:
            yield say("It says “{0}”, which no line takes off. Add that as a line.", printable(text)[:160])


def left_out(found: list[Change]) -> list[str]:
    return [
        say("The total leaves out {0} for “{1}”. Check which price holds.", x.stated, x.label) for x in found
    ]


def count(found: list[Change], body: Body, last_row: int) -> list[str]:
    """Adds them as lines, and gives the flags. A lower price may hold tax, and two alike may be a choice."""
    signs = [change.amount > 0 for change in found if change.amount]
    prices = [change for change in found if change.is_price]
    if len(set(signs)) < len(found) or (prices and any(x.kind == "tax" and x.amount for x in body.sums)):
        return left_out(found)
    last_row, near = max(last_row, *(line.row for line in body.lines)), body.lines[-1]
    body.lines += [
        QuoteLine(
            change.row or last_row + at,
            say("Discount: {0}", change.label) if change.is_price else change.label,
            amount=change.amount,
            currency=next(iter(currencies_in(change.label, prose=True)), near.currency),
            page=near.page,
            beside=None if change.row else max([near.row, *(x.row for x in body.sums)]),
        )
        for at, change in enumerate(found, 1)
    ]
    counted = {warning for line, warning in body.late if any(line.row == x.row for x in found)}
    body.warnings = [warning for warning in body.warnings if warning not in counted]
    return [
        say("The printed total leaves out “{0}”, so a line of {1} is added. Check it.", x.label, x.amount)
        for x in found
    ]


def _change(label: str, amount: Decimal, body: Body, row: int | None = None) -> Change:
    said, whole, label = plain(label), sum_of(body.lines), printable(label)[:160]
    is_price = whole / 2 < amount < whole
    added = amount - whole if is_price else -abs(amount) if words.OFF.search(said) else amount
    is_sure = not _CONDITIONAL.search(said) and (not is_price or words.PRICE.search(said))
    return Change(label, amount, added if is_sure else None, is_price, row)


def _in_words(body: Body, texts: Sequence[Sequence[str]]) -> Iterator[Change]:
    """Freight, a discount or a lower price that only a sentence gives."""
    known = {
        *(x.amount for x in body.lines),
        *(x.unit_price for x in body.lines),
        *(x.amount for x in body.sums),
    }
    quiet = replace(body.prices, ambiguous=[])
    cells = dict.fromkeys(cell for cells in texts for cell in cells)
    for text in (x for cell in cells for x in re.split(r"(?<=\.) (?=[A-Z])", cell)):
        figures, said = MONEY.findall(text[:400]), plain(text)
        if words.labelled_sum(text) or _NO_CHARGE.search(said):
            continue
        amounts = [x for x in map(quiet.number, figures) if x and not known & {x, -x}]
        if not figures and (share := words.percentage_in(text)) and words.OFF.search(said):
            is_given = _FURTHER.search(said) and not _CONDITIONAL.search(said)
            amounts = [round(share * sum_of(body.lines), 2)] if is_given else []
        is_a_fee = words.ONCE.search(said) and words.LABELLED_MONEY.fullmatch(text.removesuffix("."))
        is_a_charge = words.CARRIAGE.search(said) or is_a_fee
        if len(amounts) == 1 and (is_a_charge or _changes_the_price(said, amounts[0], body)):
            yield _change(text, amounts[0], body)


def _changes_the_price(said: str, amount: Decimal, body: Body) -> bool:
    whole = sum_of(body.lines)
    if body.options or words.PREPAID.search(said) or words.BALANCE.search(said) or _NO_CHANGE.search(said):
        return False
    return bool(words.OFF.search(said) or (whole / 2 < amount < whole and words.PRICE.search(said)))


def _after_the_total(body: Body) -> list[tuple[Row, str, Decimal]]:
    """Or after the lines, where it prints none."""
    end, found = next((x.row for x in reversed(body.sums) if x.kind != "tax"), body.lines[-1].row), []
    for row in body.notes:
        figures = [cell for cell in row.cells if body.prices.is_number(cell) and "%" not in cell]
        is_rated = len(figures) == 2 and body.prices.table.cell(row, "amount") == figures[1]
        figures = figures[1:] if is_rated and words.OFF.search(plain(" ".join(row.cells))) else figures
        if row.number > end and len(figures) == 1 and (amount := body.prices.number(figures[0])):
            found.append((row, " ".join(x for x in row.cells if x and x != figures[0]), amount))
    return found


def _as_paid(label: str, amount: Decimal) -> Decimal:
    return abs(amount) if words.names_a_payment(plain(label)) else amount


def _other_prices(body: Body) -> Iterator[Change]:
    """Most of the total, and no instalment of it, may be the price that was agreed."""
    whole, later = sum_of(body.lines), _after_the_total(body)
    known = {whole, *(each.amount for each in body.sums)}
    listed = ((body.prices.number(x.stated.get("list_price", "")), x) for x in body.lines)
    saved = sum(price * (x.quantity or 1) - x.amount for price, x in listed if price and x.amount)
    paid = enumerate(accumulate(_as_paid(label, amount) for _, label, amount in later), 1)
    instalments = next((count for count, so_far in paid if so_far in known), 0)
    for row, label, amount in later[instalments:]:
        is_part = re.search(r"\d ?%", label) and not words.DISCOUNT.fullmatch(plain(label))
        is_lower = whole / 2 < amount < whole and not is_part and not words.PREPAID.search(plain(label))
        is_charge = words.DISCOUNT.fullmatch(plain(label)) or words.CARRIAGE.fullmatch(plain(label))
        is_charge = is_charge or words.ONCE.search(plain(label))
        if (is_lower or is_charge) and amount not in known and abs(amount) != saved:
            yield _change(label, amount, body, row.number)
