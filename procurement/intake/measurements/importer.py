"""Model configs and traces go to a workload. Training runs, fabric tests and soak tests go to an offer."""

from typing import Any, cast

from core.models import User
from core.templatetags.figures import figure
from formats.finding import Found
from formats.measurements.collectives import CollectiveReading
from formats.measurements.model_config import ModelReading
from formats.measurements.soak import TelemetryReading
from formats.measurements.traces import TraceReading
from formats.measurements.training import TrainingReading
from procurement.intake.imports.base import Applied, Staged
from procurement.intake.measurements import questions
from procurement.intake.measurements.attaching import MeasurementImporter, citation, filled, stated_by_all
from procurement.intake.measurements.profile import with_profile
from procurement.intake.measurements.speeds import with_speeds
from procurement.models.imports import ImportItem
from procurement.records import offers, parts
from tco.case.measurements import CollectiveTest, TimeToQuality
from tco.problems import BadInput
from tco.records import Record


def _facts(record: Record, *names: str) -> list[tuple[str, str]]:
    facts = []
    for name in names:
        if (value := getattr(record, name)) is not None:
            about = record.about(name)
            text = (
                value if isinstance(value, str) else f"{value:,}" if isinstance(value, int) else figure(value)
            )
            facts.append((about.label, f"{text} {about.unit}".strip()))
    return facts


def _cells(record: dict[str, Any], *names: str) -> list[str]:
    values = map(record.get, names)
    return ["–" if v is None else figure(v) if isinstance(v, float) else str(v) for v in values]


