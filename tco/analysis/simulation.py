"""Seeded draws of every uncertain input, with each order held as it was placed."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from tco.analysis.program import Formula, Program, finite, served
from tco.analysis.ranges import Uncertain, uncertain_nodes
from tco.case.analysis import Analysis
from tco.findings.analysis import Spread
from tco.operations import Value
from tco.results import Option


def simulate(options: Sequence[Option], analysis: Analysis) -> Value:
    """The cost per result of each option in each draw. Infinite where a draw serves nothing."""

    @cache
    def stream(uncertain: Uncertain) -> np.random.Generator:
        # Keyed by the input, so offers share the draws of demand, and a new bid disturbs nobody's.
        key = int.from_bytes(hashlib.sha256(uncertain.key.encode()).digest()[:16])
        return np.random.Generator(np.random.PCG64([analysis.seed, key]))

    def draw(uncertain: Uncertain, block: slice) -> Value:
        return uncertain.at(stream(uncertain).random(block.stop - block.start))

    formulas = (Formula.of(option, uncertain_nodes(option, analysis.widths)) for option in options)
    return served(Program(formulas, hold=True).run(analysis.draws, draw))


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
