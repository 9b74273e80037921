"""Solving a split award of 50 offers × 5 sites × 5 workloads.

Run `python -m benchmarks.splitting`. It exits 1 when a solve takes over ten seconds or finds no award.
"""

import math
import random
import sys
import time

from benchmarks.measuring import at_most
from tco.split.problem import Band, Problem
from tco.split.solver import OutOfTime, solve

TARGET_S = 10


def problem(seed: int) -> Problem:
    """The sites have about a tenth more power than the work needs, and no vendor may have over 60%."""
    pick, bands = random.Random(seed), list[Band]()
    demand_units = [pick.uniform(10, 60) for _ in range(5)]
    for offer in range(50):
        price, kw = pick.uniform(250_000, 450_000), pick.uniform(9, 15)
        for workload, demand in enumerate(demand_units):
            needed = demand / (price / 350_000 * pick.uniform(0.8, 1.2))
            for site in range(5):
                most = math.ceil(needed) + 1
                bands.append(
                    Band(
                        len(bands),
                        f"offer {offer}",
                        f"vendor {offer % 12}",
                        f"workload {workload}",
                        least_units=most if workload == 0 else 2,
                        most_units=most,
                        fixed=(0, 0),
                        per_unit=(price + kw * (5000 + 700 * site), price),
                        at_whole_demand=(needed * kw * (1500 + 300 * site), 0),
                        share_per_block=1 / needed,
                        spare_units=1,
                        whole=workload == 0,
                        uses={f"power {site}": kw, f"cooling {site}": kw * 0.9, f"stock {offer}": 1},
                    )
                )
    site_kw = sum(demand_units) * 10 / 5 * 1.1
    limits = {
        f"{kind} {site}": site_kw * pick.uniform(0.8, 1.3)
        for kind in ("power", "cooling")
        for site in range(5)
    }
    return Problem(
        bands,
        [f"workload {workload}" for workload in range(5)],
        limits | {f"stock {offer}": pick.randint(20, 90) for offer in range(50)},
        {f"offer {offer}": (pick.uniform(1e5, 6e5), 0) for offer in range(50)},
        {f"offer {offer}": pick.choice((1, 4, 8, 16)) for offer in range(50)},
        {f"vendor {vendor}": pick.uniform(5e4, 2e5) for vendor in range(12)},
        max_vendor_share=0.6,
    )


def main() -> int:
    slowest_s = 0.0
    for seed in range(3):
        given, started = problem(seed), time.process_time()
        try:
            solution = solve(given)
        except OutOfTime:
            print(f"Seed {seed}: no award was found in time MISSED")
            return 1
        took_s = time.process_time() - started
        found = f"gap {solution.gap:.2%}" if solution else "no award is possible"
        print(f"Seed {seed}: {took_s:.1f} s, {found}")
        slowest_s = max(slowest_s, took_s)
    return int(not at_most("The slowest, s", slowest_s, TARGET_S))


if __name__ == "__main__":
    sys.exit(main())
