"""The simulation beside a plain numpy model of the same size, in CPU time.

Run `python -m benchmarks.simulating`. It exits 1 when a figure is over its target.
"""

import resource
import sys

import numpy as np

from benchmarks.measuring import at_most, least_cpu_s
from catalog.facts import builtin
from tco.analysis.simulation import simulate, spreads
from tco.case import Case
from tco.case.analysis import Analysis
from tco.evaluation import evaluate
from tco.operations import Value
from tco.records import changed
from tests.engine.small import case_data, line

OFFERS, DRAWS, MONTHS = 20, 10_000, 60


def case() -> Case:
    data = case_data(
        rfp={"months": MONTHS, "discount_rate": 0.1},
        site={"energy_price": 0.1, "colo_price": 130},
        workload={"growth": 0.2, "peak_to_mean": 1.5, "bridge_price": 2, "repair_cost": 0.001},
        evidence={"quality_pass_rate": 0.96},
        offer={"residual": 0.1},
    )
    others = [line(2000, category="network"), line(9000, every="year", category="support")]
    others += [line(5000, "order", "month", category) for category in ("storage", "engineering")]
    first = data["offers"][0] | {"included": ["software"]}
    data["offers"] = [
        first | {"id": f"o{n}", "lines": [line(250_000 + 1000 * n), *others]} for n in range(OFFERS)
    ]
    return builtin(Case.load(data))


def plain_model() -> None:
    """The same costs, shortfall and quantiles, as one would write them for this one case."""
    random, month = np.random.default_rng(1), np.arange(MONTHS + 1)

    def about(value: float) -> Value:
        return random.triangular(0.9 * value, value, 1.1 * value, (DRAWS, 1))

    running, discount = month > 0, (1 + about(0.1)) ** (-month / 12)
    demand = about(26_280) * (1 + about(0.2)) ** ((month - 1) / 12) * running
    tariff, colo, peak, bridge, repair = about(0.1) * about(1.5), about(130), about(1.5), about(2), about(1)
    results, costs = (demand * discount).sum(axis=1), []
    for _ in range(OFFERS):
        price, quality, idle_kw = about(250_000) * 5, about(0.9), about(2)
        capacity = about(1000) * quality * 40 * 2.628
        served = np.minimum(demand, capacity / peak)
        cost = (price + about(2000) * 5) * (month == 0) - about(0.1) * price * (month == MONTHS)
        cost += (
            about(9000) * 5 * (month % 12 == 0) + (about(5000) + about(5000) + about(10) * 5 * colo) * running
        )
        cost += (idle_kw + (about(8) - idle_kw) * served / capacity) * 5 * 730 * tariff * running
        cost += served * (1 - quality) / quality * repair + (demand - served) * bridge
        costs.append((cost * discount).sum(axis=1) / results)
    np.quantile(costs, (0.1, 0.5, 0.9), axis=1)


def main() -> int:
    options = evaluate(case()).options

    def simulated(draws: int) -> None:
        spreads(simulate(options, Analysis(draws=draws)), [True] * OFFERS)

    (ours_s,) = least_cpu_s(lambda: simulated(DRAWS), repeats=3)
    (tenfold_s,) = least_cpu_s(lambda: simulated(10 * DRAWS), repeats=1)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    (plain_s,) = least_cpu_s(plain_model, repeats=3)
    base = case()
    analysed = changed(base, rfp=changed(base.rfp, analysis=Analysis(draws=DRAWS)))
    base_s, analysed_s = least_cpu_s(lambda: evaluate(base), lambda: evaluate(analysed), repeats=2)
    met = (
        at_most(
            f"All that the analysis adds to {base_s:.2f} s, against plain numpy",
            (analysed_s - base_s) / plain_s,
            3,
        ),
        at_most(f"Time against plain numpy ({ours_s:.2f} s and {plain_s:.2f} s)", ours_s / plain_s, 3),
        at_most("Time of ten times the draws", tenfold_s / ours_s, 12),
        at_most("Peak memory at ten times the draws, MB", peak_mb, 500),
    )
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
