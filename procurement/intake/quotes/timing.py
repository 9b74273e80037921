"""Propose how often each quoted line is paid, for how long, and how much of it in advance."""

import re
from decimal import Decimal

from formats.quotes import words
from formats.quotes.currencies import MONEY
from formats.quotes.prices import agree, digits_of
from formats.quotes.records import Quote, QuoteLine, sum_of
from formats.tables import plain
from formats.tables.numbers import meanings
from procurement.intake.quotes import wording
from procurement.intake.quotes.answers import LineAnswers
from procurement.intake.quotes.lines import DraftLine
from tco.case.lines import Every
from tco.numbers import percent
from tco.situation import HOURS_IN
from tco.units import HOURS_PER_MONTH
from tco.words import joined, say

_LIKE_A_TERM = {"month": (12, 24, 36, 48, 60), "year": (2, 3, 4, 5)}
_MAY_COUNT_PERIODS = say("Its quantity may be a number of months or years. If so, correct the quantity.")
_LIKE_HOURS = 700
_LABOUR = ("engineering", "migration", "logistics")


def is_rent(main: DraftLine) -> bool:
    return wording.is_rented(_words(main)) or _period(main) != "once"


def is_labour(line: DraftLine) -> bool:
    said = joined([line.quoted.description, *line.quoted.basis, line.quoted.stated.get("quantity", "")], " ")
    return line.every == "once" and line.category != "hardware" and wording.counts_time(said)


def timed(
    quote: Quote, line: DraftLine, said: LineAnswers, *, cloud: bool, fleet: tuple[int, int] | None
) -> None:
    """`fleet` is the units and the accelerators quoted, and None for the system's own line."""
    quoted, span = line.quoted, line.quoted.span
    line.count = quoted.quantity if quoted.quantity and quoted.quantity > 0 else Decimal(1)
    line.count *= span.accelerators if span else 1
    line.stated, line.is_rate = quoted.amount, quote.response is not None
    read = _period(line)
    term = _term(quote, line, read != "once" or (cloud and fleet is None))
    covered = span.months if span else None
    if covered is None and not line.is_rate:
        read, covered = _read_closely(line, said, read, term or said.term_months, cloud, fleet)
    line.every = said.every or read
    line.term_months = said.term_months or (covered if covered and covered > 1 else term)
    line.upfront_share = _upfront_share(quote, line, said, cloud, fleet is None)
    if line.stated is None:
        return
    line.price = line.stated / line.count
    if line.every == "once":
        return
    if covered:
        line.price = line.stated * HOURS_IN[line.every] / (line.count * covered * HOURS_PER_MONTH)
        line.stated_hours = HOURS_PER_MONTH if covered == 1 else None
    elif _is_unexplained(line):
        line.price = quoted.unit_price
    elif read != "once":
        line.stated_hours = HOURS_IN[line.every]


def _words(line: DraftLine) -> str:
    text = line.quoted.description
    return wording.without_extras(text) if line.category == "hardware" else text


def _period(line: DraftLine) -> Every:
    if line.is_credit and not line.quoted.span and wording.is_given_once(line.quoted.description):
        return "once"
    span, described = line.quoted.span, wording.period_of(_words(line), prose=True)
    stated = span.every if span else next(filter(None, map(wording.period_of, line.quoted.basis)), None)
    if stated and described == "used_hour":
        return "used_hour" if stated == "hour" else stated
    return stated or described or "once"


def _term(quote: Quote, line: DraftLine, recurs: bool) -> int | None:
    """A server's "3 year warranty" is no term: the server is not bought again when it ends."""
    quoted = line.quoted
    if not (recurs or line.category in ("support", "software")):
        return None
    described = words.term_months_of(f"{_words(line)} {quoted.stated.get('quantity', '')}")
    return quoted.months or described or (quote.term_months if recurs else None)


def _read_closely(
    line: DraftLine,
    said: LineAnswers,
    read: Every,
    term: int | None,
    cloud: bool,
    fleet: tuple[int, int] | None,
) -> tuple[Every, int | None]:
    """The period, and the months that the amount pays for, where it is just quantity x price."""
    quoted, hourly = line.quoted, read in ("hour", "used_hour")
    if hourly and line.category == "hardware" and line.count >= _LIKE_HOURS:
        return read, _hours_counted(line, term)
    if hourly and fleet and line.category != "hardware" and not (cloud and _is_metered(line, fleet)):
        return "once", None
    if read == "once" or (quoted.for_the_contract and not quoted.doubt):
        if not (cloud and fleet is None):
            return "once", None
        if not term:
            line.flags.append(
                say("It rents the units for one sum and names no term. Give the months covered.")
            )
        return ("month", term) if term else ("once", None)
    if hourly or not quoted.amount:
        return read, None
    if not said.quantity and (months := _periods_counted(line, read, term, fleet)):
        return read, months
    if term and _names_a_periods_price(quoted, Decimal(term * HOURS_PER_MONTH) / HOURS_IN[read]):
        return read, term
    firm = any(map(wording.period_of, quoted.basis)) or wording.says_per_period(quoted.description)
    if term and term * HOURS_PER_MONTH > HOURS_IN[read] and not firm:
        if words.PREPAID.search(plain(quoted.description)) and words.prepaid_share(quoted.description) != 0:
            return ("once", None) if fleet else ("month", term)
        if fleet and not said.every:
            line.flags.append(
                say("Its price is taken for one period of its term. If it covers all, choose Once.")
            )
    return read, None