class ModelImporter(MeasurementImporter):
    kind = ModelReading.kind
    noun = "Model config"
    questions = questions.ForWorkload
    intro = "The shape replaces any that the workload has, and is used in place of a built-in one."
    workload_kinds = ("inference", "training")
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        if (shape := cast(ModelReading, found.reading).shape) is None:
            raise BadInput(found.name, "States only the quantisation. Send it together with its config.json.")
        names = ("total_params", "active_params", "layers", "max_context", "quantisation", "checkpoint_bytes")
        return Staged(
            summary=f"A model of {shape.total_params / 1e9:,.1f} billion parameters.",
            data=shape.dump() | {"source": citation(found)},
            facts=[
                *_facts(shape, *names),
                ("Memory for each token of context, at 16 bits", f"{shape.kv_bytes_per_token():,.0f} bytes"),
            ],
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        workload = self.workload(item, answers["workload"])
        parts.update_part(actor, workload, workload.spec | {"shape": item.data}, typed=False)
        return Applied(f"The workload {workload} now has this model shape.", item.rfp.get_absolute_url())


class TraceImporter(MeasurementImporter):
    kind = TraceReading.kind
    noun = "Request trace"
    questions = questions.TraceAnswers
    intro = "Memory is sized on the trace's lengths. A trace of a day or more also gives the daily profile."
    workload_kinds = ("inference",)

    def stage(self, found: Found) -> Staged:
        reading = cast(TraceReading, found.reading)
        traffic = reading.traffic
        loads = {"seconds": reading.load_if(1), "milliseconds": reading.load_if(1e-3)}
        return Staged(
            summary=f"Requests: {traffic.requests:,}.",
            data={"traffic": traffic.dump() | {"source": citation(found)}, "loads": loads},
            facts=_facts(traffic, "duration_s", "mean_requests_per_s", "peak_requests_per_s", "peak_to_mean"),
            columns=("Tokens", "Mean", "Median", "90th percentile", "99th percentile", "Longest"),
            rows=[
                [traffic.about(name).label, *(f"{n:,.0f}" for n in getattr(traffic, name).dump().values())]
                for name in ("input_tokens", "output_tokens", "context_tokens")
            ],
            hints={"answered": [] if loads["seconds"] else ["time_unit"]},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        workload = self.workload(item, answers["workload"])
        traffic = item.data["traffic"] | item.data["loads"].get(answers.get("time_unit"), {})
        spec, profile = with_profile(workload.spec | {"traffic": traffic}, traffic)
        parts.update_part(actor, workload, spec, typed=False)
        done = f"The workload {workload} now has this traffic."
        return Applied(f"{done} {profile}", item.rfp.get_absolute_url())


class TrainingImporter(MeasurementImporter):
    kind = TrainingReading.kind
    noun = "Training runs"
    questions = questions.TrainingAnswers
    intro = "The runs become the offer's evidence for one training workload."
    workload_kinds = ("training",)
    joins_loose_files = True
    _ASKED = ("benchmark", "accelerator", "accelerator_count")

    def stage(self, found: Found) -> Staged:
        reading = cast(TrainingReading, found.reading)
        sets = [each.stated() | {"source": citation(found)} for each in reading.sets]
        speeds = any(each["tokens_per_s"] for each in sets)
        if not speeds and not any(each["minutes"] for each in sets):
            raise BadInput(found.name, "No run reached its quality target, so there is nothing to import.")
        shown = (*self._ASKED, "runs", "failed_runs", "minutes", "score_minutes", "tokens_per_s")
        answered = (
            stated_by_all(sets, *self._ASKED)
            + ["set"] * (len(sets) == 1)
            + ["use_speed", "training_precision"] * (not speeds)
        )
        return Staged(
            summary=f"Runs: {len(reading.runs)}. Failed: {sum(run.failed for run in reading.runs)}.",
            data=sets,
            columns=("Set", "Benchmark", "Accelerator", "Accelerators", "Runs", "Failed",
                     "Time to quality, min", "MLPerf score, min", "Tokens/s"),
            rows=[[str(number), *_cells(each, *shown)] for number, each in enumerate(sets, 1)],
            hints={"answered": answered},
        )  # fmt: skip

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        offer, workload = self.own_offer(item, answers), self.workload(item, answers["workload"])
        runs = self._chosen(item, answers)
        evidence = dict(offer.spec.get("evidence", {}).get(workload.key, {}))
        if runs["minutes"]:
            evidence["time_to_quality"] = TimeToQuality.load(runs).dump()
        if answers.get("use_speed"):
            evidence = with_speeds(evidence, runs, self._alike(item, answers), answers)
        elif not runs["minutes"]:
            raise BadInput("use_speed", "These runs give only a speed. Use it, or discard the file.")
        offers.set_evidence(actor, offer, workload, evidence, typed=False)
        return Applied(f"The runs are now the evidence of {offer} for {workload}.", offer.get_absolute_url())

    def _alike(self, item: ImportItem, answers: dict[str, Any]) -> list[dict[str, Any]]:
        """The sets that differ from the chosen one only in size, and so show how it scales."""
        chosen = item.data[answers.get("set", 1) - 1]
        same = ("benchmark", "accelerator", "precision", "division", "round", "submitter")
        return [each for each in item.data if all(each[name] == chosen[name] for name in same)]

    def _chosen(self, item: ImportItem, answers: dict[str, Any]) -> dict[str, Any]:
        sets = item.data
        number = answers.get("set", 1 if len(sets) == 1 else 0)
        if not 1 <= number <= len(sets):
            raise BadInput("set", f"Choose a set of runs, from 1 to {len(sets)}.")
        runs = filled(sets[number - 1], {"grade": "measured"} | answers, *self._ASKED, "grade")
        if not runs["minutes"] and not runs["tokens_per_s"]:
            raise BadInput("set", "No run of this set reached its quality target.")
        if runs["accelerator_count"] is None:
            raise BadInput(
                "accelerator_count", "Needed, since the files do not say how many accelerators ran."
            )
        return runs


class CollectiveImporter(MeasurementImporter):
    kind = CollectiveReading.kind
    noun = "Fabric tests"
    questions = questions.CollectiveAnswers
    intro = "The tests are added to the offer's fabric. An answer applies to every test that lacks it."
    _ASKED = ("collective", "ranks", "hosts")

    def stage(self, found: Found) -> Staged:
        tests = cast(CollectiveReading, found.reading).tests
        data = [test.dump() | {"source": citation(found)} for test in tests]
        return Staged(
            summary=f"Tests: {len(tests)}. Failed: {sum(test.failed for test in tests)}.",
            data=data,
            columns=("Collective", "Ranks", "Hosts", "Accelerator", "Peak bus bandwidth, GB/s", "Outcome"),
            rows=[
                [*_cells(row, *self._ASKED, "accelerator"), figure(test.peak_busbw_gb_s), outcome]
                for test, row in zip(tests, data, strict=True)
                for outcome in ["Failed" if test.failed else "Completed"]
            ],
            hints={"answered": stated_by_all(data, *self._ASKED)},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        offer = self.own_offer(item, answers)
        answers = {"grade": "measured"} | answers
        tests = [CollectiveTest.load(filled(test, answers, *self._ASKED, "grade")) for test in item.data]
        for name in ("collective", "ranks"):
            if any(getattr(test, name) is None and not test.failed for test in tests):
                raise BadInput(name, "Needed to compare this test with others, and the output does not say.")
        fabric = offer.spec.get("fabric", {})
        # Importing a file again corrects its answers, and does not count it twice.
        others = [test for test in fabric.get("tests", ()) if item.sha256 not in test.get("source", "")]
        fabric = fabric | {"tests": [*others, *(test.dump() for test in tests)]}
        offers.revise_offer(actor, offer, offer.spec | {"fabric": fabric})
        return Applied(f"The tests are added to the fabric of {offer}.", offer.get_absolute_url())


class SoakImporter(MeasurementImporter):
    kind = TelemetryReading.kind
    noun = "Soak test"
    questions = questions.ForOffer
    intro = "This replaces any soak test that the offer has. Send all the logs of one test together."
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        soak = cast(TelemetryReading, found.reading).soak
        names = (
            "hours",
            "scope",
            "devices",
            "accelerator",
            "mean_power_w",
            "peak_power_w",
            "peak_memory_gib",
        )
        return Staged(
            summary=f"Devices measured: {soak.devices}.",
            data=soak.dump() | {"source": citation(found)},
            facts=_facts(soak, *names, "peak_temperature_c", "mean_busy_percent"),
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        offer = self.own_offer(item, answers)
        soak = item.data | {"grade": answers.get("grade", "measured")}
        offers.revise_offer(
            actor, offer, offer.spec | {"proof": offer.spec.get("proof", {}) | {"soak": soak}}
        )
        return Applied(f"This is now the soak test of {offer}.", offer.get_absolute_url())


IMPORTERS = [ModelImporter(), TraceImporter(), TrainingImporter(), CollectiveImporter(), SoakImporter()]
