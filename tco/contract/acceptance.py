"""The delivered system against the vendor's own claims."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from tco.case import InferenceEvidence
from tco.case.inference import Benchmark, RunFacts
from tco.case.measurements import CollectiveTest, Soak
from tco.case.proof import Proof
from tco.contract.promise import Levers, Promise
from tco.contract.records import Outcome, Testing
from tco.contract.review import cost_of_promised_work
from tco.identity import other_accelerator
from tco.names import CostCategory, GateName
from tco.option import work_out
from tco.records import Record
from tco.runs import Run
from tco.situation import Situation
from tco.soak import drawn
from tco.split.awards import place_of
from tco.words import Said, joined, say, titled

_FILE = "delivered"
_LARGE_BYTES = 2**30


class Finding(Record):
    """What one test gave for one claim."""

    value: float | None = None
    problem: Said = ""
    failed: bool = False
    """Otherwise a problem means that the test was of other work, which proves nothing."""


class Measure(Record):
    key: str
    label: Said
    unit: Said
    claimed: float
    at_most: bool = False
    measured: float | None = None
    state: Literal["pass", "conditional", "fail", "unknown"] = "unknown"
    """Conditional is a shortfall."""
    note: Said = ""

    @property
    def ratio(self) -> float:
        if not self.measured:
            return 0
        return self.claimed / self.measured if self.at_most else self.measured / self.claimed


class Assessment(Record):
    measures: tuple[Measure, ...]
    tolerance: float
    outcome: Outcome | None
    """The best that may be signed. None while a claim is untested."""
    shortfall: float
    """In present cost, over the term."""


def _situation(promise: Promise, workload: str = "") -> Situation:
    return place_of(promise.case, promise.alone(workload or next(iter(promise.present_costs))))


def _collective(test: CollectiveTest) -> str:
    return f"fabric:{test.collective}:{test.ranks}:{test.hosts}"


def claims(promise: Promise) -> Iterator[Measure]:
    for name in promise.present_costs:
        option, kind = promise.alone(name), promise.case.workload(name).kind
        if speed := promise.speed(name):
            what = say("Time for one job") if kind == "batch" else say("Rate of one accelerator")
            unit, label = say("hours") if kind == "batch" else "tokens/s", say("{0}: {1}", name, what)
            yield Measure(key=f"speed:{name}", label=label, unit=unit, claimed=speed, at_most=kind == "batch")
        elif share := option.value("attainment"):
            label = say("{0}: {1}", name, say("Share of tokens in time"))
            yield Measure(key=f"in_time:{name}", label=label, unit="share", claimed=share)
        if (quality := option.value("quality_pass_rate") or 1) < 1:
            label = say("{0}: {1}", name, say("Quality pass rate"))
            yield Measure(key=f"quality:{name}", label=label, unit="share", claimed=quality)
    offer = promise.offer
    if fabric := offer.fabric:
        tests = {_collective(test): test for test in fabric.tests if not test.failed}
        for key, test in tests.items():
            if test.peak_busbw_gb_s:
                label = say("{0} on {1} ranks", titled(test.collective or ""), test.ranks or "?")
                yield Measure(key=key, label=label, unit="GB/s", claimed=test.peak_busbw_gb_s)
        for name, share in (("all_reduce", fabric.all_reduce_share), ("all_to_all", fabric.all_to_all_share)):
            if share and fabric.link_gbit_s and not any(test.collective == name for test in tests.values()):
                yield Measure(
                    key=f"fabric:{name}",
                    label=titled(name),
                    unit="GB/s",
                    claimed=share * fabric.link_gbit_s / 8,
                )
    if offer.kind == "purchase" and offer.system and (busy_kw := offer.system.busy_kw):
        yield Measure(
            key="power", label=say("Power drawn when busy"), unit="kW", claimed=busy_kw, at_most=True
        )


def from_runs(promise: Promise, workload: str, runs: Sequence[Run], stated: Testing) -> dict[str, Finding]:
    """The runs go through the evaluation that the bid's own went through."""
    situation, was = _situation(promise, workload), promise.alone(workload)
    facts = RunFacts.load({"hardware": stated.accelerator, "accelerator_count": stated.accelerator_count})
    evidence = InferenceEvidence(file=_FILE, tested_with=facts, grade="measured")
    offer = situation.offer.model_copy(update={"evidence": {workload: evidence}, "units": None})
    changes = {"benchmarks": {_FILE: Benchmark(runs=tuple(runs))}, "senders": (), "offers": (offer,)}
    option = work_out(replace(situation, case=situation.case.model_copy(update=changes), offer=offer))
    key = f"{'speed' if promise.speed(workload) else 'in_time'}:{workload}"
    problems = [aspect.message for aspect in option.comparability.open] if option.comparability else []
    agreed, tested = (each.deployment.precision if each.deployment else None for each in (was, option))
    if agreed and tested and agreed.casefold() != tested.casefold():
        problems.append(say("The test ran in {0}, and the award was for {1}.", tested, agreed))
    if problems:
        return {key: Finding(problem=joined(problems, " "))}
    value = option.value("output_tokens_per_s_per_accelerator" if promise.speed(workload) else "attainment")
    gate = option.gates[GateName.SERVICE_LEVEL]
    if value is None:
        reason = joined((check.reason for check in gate.findings if check.state != "pass"), " ")
        return {key: Finding(problem=reason, failed=gate.state == "fail")}
    return {key: Finding(value=value)}


