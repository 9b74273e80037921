"""What must be answered or confirmed before a quote is imported."""

from catalog import current
from formats.quotes.records import Quote
from procurement.intake.quotes import basis, wording
from procurement.intake.quotes.draft import Draft
from procurement.intake.quotes.lines import DraftLine
from procurement.intake.quotes.terms import accelerators_quoted
from procurement.intake.quotes.value import term_of
from procurement.models import Rfp
from tco.case import Offer
from tco.market import far_price
from tco.problems import Problem
from tco.records import changed
from tco.words import say


def check_prices(rfp: Rfp, draft: Draft, main: DraftLine | None) -> None:
    terms, own = draft.terms, rfp.record()
    rated = {own.currency, *own.fx, None}
    draft.unrated = next((x.quoted.currency for x in draft.counted if x.quoted.currency not in rated), None)
    for line in (line for line in draft.lines if line.is_saved):
        row = line.quoted.place
        if line.term_months and line.term_months < own.months and line.renewal_amount is None:
            draft.notes.append(
                say(
                    "Row {0} covers {1} of this RFP's {2} months. Give its price after the term, or "
                    "the offer can't be ranked.",
                    row,
                    line.term_months,
                    own.months,
                )
            )
        elif line.category == "support" and line.every == "once" and not line.term_months:
            note = say("Row {0} names no period, so it is taken to cover all {1} months.", row, own.months)
            draft.notes.append(note)
    if main and main.is_commitment:
        draft.notes += [
            say(
                "Row {0} prices use above the reservation, so it is left out. To buy peaks at that "
                "price, count it and then give the offer a reserved base.",
                line.quoted.place,
            )
            for line in draft.lines
            if (line.category, line.every, line.counted) == ("hardware", "used_hour", False)
        ]
    if not (main and terms.accelerator and terms.accelerators):
        return
    others = [x for x in draft.counted if x.category == "hardware" and x is not main and (x.amount or 0) > 0]
    for line in others:
        text = line.quoted.description
        if wording.accelerator_in(text, current.accelerators()) and (
            line.is_commitment or wording.accelerators_in(text)
        ):
            line.flags.append(
                say(
                    "It prices accelerators too, and only row {0} counts as the units. If it is an "
                    "alternative, leave it out.",
                    main.quoted.place,
                )
            )
    if main.every == "once" and not others and wording.is_bare_accelerator(main.quoted.description):
        main.flags.append(say("It prices accelerators, and no line prices the servers that hold them."))


def check_market(rfp: Rfp, draft: Draft, offer: Offer) -> None:
    own, currency = rfp.record(), draft.unrated
    if currency and draft.terms.exchange_rate:
        own = changed(own, fx=own.dump().get("fx", {}) | {currency: draft.terms.exchange_rate})
    if not draft.main:
        return
    if far := far_price(offer, own, current.hardware(), draft.terms.units or 1):
        advice = say(
            "Check whether the price is for one accelerator or a unit, and for one period or the whole term."
        )
        draft.main.flags += [say("{0} {1}", far.reason, advice)]
    elif "USD" not in {draft.main.quoted.currency, own.currency, *own.fx}:
        draft.notes.append(
            say("Without a rate to the US dollar, the price is not compared with the catalog's.")
        )
    months = term_of(draft.lines)
    for line in draft.counted:
        is_hourly_extra = line.category != "hardware" and line.stated_hours == 1
        if is_hourly_extra and line.worth(months) > draft.main.worth(months) > 0:
            line.flags.append(
                say("Paid every hour, it costs more than the units do. If it is paid once, say so.")
            )


def _is_a_lump_sum(quote: Quote, main: DraftLine) -> bool:
    """Taken for one unit, the price of two servers would look right."""
    is_uncounted = main.quoted.quantity is None and main.quoted.unit_price is None
    return bool(is_uncounted and main.quoted.amount and not accelerators_quoted(quote, main))


def open_questions(rfp: Rfp, draft: Draft, quote: Quote) -> list[Problem]:
    terms = draft.terms
    problems = [
        Problem(question.key, question.text)
        for question in quote.questions
        if (answer := getattr(terms, question.key)) is None
        or (question.options and answer not in dict(question.options))
    ]
    if not any(problem.place == "decimal_mark" for problem in problems):
        problems += [
            Problem(
                f"lines.{x.row}.amount",
                say("Row {0} has no price. Enter one, or leave the line out.", x.place),
            )
            for x in (line.quoted for line in draft.counted if line.amount is None)
        ]
    if any(line.quoted.currency is None and line.amount for line in draft.counted) and not problems:
        problems.append(Problem("currency", say("Say which currency the prices are in.")))
    if not draft.counted:
        problems.append(Problem("lines", say("Every line is left out. Count at least one.")))
    if (code := draft.unrated) and not terms.exchange_rate:
        message = say(
            "This RFP has no rate for {0}. Give the value of 1 {1} in {2}.", code, code, rfp.currency
        )
        problems.append(Problem("exchange_rate", message))
    system = next((system for system in current.systems() if system.id == terms.catalog), None)
    if system and (system.accelerator, system.accelerators) != (terms.accelerator, terms.accelerators):
        held = (system.name, system.accelerators, system.accelerator)
        message = say("{0} has {1} of {2}. Choose another system, or correct the accelerators.", *held)
        problems.append(Problem("catalog", message))
    needed = ["vendor", "accelerator", "accelerators"]
    needed += ["region", "country"] if terms.kind == "cloud" else []
    shares = any(line.per != "order" and basis.prices_several(line) for line in draft.counted)
    needed += ["units"] if terms.fixed or (shares and quote.response is None) else []
    messages = {}
    if (main := draft.main) and quote.response is None and _is_a_lump_sum(quote, main):
        needed.append("units")
        messages["units"] = say(
            "Row {0} gives no quantity. Say how many units it pays for.", main.quoted.place
        )
    if draft.main and (count := accelerators_quoted(quote, draft.main)) and terms.units is None:
        needed.append("units" if terms.accelerators else "accelerators")
        messages["accelerators"] = say(
            "The quote counts {0} accelerators. Say how many each unit holds.", count
        )
        messages["units"] = say(
            "The quote's {0} accelerators do not fill whole units. Say how many units you pay for.", count
        )
        needed = [key for key in needed if key != "units" or terms.accelerators]
    return problems + [
        Problem(key, messages.get(key, say("The quote does not say. Give a value.")))
        for key in dict.fromkeys(needed)
        if getattr(terms, key) is None
    ]
