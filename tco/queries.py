"""Inputs that are allowed but look wrong. They are questioned when saved, and again in the result."""

from collections.abc import Iterator

from tco.case import InferenceWorkload, Offer, Workload
from tco.checks import Check
from tco.market import FarPrice
from tco.money.credits import credits_for_no_quantity
from tco.numbers import number
from tco.words import say

_ROUNDING = 1.01
_SHORT_BURSTS = 1.5
"""How far the busiest moment may stand above the busiest period's mean before the profile hides it."""


def offer_queries(offer: Offer, far: FarPrice | None) -> Iterator[Check]:
    if far:
        fix = say(
            "Check what the price is for: an accelerator or a whole unit, one period or the whole term."
        )
        if offer.endpoint:
            fix = say("Check that the price is for a million tokens.")
        yield Check.conditional(far.reason, fix, "procurement", name="price")
    if credits_for_no_quantity(offer):
        reason = say(
            "A discount on the order is counted in full, but the offer does not say how many units earn it."
        )
        fix = say("Give the quantity that was quoted.")
        yield Check.conditional(reason, fix, "procurement", name="credit")


def workload_queries(workload: Workload) -> Iterator[str]:
    if not (isinstance(workload, InferenceWorkload) and workload.usage and workload.usage.daily_profile):
        return
    profile = workload.usage.daily_profile
    mean = sum(period.hours * period.relative_load for period in profile) / 24
    highest, stated = max(period.relative_load for period in profile) / mean, workload.peak_to_mean
    if "peak_to_mean" in workload.model_fields_set and highest > stated * _ROUNDING:
        yield say(
            "The daily profile peaks at {0} times its mean, but peak to mean is {1}. The fleet is "
            "sized on the profile. Correct one of them.",
            number(highest, 3),
            number(stated, 3),
        )
    elif stated > highest * _SHORT_BURSTS:
        yield say(
            "Peak to mean is {0}, but the daily profile peaks at only {1} times its mean. A fleet "
            "is sized on the first and a cloud billed on the second. Check both.",
            number(stated, 3),
            number(highest, 3),
        )
