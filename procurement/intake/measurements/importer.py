"""Model configs and traces go to a workload. Training runs, fabric tests and soak tests go to an offer."""

from typing import Any, cast

from core.models import User
from core.templatetags.wording import figure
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
from procurement.intake.measurements.shares import SHARES, with_shares
from procurement.intake.measurements.speeds import with_speeds
from procurement.models.imports import ImportItem
from procurement.records import offers, parts
from tco.case.measurements import CollectiveTest, TimeToQuality
from tco.numbers import exact, fixed, number, percent
from tco.problems import BadInput
from tco.records import Record
from tco.words import joined, say


def _facts(record: Record, *names: str) -> list[tuple[str, str]]:
    facts = []
    for name in names:
        if (value := getattr(record, name)) is not None:
            about = record.about(name)
            text = (
                exact(value) if isinstance(value, int) else value if isinstance(value, str) else figure(value)
            )
            facts.append((about.label, joined((text, about.unit), " ")))
    return facts


def _cells(record: dict[str, Any], *names: str) -> list[str]:
    values = map(record.get, names)
    return ["–" if v is None else figure(v) if isinstance(v, float) else str(v) for v in values]


class ModelImporter(MeasurementImporter):
    kind = ModelReading.kind
    noun = say("Model config")
    questions = questions.ForWorkload
    intro = say("The shape replaces any that the workload has, and is used in place of a built-in one.")
    workload_kinds = ("inference", "training")
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        if (shape := cast(ModelReading, found.reading).shape) is None:
            raise BadInput(
                found.name, say("States only the quantisation. Send it together with its config.json.")
            )
        names = ("total_params", "active_params", "layers", "max_context", "quantisation", "checkpoint_bytes")
        each_token = say("{0} bytes", fixed(shape.kv_bytes_per_token()))
        return Staged(
            summary=say("A model of {0} billion parameters.", fixed(shape.total_params / 1e9, 1)),
            data=shape.dump() | {"source": citation(found)},
            facts=[*_facts(shape, *names), (say("Memory for each token of context, at 16 bits"), each_token)],
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        workload = self.workload(item, answers["workload"])
        parts.update_part(actor, workload, workload.spec | {"shape": item.data}, typed=False)
        return Applied(say("The workload {0} now has this model shape.", workload), item.rfp)


class TraceImporter(MeasurementImporter):
    kind = TraceReading.kind
    noun = say("Request trace")
    questions = questions.TraceAnswers
    intro = say(
        "Memory is sized on the trace's lengths. A trace of a day or more also gives the daily profile."
    )
    workload_kinds = ("inference",)

    def stage(self, found: Found) -> Staged:
        reading = cast(TraceReading, found.reading)
        traffic = reading.traffic
        loads = {"seconds": reading.load_if(1), "milliseconds": reading.load_if(1e-3)}
        return Staged(
            summary=say("Requests: {0}.", number(traffic.requests)),
            data={"traffic": traffic.dump() | {"source": citation(found)}, "loads": loads},
            facts=[
                *_facts(traffic, "duration_s", "mean_requests_per_s", "peak_requests_per_s", "peak_to_mean"),
                *(
                    (traffic.about(name).label, percent(share))
                    for name in SHARES
                    if (share := getattr(traffic, name)) is not None
                ),
            ],
            columns=(
                "Tokens",
                say("Mean"),
                say("Median"),
                say("90th percentile"),
                say("99th percentile"),
                say("Longest"),
            ),
            rows=[
                [traffic.about(name).label, *(fixed(n) for n in getattr(traffic, name).dump().values())]
                for name in ("input_tokens", "output_tokens", "context_tokens")
            ],
            hints={"answered": [] if loads["seconds"] else ["time_unit"]},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        workload = self.workload(item, answers["workload"])
        traffic = item.data["traffic"] | item.data["loads"].get(answers.get("time_unit"), {})
        spec, profile = with_profile(workload.spec | {"traffic": traffic}, traffic)
        spec, shares = with_shares(spec, traffic)
        parts.update_part(actor, workload, spec, typed=False)
        return Applied(
            joined((say("The workload {0} now has this traffic.", workload), shares, profile), " "), item.rfp
        )


class TrainingImporter(MeasurementImporter):
    kind = TrainingReading.kind
    noun = say("Training runs")
    questions = questions.TrainingAnswers
    intro = say("The runs become the offer's evidence for one training workload.")
    workload_kinds = ("training",)
    joins_loose_files = True
    _ASKED = ("benchmark", "accelerator", "accelerator_count")

    def stage(self, found: Found) -> Staged:
        reading = cast(TrainingReading, found.reading)
        sets = [each.stated() | {"source": citation(found)} for each in reading.sets]
        speeds = any(each["tokens_per_s"] for each in sets)
        if not speeds and not any(each["minutes"] for each in sets):
            raise BadInput(
                found.name, say("No run reached its quality target, so there is nothing to import.")
            )
        shown = (*self._ASKED, "runs", "failed_runs", "minutes", "score_minutes", "tokens_per_s")
        answered = (
            stated_by_all(sets, *self._ASKED)
            + ["set"] * (len(sets) == 1)
            + ["use_speed", "training_precision"] * (not speeds)
        )
        return Staged(
            summary=say(
                "Runs: {0}. Failed: {1}.", len(reading.runs), sum(run.failed for run in reading.runs)
            ),
            data=sets,
            columns=(say("Set"), say("Benchmark"), say("Accelerator"), say("Accelerators"), say("Runs"),
                     say("Failed"), say("Time to quality, min"), say("MLPerf score, min"), "Tokens/s"),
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
            raise BadInput("use_speed", say("These runs give only a speed. Use it, or discard the file."))
        offers.set_evidence(actor, offer, workload, evidence, typed=False)
        return Applied(say("The runs are now the evidence of {0} for {1}.", offer, workload), offer)

    def _alike(self, item: ImportItem, answers: dict[str, Any]) -> list[dict[str, Any]]:
        """The sets that differ from the chosen one only in size, and so show how it scales."""
        chosen = item.data[answers.get("set", 1) - 1]
        same = ("benchmark", "accelerator", "precision", "division", "round", "submitter")
        return [each for each in item.data if all(each[name] == chosen[name] for name in same)]

    def _chosen(self, item: ImportItem, answers: dict[str, Any]) -> dict[str, Any]:
        sets = item.data
        number = answers.get("set", 1 if len(sets) == 1 else 0)
        if not 1 <= number <= len(sets):
            raise BadInput("set", say("Choose a set of runs, from 1 to {0}.", len(sets)))
        runs = filled(sets[number - 1], {"grade": "measured"} | answers, *self._ASKED, "grade")
        if not runs["minutes"] and not runs["tokens_per_s"]:
            raise BadInput("set", say("No run of this set reached its quality target."))
        if runs["accelerator_count"] is None:
            raise BadInput(
                "accelerator_count", say("Needed, since the files do not say how many accelerators ran.")
            )
        return runs


class CollectiveImporter(MeasurementImporter):
    kind = CollectiveReading.kind
    noun = say("Fabric tests")
    questions = questions.CollectiveAnswers
    intro = say("The tests are added to the offer's fabric. An answer applies to every test that lacks it.")
    _ASKED = ("collective", "ranks", "hosts")

    def stage(self, found: Found) -> Staged:
        tests = cast(CollectiveReading, found.reading).tests
        data = [test.dump() | {"source": citation(found)} for test in tests]
        return Staged(
            summary=say("Tests: {0}. Failed: {1}.", len(tests), sum(test.failed for test in tests)),
            data=data,
            columns=(
                say("Collective"),
                "Ranks",
                "Hosts",
                say("Accelerator"),
                say("Peak bus bandwidth, GB/s"),
                say("Outcome"),
            ),
            rows=[
                [*_cells(row, *self._ASKED, "accelerator"), figure(test.peak_busbw_gb_s), outcome]
                for test, row in zip(tests, data, strict=True)
                for outcome in [say("Failed") if test.failed else say("Completed")]
            ],
            hints={"answered": stated_by_all(data, *self._ASKED)},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        offer = self.own_offer(item, answers)
        answers = {"grade": "measured"} | answers
        tests = [CollectiveTest.load(filled(test, answers, *self._ASKED, "grade")) for test in item.data]
        for name in ("collective", "ranks"):
            if any(getattr(test, name) is None and not test.failed for test in tests):
                raise BadInput(
                    name, say("Needed to compare this test with others, and the output does not say.")
                )
        fabric = offer.spec.get("fabric", {})
        # Importing a file again corrects its answers, and does not count it twice.
        others = [test for test in fabric.get("tests", ()) if item.sha256 not in test.get("source", "")]
        fabric = fabric | {"tests": [*others, *(test.dump() for test in tests)]}
        offers.revise_offer(actor, offer, offer.spec | {"fabric": fabric})
        return Applied(say("The tests are added to the fabric of {0}.", offer), offer)


class SoakImporter(MeasurementImporter):
    kind = TelemetryReading.kind
    noun = say("Soak test")
    questions = questions.SoakAnswers
    intro = say("This replaces any soak test that the offer has. Send all the logs of one test together.")
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        reading = cast(TelemetryReading, found.reading)
        soak = reading.soak
        tested = ("hours", "scope", "devices", "accelerator")
        peaks = ("peak_power_w", "peak_memory_gib", "peak_temperature_c")
        return Staged(
            summary=say("Devices measured: {0}.", soak.devices),
            data=soak.dump() | {"source": citation(found)},
            facts=_facts(soak, *tested, "mean_power_w", *peaks, "mean_busy_percent"),
            hints={"answered": ["interval_s"]} if reading.timed else {"intervals": reading.intervals},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        offer = self.own_offer(item, answers)
        soak = item.data | {"grade": answers.get("grade", "measured")}
        if "intervals" in item.hints and (interval_s := answers.get("interval_s")):
            soak["hours"] = item.hints["intervals"] * interval_s / 3600
            soak["source"] = say(
                "{0}, with samples taken as {1} s apart", soak["source"], number(interval_s, 6)
            )
        proof = offer.spec.get("proof", {}) | {"soak": soak}
        offers.revise_offer(actor, offer, offer.spec | {"proof": proof})
        return Applied(say("This is now the soak test of {0}.", offer), offer)


IMPORTERS = [ModelImporter(), TraceImporter(), TrainingImporter(), CollectiveImporter(), SoakImporter()]