def _other_system(promise: Promise, accelerator: str | None) -> Finding | None:
    system = _situation(promise).system
    other = other_accelerator(accelerator, system, promise.case.facts.accelerators)
    message = say(
        "The benchmark ran on {0}, and the offer is for {1}.", other or "", system.accelerator or ""
    )
    return Finding(problem=message) if other else None


def from_training(
    promise: Promise,
    workload: str,
    tokens_per_s: float | None,
    count: int | None,
    accelerator: str | None,
    benchmark: str | None,
) -> dict[str, Finding]:
    evidence = promise.offer.evidence.get(workload)
    claimed = getattr(getattr(evidence, "time_to_quality", None), "benchmark", None)
    size = getattr(evidence, "measured_on", None)
    found = _other_system(promise, accelerator)
    if found is None and claimed and benchmark and claimed != benchmark:
        found = Finding(problem=say("The benchmark ran {0}, and the workload is {1}.", benchmark, claimed))
    if found is None and not (tokens_per_s and count and count >= (size or 1)):
        found = Finding(problem=say("The test needs a speed, on at least {0} accelerators.", size or 1))
    return {f"speed:{workload}": found or Finding(value=(tokens_per_s or 0) / (count or 1))}


def from_collectives(promise: Promise, tests: Iterable[CollectiveTest]) -> dict[str, Finding]:
    """Of several tests of one claim, the worst counts."""
    found: dict[str, Finding] = {}
    for test in tests:
        values = {_collective(test): test.peak_busbw_gb_s}
        large = [point.busbw_gb_s for point in test.points if point.size_bytes == _LARGE_BYTES]
        if (test.hosts or 0) > 1:
            values[f"fabric:{test.collective}"] = min(large, default=None)
        for key, value in values.items():
            one = _other_system(promise, test.accelerator) or Finding(value=value)
            if test.failed:
                one = Finding(problem=say("It stopped early or gave wrong values."), failed=True)
            found[key] = min(one, found.get(key, one), key=lambda each: (not each.failed, each.value or 0))
    return found


def from_soak(promise: Promise, soak: Soak) -> dict[str, Finding]:
    if promise.offer.system is None:
        return {}
    blank: dict[str, object] = {"busy_kw": None, "inputs": {}}
    # With no rating to cut it to, a whole server's draw is reported as it was measured.
    system = _situation(promise).system.model_copy(
        update=blank | ({"max_kw": None} if soak.scope == "server" else {})
    )
    offer = promise.offer.model_copy(update={"proof": Proof(soak=soak), "system": system})
    draw = drawn(system, offer, promise.case.facts.accelerators)
    return {"power": Finding(value=draw.busy_kw, problem="" if draw.busy_kw else draw.reason)} if draw else {}


def assess(promise: Promise, findings: Mapping[str, Finding], tolerance: float) -> Assessment:
    measures = []
    for claim in claims(promise):
        found = findings.get(claim.key, Finding(problem=say("Not tested")))
        one = claim.model_copy(update={"measured": found.value, "note": found.problem})
        within = (
            one.claimed * (1 + tolerance) >= (found.value or 0)
            if one.at_most
            else one.ratio >= 1 - tolerance - 1e-12
        )
        state = (
            "fail" if found.failed else "unknown" if not found.value else "pass" if within else "conditional"
        )
        measures.append(one.model_copy(update={"state": state}))
    states = {each.state for each in measures}
    outcome: Outcome | None = "shortfall" if "conditional" in states else "accepted"
    outcome = "rejected" if "fail" in states else None if "unknown" in states else outcome
    short = [each for each in measures if each.state == "conditional"]
    return Assessment(
        measures=tuple(measures), tolerance=tolerance, outcome=outcome, shortfall=_priced(promise, short)
    )


def _priced(promise: Promise, short: Sequence[Measure]) -> float:
    """What the promised work now costs more, or the price of the capacity not delivered if that is higher."""

    def present(category: CostCategory) -> float:
        rows = ((order, order.option.categories.get(category)) for order in promise.orders)
        return sum(float(order.replay({})[figure.node]) for order, figure in rows if figure)

    levers: dict[str, dict[str, np.ndarray]] = {"speed": {}, "in_time": {}, "quality": {}}
    kept, extra = dict.fromkeys(promise.present_costs, 1.0), 0.0
    for each in short:
        lever, _, name = each.key.partition(":")
        if lever in levers:
            levers[lever][name] = np.array(each.ratio)
            kept[name] *= each.ratio
        elif lever == "power":
            extra += present(CostCategory.ENERGY) * (1 / each.ratio - 1)
    if fabric := [each.ratio for each in short if each.key.startswith("fabric")]:
        extra += (present(CostCategory.NETWORK) or present(CostCategory.HARDWARE)) * (1 - min(fabric))
    course = promise.course(
        Levers(speed=levers["speed"], in_time=levers["in_time"], quality=levers["quality"])
    )
    lost = sum(cost * (1 - kept[name]) for name, cost in promise.present_costs.items()) / (
        promise.present_cost or 1
    )
    dearer = cost_of_promised_work(promise, course) - promise.present_cost
    return round(max(dearer, present(CostCategory.HARDWARE) * lost) + extra, 2)
