"""Bus bandwidth at one message size, against what the links could carry.

A log's own average depends on which sizes were swept, so it is never used.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from tco.case.fabric import Fabric
from tco.case.measurements import CollectiveTest
from tco.datasheets import Accelerator
from tco.identity import other_accelerator
from tco.records import Grade, Record, weakest
from tco.situation import Situation
from tco.words import Said, joined, say

COLLECTIVES = {"all_reduce": "All-reduce", "all_to_all": "All-to-all"}
REFERENCE_BYTES = 2**30
SIZE_TOLERANCE = 0.02
"""The tools round a size down to a multiple of the ranks."""
HIGHEST_SHARE = {"all_reduce": 2.1, "all_to_all": 1.05}
"""Adding up inside servers or switches can halve an all-reduce's traffic. Nothing shrinks an all-to-all."""


class Curve(Record):
    """One collective on one number of ranks and hosts. Repeats give their median."""

    collective: str
    ranks: int
    hosts: int | None
    busbw_gb_s: tuple[tuple[int, float], ...]
    """By message size in bytes, smallest first."""
    link_gb_s: float | None
    """The bus bandwidth that the link rate allows."""
    between_servers: bool | None
    """False inside one scale-up domain."""
    grade: Grade
    source: Said

    def at(self, size_bytes: int) -> float | None:
        near = partial(math.isclose, size_bytes, rel_tol=SIZE_TOLERANCE)
        return next((rate for size, rate in self.busbw_gb_s if near(size)), None)

    def share_at(self, size_bytes: int) -> float | None:
        rate = self.at(size_bytes)
        return None if rate is None or self.link_gb_s is None else rate / self.link_gb_s


def curves(situation: Situation, fabric: Fabric, warnings: list[str]) -> Iterator[Curve]:
    groups: dict[tuple[str, int, int | None], list[CollectiveTest]] = defaultdict(list)
    for test in fabric.tests:
        if test.collective not in (None, *COLLECTIVES):
            continue
        if reason := _unusable(situation, test):
            warnings.append(reason)
        elif test.collective and test.ranks:
            groups[test.collective, test.ranks, test.hosts].append(test)
    for collective, ranks, hosts in sorted(groups, key=lambda key: (*key[:2], key[2] or 0)):
        tests = groups[collective, ranks, hosts]
        rates: dict[int, list[float]] = defaultdict(list)
        for point in (point for test in tests for point in test.points if point.size_bytes):
            rates[point.size_bytes].append(point.busbw_gb_s)
        link_gb_s, between = _link(collective, ranks, hosts, situation.accelerator, fabric.link_gbit_s)
        yield Curve(
            collective=collective,
            ranks=ranks,
            hosts=hosts,
            busbw_gb_s=tuple((size, statistics.median(rates[size])) for size in sorted(rates)),
            link_gb_s=link_gb_s,
            between_servers=between,
            grade=weakest(*(test.grade or "vendor_claim" for test in tests)),
            source=joined(dict.fromkeys(test.source or say("Collective test") for test in tests), "; "),
        )


def _unusable(situation: Situation, test: CollectiveTest) -> str | None:
    if test.failed:
        return say("A fabric test stopped early or gave wrong values, so it is not used. Ask why it failed.")
    if test.collective is None or test.ranks is None:
        return say("A fabric test does not name its collective or its ranks, so it is not used.")
    if test.ranks < 2 or not any(point.size_bytes for point in test.points):
        return say("A fabric test has a single rank or no results, so it is not used.")
    if (test.hosts or 1) > test.ranks:
        return say("A fabric test names more hosts than ranks, so it is not used.")
    if other := other_accelerator(test.accelerator, situation.system, situation.case.facts.accelerators):
        return say(
            "A fabric test ran on {0}, which is not the offer's accelerator, so it is not used.", other
        )
    return None


def _link(
    collective: str, ranks: int, hosts: int | None, chip: Accelerator | None, link_gbit_s: float | None
) -> tuple[float | None, bool | None]:
    domain = chip.scale_up_domain if chip else None
    if hosts is None:
        return None, None
    if hosts == 1 or (domain and ranks <= domain and domain > 8):
        # Bridged pairs of cards reach the other pairs over PCIe, whose rate the datasheet doesn't give.
        uniform = domain is not None and (ranks <= domain or domain == 1)
        return (chip.scale_up_gb_s_per_direction if chip and uniform else None), False
    if link_gbit_s is None:
        return None, True
    together = domain if domain and domain > 8 else ranks / hosts
    link_gb_s = link_gbit_s / 8
    if collective == "all_reduce":
        # The rings leave a server over all of its links at once, and cross its own links on the way.
        inside = chip.scale_up_gb_s_per_direction if chip and together > 1 else None
        return min(link_gb_s * together, inside or math.inf), True
    # Each rank's own link carries only what goes to ranks in other servers.
    return link_gb_s * (ranks - 1) / (ranks - together), True
