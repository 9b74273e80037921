"""Options as bands of straight-line cost, read off their own traces."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from tco.analysis.changes import PRICE, demand_of, inputs_of
from tco.analysis.program import costs_at
from tco.case import BatchEvidence, InferenceWorkload, TrainingWorkload
from tco.facility.hosting import Hosting
from tco.money.shortfall import is_on_demand
from tco.operations import Value
from tco.option import work_out
from tco.results import Option
from tco.situation import HOURS_PER_MONTH, Situation
from tco.split.problem import Band, Pair
from tco.supply.findings import Availability

_DEMAND = {"inference": "accepted_tokens_per_month", "batch": "jobs_per_month", "training": "runs_per_year"}
_NEXT_TO_NOTHING = 1e-9


def part_of(situation: Situation, share: float, units: int | None = None) -> Option:
    """The option for a share of the demand, on a fixed number of units."""
    workload, offer = situation.workload, situation.offer
    field = _DEMAND[workload.kind]
    workload = workload.model_copy(update={field: getattr(workload, field) * share})
    if units:
        offer = offer.model_copy(update={"units": units, "min_units": 0})
    return work_out(replace(situation, workload=workload, offer=offer))


def order_cost(option: Option, situation: Situation) -> Value:
    """What the lines that are priced per order come to."""
    per_order = {str(at) for at, line in enumerate(situation.offer.lines) if line.per == "order"}
    free = {
        at: np.array([value, 0])
        for at, (node, value) in inputs_of(option).items()
        if PRICE.fullmatch(node.key) and per_order.intersection(re.findall(r"\.lines\.(\d+)\.", node.key))
    }
    costs = _costs(option, free)
    return costs[0] - costs[-1]  # type: ignore[no-any-return]


def _costs(option: Option, values: Mapping[int, Value]) -> Value:
    """A pair for each of the values."""
    figures = ("present_cost", "capital_cost")
    return np.stack([costs_at(option, values, hold=True, figure=name) for name in figures], axis=1)


def pair(costs: Value) -> Pair:
    return float(costs[0]), float(costs[1])


@dataclass(frozen=True)
class Candidate:
    position: int
    situation: Situation
    option: Option
    share: float
    """Of the demand, that `option` was worked out for."""

    @classmethod
    def of(cls, position: int, situation: Situation, option: Option) -> "Candidate | None":
        """None for an option that no smaller order would make eligible."""
        share, fixed, needed = 1.0, situation.offer.units, option.value("needed_units")
        if option.gates["capacity"].state == "fail" and fixed and needed:
            share = 0.5 / needed
            option = part_of(situation, share)
        hosting, stock = option.detail(Hosting), option.detail(Availability)
        if "cost_per_result" not in option.figures or not option.complete:
            return None
        too_many = {
            "facility": hosting is not None and bool(hosting.most_units),
            "availability": stock is not None and bool(stock.available_units),
        }
        if not all(too_many.get(gate) for gate in option.gates_in("fail")):
            return None
        found = cls(position, situation, option, share)
        return None if found.is_whole and share < 1 else found

    @property
    def units(self) -> int:
        return int(self.option.value("units") or 0)

    @property
    def is_whole(self) -> bool:
        """A training job runs on one fleet. Phases and a reserved base were planned for the whole demand."""
        contract = self.situation.offer.contract
        planned = contract is not None and bool(contract.phased or contract.reserved_units)
        return planned or isinstance(self.situation.workload, TrainingWorkload)

    @cached_property
    def order_cost(self) -> Value:
        return order_cost(self.option, self.situation)

    def bands(self, uses: Mapping[str, float]) -> Iterator[Band]:
        offer, option = self.situation.offer, self.option
        base = _costs(option, {})[0] - self.order_cost
        band = Band(
            self.position,
            offer.id,
            offer.vendor,
            option.workload,
            self.units,
            self.units,
            pair(base),
            (0, 0),
            uses=uses,
        )
        if self.is_whole:
            yield replace(band, whole=True)
            return
        halved = _costs(option, self._demand(np.array([1, 0.5])))
        at_whole = (halved[0] - halved[1]) / (self.share / 2)
        base -= at_whole * self.share
        band = replace(band, fixed=pair(base), at_whole_demand=pair(at_whole))
        if offer.kind == "api":
            yield band
            return
        block, spares = self._block_units, self.units - int(option.value("working_units") or 0)
        band = replace(band, share_per_block=self._share_per_block, block_units=block, spare_units=spares)
        for least, most in self._ranges(spares, block):
            sizes = np.array([self.units, least, most], dtype=float)
            sized = {
                option.figures["units"].node: sizes,
                option.figures["working_units"].node: sizes - spares,
            }
            # With next to no demand, no size falls short of it.
            costs = _costs(option, sized | self._demand(np.full(3, _NEXT_TO_NOTHING)))
            per_unit = (costs[2] - costs[1]) / max(most - least, 1)
            fixed = base + costs[1] - costs[0] - per_unit * least
            yield replace(
                band, least_units=least, most_units=most, fixed=pair(fixed), per_unit=pair(per_unit)
            )

    def _demand(self, factors: Value) -> dict[int, Value]:
        keys = demand_of(self.option)
        return {
            at: value * factors for at, (node, value) in inputs_of(self.option).items() if node.key in keys
        }

    @cached_property
    def _block_units(self) -> int:
        evidence = self.situation.evidence
        one_job = evidence.job_accelerators if isinstance(evidence, BatchEvidence) else None
        accelerators = one_job or self.option.figures["accelerators_per_replica"].value
        return math.ceil(accelerators / float(self.situation.accelerators_per_unit))

    @cached_property
    def _share_per_block(self) -> float:
        option, workload = self.option, self.situation.workload
        assert not isinstance(workload, TrainingWorkload)
        working = option.figures["working_units"].value
        hours = working * float(self.situation.accelerators_per_unit) * HOURS_PER_MONTH
        per_block = (
            option.figures["results_per_accelerator_hour"].value * hours / (working // self._block_units)
        )
        peak = max(option.trace.row(option.rows["results"])) / self.share * workload.peak_to_mean
        return per_block * (workload.max_load if isinstance(workload, InferenceWorkload) else 1) / peak

    def _ranges(self, spares: int, block: int) -> Iterator[tuple[int, int]]:
        """Cut where a volume tier starts or ends."""
        offer = self.situation.offer
        if offer.units:
            yield offer.units, offer.units
            return
        cuts = {spares + block, max(self.units, offer.min_units) + 1}
        first, end = sorted(cuts)
        for line in offer.lines:
            per = float(self.situation.accelerators_per_unit) if line.per == "accelerator" else 1
            for tier in line.terms.tiers if line.terms and line.every != "used_hour" else ():
                edges = (tier.first, tier.last + 1) if tier.last else (tier.first,)
                cuts.update(math.ceil(edge / per) for edge in edges)
        for least, following in pairwise(sorted(cut for cut in cuts if first <= cut <= end)):
            yield least, following - 1

    @property
    def stretches(self) -> bool:
        """Could take over a lost vendor's demand with no new order."""
        offer = self.situation.offer
        return (
            is_on_demand(offer) and offer.units is None and "availability" not in self.option.gates_in("fail")
        )
