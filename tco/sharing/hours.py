"""Lays several workloads' days side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from tco.day import periods
from tco.expression import Expr, constant
from tco.situation import Situation
from tco.words import listed, say


@dataclass(frozen=True, eq=False)
class Slice:
    """A part of the day in which no workload's load changes."""

    share: Expr
    periods: tuple[int, ...]
    """The one that each workload is in."""


@dataclass(frozen=True)
class Hours:
    slices: tuple[Slice, ...]
    by_clock: bool
    """Whether the slices run from midnight. Otherwise the busiest is first."""
    assumed: str = ""


def hours_of(served: Sequence[Situation]) -> Hours:
    """`served` are the inference workloads."""
    if not served:
        return Hours((Slice(constant(1), ()),), by_clock=False)
    profiled = [each for each in served if each.workload.usage and each.workload.usage.daily_profile]
    if len(served) == 1:
        slices = (Slice(period.share, (at,)) for at, period in enumerate(periods(served[0])))
        return Hours(tuple(slices), by_clock=bool(profiled))
    clocked, assumed = _on_one_clock(profiled)
    shares, places = _by_clock(clocked)
    busiest_first = np.argsort(-_weights(clocked, places), kind="stable") if clocked else np.arange(1)
    for each in (each for each in served if each not in clocked):
        shares, places, busiest_first = _with_peak_at_peak(each, shares, places, busiest_first)
    order = [*clocked, *(each for each in served if each not in clocked)]
    columns = [order.index(each) for each in served]
    slices = (
        Slice(constant(share), tuple(row[at] for at in columns))
        for share, row in zip(shares, places, strict=True)
    )
    return Hours(tuple(slices), bool(clocked), assumed)


Places = list[tuple[int, ...]]


def _zone(situation: Situation) -> float | None:
    return situation.workload.usage.utc_offset_hours if situation.workload.usage else None


def _on_one_clock(profiled: list[Situation]) -> tuple[list[Situation], str]:
    """Those whose hours can be compared. A guess that peaks miss each other would buy too few units."""
    if len(profiled) < 2 or all(_zone(each) is not None for each in profiled):
        return profiled, ""
    names = listed(each.workload.id for each in profiled)
    usages = (each.workload.usage for each in profiled)
    traced = any(period.grade == "measured" for usage in usages if usage for period in usage.daily_profile)
    if traced or any(_zone(each) is not None for each in profiled):
        why = say(
            "The daily profiles of {0} may be on different clocks, so their peaks are taken to coincide.",
            names,
        )
        return profiled[:1], say("{0} {1}", why, say("Give each profile its time zone."))
    return profiled, say(
        "The daily profiles of {0} state no time zone, and are taken to be in the same one.", names
    )


def _by_clock(clocked: Sequence[Situation]) -> tuple[list[float], Places]:
    """From the first one's midnight."""
    ends = [np.cumsum([float(period.share) for period in periods(each)]) for each in clocked]
    ahead = [((_zone(each) or 0) - (_zone(clocked[0]) or 0)) / 24 for each in clocked]
    cuts = _cuts(*((own - shift) % 1 for own, shift in zip(ends, ahead, strict=True)))
    places = [
        tuple(
            int(np.searchsorted(own, ((start + end) / 2 + shift) % 1))
            for own, shift in zip(ends, ahead, strict=True)
        )
        for start, end in pairwise(cuts)
    ]
    return np.diff(cuts).tolist(), places


def _cuts(*ends: Sequence[float] | np.ndarray) -> list[float]:
    """With their own values, so that the shares still add up to the last digit."""
    found = {round(float(end), 9): float(end) for own in ends for end in own} | {0.0: 0.0, 1.0: 1.0}
    return sorted(found.values())


def _weights(clocked: Sequence[Situation], places: Places) -> np.ndarray:
    tokens = [float(each.of_workload("accepted_tokens_per_month")) for each in clocked]
    loads = [[float(period.load) for period in periods(each)] for each in clocked]
    return np.array(
        [sum(t * own[at] for t, own, at in zip(tokens, loads, row, strict=True)) for row in places]
    )


def _with_peak_at_peak(
    situation: Situation, shares: list[float], places: Places, busiest_first: np.ndarray
) -> tuple[list[float], Places, np.ndarray]:
    """Its busiest hours go on the busiest slices, which keep their order."""
    own = periods(situation)
    ranked = sorted(range(len(own)), key=lambda at: -float(own[at].load))
    own_ends = list(accumulate(float(own[at].share) for at in ranked))
    ends = list(accumulate(shares[at] for at in busiest_first))
    pieces = [
        (
            int(busiest_first[np.searchsorted(ends, middle)]),
            rank,
            end - start,
            ranked[np.searchsorted(own_ends, middle)],
        )
        for rank, (start, end) in enumerate(pairwise(_cuts(ends, own_ends)))
        for middle in [(start + end) / 2]
    ]
    pieces.sort()
    return (
        [share for _, _, share, _ in pieces],
        [(*places[at], period) for at, _, _, period in pieces],
        np.argsort([rank for _, rank, _, _ in pieces]),
    )
