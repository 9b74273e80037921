"""The work of moving a workload's software to an offer's platform, and how long it takes."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tco.case.software import PLATFORMS, Effort, Platform, Software
from tco.expression import Expr, added, step
from tco.inputs import Inputs
from tco.numbers import number
from tco.records import Grade
from tco.situation import Situation
from tco.software.ratings import Rated, rate
from tco.timeline import WAITS, Leg, whole_days
from tco.words import say

SOURCE = say("Method: software")
KERNELS = ("triton_kernels", "cuda_kernels", "ptx_kernels")
_BY_MAKER: dict[str, Platform] = {
    "nvidia": "cuda",
    "amd": "rocm",
    "intel": "gaudi",
    "google": "tpu",
    "aws": "neuron",
}
_ASSUMED = say("A planning range, not a measurement")
_RANGES = {
    "setup": ((4, 12), (6, 16)),
    "works": ((0.2, 1), (0.5, 2)),
    "port": ((1, 3), (2, 6)),
    "partial": ((2, 6), (3, 10)),
    "replace": ((4, 12), (6, 16)),
    "no_route": ((8, 26), (12, 40)),
    "triton_kernels": ((0.5, 2), (3, 8)),
    "cuda_kernels": ((1, 4), (4, 12)),
    "ptx_kernels": ((4, 12), (8, 20)),
    "upkeep": ((0.25, 1), (0.5, 1.5)),
}
"""By field of `Effort`: between CUDA and ROCm, which share a programming model, and for any other move."""


def platform_of(situation: Situation) -> Platform | None:
    chip = situation.accelerator
    return _BY_MAKER.get(chip.vendor.lower()) if chip else None


@dataclass(frozen=True)
class Task:
    kind: str
    count: Expr
    weeks_each: Expr
    low_each: float
    high_each: float


@dataclass(frozen=True)
class Move:
    situation: Situation
    software: Software
    to: Platform

    @classmethod
    def of(cls, situation: Situation) -> "Move | None":
        """None when the software or the offer's platform is not known, or the provider runs the model."""
        software, to = situation.workload.software, platform_of(situation)
        return cls(situation, software, to) if software and to and situation.offer.kind != "api" else None

    @property
    def needed(self) -> bool:
        return self.to != self.software.platform

    @cached_property
    def inputs(self) -> Inputs:
        return self.situation.of_workload.within(self.software, "software")

    @cached_property
    def rated(self) -> tuple[Rated, ...]:
        return rate(self.software.dependencies, self.situation.case.facts.software.libraries, self.to)

    @cached_property
    def tasks(self) -> list[Task]:
        """An optional package with no route is left behind, so it takes no work."""
        found = Counter[str](each.status for each in self.rated if each.required or each.status != "no_route")
        found["setup"] = 1
        tasks = []
        for kind in _RANGES:
            if kind in KERNELS and getattr(self.software, kind):
                count = self.inputs(kind, held=True)
            elif found[kind]:
                key, label = f"{self.to}.{kind}", say("Count: {0}", Effort.about(kind).label)
                source = say("The package list, rated by the catalog")
                count = self.inputs.found(key, label, found[kind], "", source, "estimated", held=True)
            else:
                continue
            tasks.append(Task(kind, count, *self.effort(kind)))
        return tasks

    @cached_property
    def weeks(self) -> Expr:
        work = added(task.count * task.weeks_each for task in self.tasks)
        return step(say("Work to port the software"), work, say("engineer-weeks"), SOURCE)

    def effort(self, kind: str) -> tuple[Expr, float, float]:
        """With its lowest and highest likely value. An assumed one is the middle of its range."""
        about, path = Effort.about(kind), f"efforts.{self.to}"
        label = say("{0} ({1})", about.label, PLATFORMS[self.to])
        own = next((effort for effort in self.software.efforts if effort.platform == self.to), None)
        if own and (value := getattr(own, kind)) is not None:
            stated = own.inputs.get(kind)
            ends = (stated.low, stated.high) if stated and stated.low is not None else (value, value)
            return self.inputs.within(own, path)(kind, label), ends[0] or 0, ends[1] or 0
        low, high = _RANGES[kind][{self.software.platform, self.to} != {"cuda", "rocm"}]
        key, middle = f"{path}.{kind}", (low + high) / 2
        assumed = self.inputs.found(key, label, middle, about.unit, _ASSUMED, "assumed", between=(low, high))
        return assumed, low, high

    def is_quoted(self, *, recurring: bool) -> bool:
        """Whether a migration line prices the port itself or, recurring, its upkeep. A credit does not."""
        return any(
            line.category == "migration" and line.is_charge and (line.every != "once") == recurring
            for line in self.situation.offer.lines
        )


_LONGEST_WEEKS = 5_200
"""Past any horizon, and short of the calendar's last year."""


def porting_time(situation: Situation) -> list[Leg]:
    move = Move.of(situation)
    if move and not move.needed:
        return [_leg(0, say("The software already runs on this platform"), "estimated")]
    if situation.offer.porting_weeks is not None:
        return [_leg(situation.offer.porting_weeks, situation.of_offer.source, "quoted")]
    if move is None:
        return []
    weeks, team = float(move.weeks), move.software.engineers
    source = say("{0} engineer-weeks, shared by a team of {1}", number(weeks), number(team))
    return [_leg(weeks / team, source, move.weeks.grade or "assumed")]


def _leg(weeks: float, source: str, grade: Grade) -> Leg:
    days = whole_days(min(weeks, _LONGEST_WEEKS))
    return Leg(label=WAITS["porting"], days=days, source=source, grade=grade)
