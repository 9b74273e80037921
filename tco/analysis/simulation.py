"""Seeded draws of every uncertain input, with each order held as it was placed."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from tco.analysis.program import Formula, Program, finite, served
from tco.analysis.ranges import Uncertain, uncertain_nodes
from tco.case.analysis import Analysis
from tco.figures import RUN_FIGURES, FigureName
from tco.findings.analysis import Spread
from tco.operations import Value
from tco.results import Option

_FAILURES_DRAWN = 1e-12, 1e12
"""The means that a Poisson draw can take."""


def stream(key: str, seed: int) -> np.random.Generator:
    """Keyed by the input, so offers share the draws of demand, and a new bid disturbs nobody's."""
    return np.random.Generator(
        np.random.PCG64([seed, int.from_bytes(hashlib.sha256(key.encode()).digest()[:16])])
    )


def simulate(options: Sequence[Option], analysis: Analysis) -> Value:
    """The cost per result of each option in each draw. Infinite where a draw serves nothing."""
    return drawn([(option, "cost_per_result") for option in options], analysis)


def drawn(figures: Sequence[tuple[Option, FigureName]], analysis: Analysis) -> Value:
    @cache
    def own_stream(uncertain: Uncertain) -> np.random.Generator:
        return stream(uncertain.key, analysis.seed)

    def draw(uncertain: Uncertain, block: slice) -> Value:
        return uncertain.at(own_stream(uncertain).random(block.stop - block.start))

    formulas = (
        Formula.of(each, uncertain_nodes(each, analysis.widths, name), name) for each, name in figures
    )
    return served(Program(formulas, hold=True).run(analysis.draws, draw))


def chance_late(option: Option, deadline_days: float, analysis: Analysis) -> float:
    """The share of draws in which one training attempt outlasts its deadline."""
    names = [name for name in RUN_FIGURES if option.has(name)]
    found = dict(zip(names, drawn([(option, name) for name in names], analysis), strict=True))
    hours = found["wall_hours"]
    with np.errstate(all="ignore"):
        if "failure_hours" in found:
            # Wall time is a mean. One run meets a whole number of failures, each with the mean loss.
            usual = np.clip(np.nan_to_num(hours / found["job_mtbf_hours"]), *_FAILURES_DRAWN)
            met = stream(f"offers.{option.offer}.failures", analysis.seed).poisson(usual)
            hours = hours + found["failure_hours"] * (met / usual - 1)
        return float(np.mean(~(hours / found.get("availability", 1) <= deadline_days * 24)))


def spreads(costs: Value, ranked: Sequence[bool]) -> list[Spread]:
    """Only ranked options compete, and those that tie in a draw share it."""
    field = [row for row, competes in zip(costs, ranked, strict=True) if competes]
    best = np.min(field, axis=0) if field else np.full(costs.shape[1], np.inf)
    sharing = np.maximum(sum((row == best).astype(int) for row in field), 1)

    def spread(row: Value, competes: bool) -> Spread:
        # Always a drawn value: between a finite and an infinite draw there is nothing to interpolate.
        p10, p50, p90 = map(finite, np.quantile(row, (0.1, 0.5, 0.9), method="inverted_cdf"))
        serves = np.isfinite(row)
        return Spread(
            p10=p10,
            p50=p50,
            p90=p90,
            chance_cheapest=float(np.mean((serves & (row == best)) / sharing)) if competes else 0,
            expected_regret=float(np.mean(row - best)) if competes and serves.all() else None,
            draws_serving_nothing=int((~serves).sum()),
        )

    return list(map(spread, costs, ranked))
