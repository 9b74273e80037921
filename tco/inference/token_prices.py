"""What a workload pays an API for a million tokens, once the cache, long prompts and batches are counted."""

from dataclasses import dataclass

from tco.case import InferenceWorkload
from tco.case.endpoint import Endpoint
from tco.expression import Expr, least, most, step
from tco.inference.long_prompts import shares_above
from tco.inputs import Inputs
from tco.numbers import number, percent, unit_in
from tco.situation import Notes, Situation
from tco.words import say

SOURCE = say("Method: API offers")


@dataclass(frozen=True)
class Prices:
    """In the endpoint's currency."""

    input: Expr
    output: Expr


def terms_of(situation: Situation, endpoint: Endpoint) -> Inputs:
    return situation.of_offer.within(endpoint, "endpoint").priced_in(endpoint.currency)


def cached_share(situation: Situation, workload: InferenceWorkload, endpoint: Endpoint) -> Expr | None:
    """None where nothing is served from the cache."""
    if endpoint.cached_share is not None:
        return terms_of(situation, endpoint)("cached_share") if endpoint.cached_share else None
    return situation.of_workload("cached_share") if workload.cached_share else None


def prices_paid(
    situation: Situation, workload: InferenceWorkload, endpoint: Endpoint, notes: Notes
) -> Prices:
    terms, cached = terms_of(situation, endpoint), cached_share(situation, workload, endpoint)
    if cached is not None and endpoint.cached_input_price is None:
        message = say(
            "{0} of the input could be cached, but the offer has no price for that, so all pays in full."
        )
        notes.warnings.append(message.format(percent(float(cached))))
        cached = None
    written = None
    if cached is not None:
        notes.figures["cached_share"] = cached
        if workload.cached_share is not None and float(cached) > workload.cached_share:
            message = say("The offer counts on {0} of the input being cached, and the workload on {1}.")
            notes.warnings.append(message.format(percent(float(cached)), percent(workload.cached_share)))
        if endpoint.cache_write_price is not None:
            stated = situation.of_workload.maybe("cache_write_share")
            share = 1 - cached if stated is None else least(stated, 1 - cached)
            written = step(say("Input written to the cache"), share, "share", SOURCE)

    def at(rates: Inputs, tier: str = "") -> Prices:
        def price(name: str) -> Expr:
            return rates(name, tier and say("{0}, over {1} tokens", endpoint.about(name).label, tier))

        read = price("input_price")
        if cached is not None and written is not None:
            # Neither a draw nor a price to beat may make a write cheaper than plain input.
            read = read * (1 - cached - written) + most(price("cache_write_price"), read) * written
        elif cached is not None:
            read = read * (1 - cached)
        return Prices(
            read if cached is None else read + price("cached_input_price") * cached, price("output_price")
        )

    paid = below = at(terms)
    for index, tier in sorted(enumerate(endpoint.context_tiers), key=lambda pair: pair[1].above_tokens):
        above = at(terms.within(tier, f"context_tiers.{index}"), number(tier.above_tokens, 9))
        of_input, of_output = shares_above(situation, workload, tier.above_tokens)
        notes.figures.setdefault("long_prompt_share", of_input)
        paid = Prices(
            paid.input + of_input * (above.input - below.input),
            paid.output + of_output * (above.output - below.output),
        )
        below = above
    if endpoint.batch_discount and workload.batch_share:
        left = 1 - situation.of_workload("batch_share") * terms("batch_discount")
        left = step(say("Share of the price left after the batch discount"), left, "share", SOURCE)
        paid = Prices(paid.input * left, paid.output * left)
    if cached is None and paid is below:
        return paid
    unit = unit_in(endpoint.about("input_price").unit, terms.currency)
    return Prices(
        step(say("Mean price of input"), paid.input, unit, SOURCE),
        step(say("Mean price of output"), paid.output, unit, SOURCE),
    )