def _names_a_periods_price(line: QuoteLine, periods: Decimal) -> bool:
    """Its words give the price of one period, and its own price is for them all."""
    named = (x for money in MONEY.findall(line.description) for x in meanings(digits_of(money)).values())
    return any(x * periods in (line.unit_price, line.amount) for x in named)


def _is_metered(line: DraftLine, fleet: tuple[int, int]) -> bool:
    """Paid for every hour that the units run, and not for some hours of a person's work."""
    if line.category in ("network", "storage", "software"):
        return True
    text = line.quoted.description
    if line.category in _LABOUR or wording.counts_time(line.quoted.stated.get("quantity", "")):
        return False
    return line.count in (1, *fleet) and wording.says_per_unit(joined([text, *line.quoted.basis], " "))


def _hours_counted(line: DraftLine, term: int | None) -> int | None:
    if term and line.count % (term * HOURS_PER_MONTH) == 0:
        line.count /= term * HOURS_PER_MONTH
        return term
    if line.count != wording.accelerators_in(line.quoted.description):
        line.count, line.stated, line.is_rate = Decimal(1), line.quoted.unit_price, True
        line.flags.append(
            say("Its quantity is taken for a number of hours, so only its hourly price is used.")
        )
    return None


def _periods_counted(
    line: DraftLine, read: Every, term: int | None, fleet: tuple[int, int] | None
) -> int | None:
    """The months paid for, where the quantity counts months or years."""
    months_each, stated = HOURS_IN[read] // HOURS_PER_MONTH, line.quoted.stated
    count, usual = line.count, line.count in _LIKE_A_TERM[read]
    in_periods = words.term_months_of(stated.get("quantity", "")) or (
        usual
        and not (fleet and count in fleet)
        and plain(stated.get("per", "")).removesuffix("s") in wording.PERIOD_NAMES
    )
    if in_periods and count % 1 == 0:
        line.count = Decimal(1)
        return int(count) * months_each
    if fleet is None:
        if count > 1 and count * months_each == term:
            line.flags.append(_MAY_COUNT_PERIODS)
        return None
    said = line.quoted.description
    is_by_the_thing = wording.says_per_thing(said)
    if count in fleet or (is_by_the_thing and not wording.says_per_unit(said)):
        return None
    if term and term > months_each and (things := count * months_each / term) in (1, *fleet):
        line.count = things
        return term
    if is_by_the_thing:
        return None
    if usual and read == "month":
        line.count = Decimal(1)
        line.flags.append(
            say("Its quantity is taken for a number of months. If it counts things, give the quantity.")
        )
        return int(count)
    if usual or (read == "year" and line.category == "support" and count / fleet[0] in _LIKE_A_TERM[read]):
        line.flags.append(_MAY_COUNT_PERIODS)
    return None


def _is_unexplained(line: DraftLine) -> bool:
    """The amount is for many periods, and the quote does not show how many."""
    quoted = line.quoted
    if line.is_rate or not (quoted.unit_price and quoted.amount):
        return False
    many = quoted.quantity is None or quoted.for_the_contract or line.every in ("hour", "used_hour")
    return many and not agree(quoted.amount, line.count * quoted.unit_price, line.count)


def _share_worked_out(quote: Quote, term: int | None) -> Decimal | None:
    """From a prepayment in money or in months."""
    clauses = re.split(r";|,(?!\d)|\. ", quote.payment_terms)
    said = [x for x in clauses if words.PREPAID.search(plain(x))]
    if len(said) != 1 or not term or re.search(r"(?i)security|refund|garant|cau[cç]", said[0]):
        return None
    rents = [x for x in quote.items if x.span and x.span.months == term]
    sums = [meanings(digits_of(found)) for found in MONEY.findall(said[0])]
    if len(sums) == 1 and sum_of(rents):
        # Of the two meanings of 250,000, the small one is no prepayment of a reservation.
        share = max(sums[0].values(), default=Decimal(0)) / sum_of(rents)
    else:
        share = Decimal(0 if sums else words.term_months_of(said[0]) or 0) / term
    return share if 0 < share <= 1 else None


def _upfront_share(quote: Quote, line: DraftLine, said: LineAnswers, cloud: bool, main: bool) -> float | None:
    if not line.is_commitment:
        return None
    if said.upfront_share is not None:
        return said.upfront_share
    quoted = line.quoted
    share = quoted.upfront_share or words.prepaid_share(quoted.description)
    if share is None and cloud and (main or line.term_months):
        share = quote.prepaid_share
        if share is None and (share := _share_worked_out(quote, line.term_months)) and main:
            flag = say("“{0}” is taken for {1} paid up front.", quote.payment_terms, percent(float(share)))
            line.flags.append(flag)
    if share is not None:
        return float(share)
    prepaid = bool(words.PREPAID.search(plain(quoted.description)))
    if wording.is_partly_prepaid(quoted.description) or (main and quote.payment_terms):
        line.flags.append(say("The quote asks for a prepayment and gives no single share. Give the share."))
    one_sum = main and _period(line) == "once" and not quoted.for_the_contract
    return 1.0 if line.term_months and (prepaid or one_sum) else None
