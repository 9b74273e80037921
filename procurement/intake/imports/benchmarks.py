"""Inference benchmarks."""

import posixpath
from dataclasses import replace
from typing import Any, cast

from catalog import current
from core.forms.schema import Layout
from core.models import User
from core.templatetags.wording import figure
from formats.finding import Found
from formats.inference.benchmark import InferenceBenchmark
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.intake.receipts.accounting import bidders_of
from procurement.models.imports import ImportItem
from procurement.records import benchmarks
from procurement.records.senders import Whose, note_senders, vendor_names
from tco import case
from tco.runs import Run
from tco.words import joined, say

_ASKED = ("model", "hardware", "engine", "precision", "accelerator_count", "input_tokens", "output_tokens")
_COLUMNS = (
    say("Model"),
    say("Accelerator"),
    say("Accelerators"),
    say("Concurrency"),
    say("Output tokens/s"),
    say("First token, p99 ms"),
    say("Per token, p99 ms"),
    say("Unusable because"),
)
_ONE_ANSWER = say(
    "Your answers apply to all these subfolders. If they hold different systems, discard this, "
    "tick the box that says so on the Import page, and send the files again."
)
_ONE_SWEEP = say(
    "These files are taken as one system's. If they are not, discard this and send each system's files apart."
)


# pydantic lists the last base's fields first.
class BenchmarkAnswers(case.RunFacts, Whose):
    pass


class BenchmarkImporter(Importer):
    kind = InferenceBenchmark.kind
    noun = say("Inference benchmark")
    questions = BenchmarkAnswers
    intro = say(
        "Fill in what the file does not state, if you know it. What it does state is never overwritten."
    )

    def stage(self, found: Found) -> Staged:
        reading = cast(InferenceBenchmark, found.reading)
        runs = reading.runs
        usable = sum(run.unusable() is None for run in runs)
        unstated = [name for name in _ASKED if any(getattr(run, name) is None for run in runs)]
        folders = sorted({posixpath.dirname(path) or "." for path in found.hashes})
        may_differ = len(folders) > 1 and {"hardware", "accelerator_count"} & set(unstated)
        facts = [(say("Subfolders"), joined(folders[:30])), (say("Check"), _ONE_ANSWER)] if may_differ else []
        if folders == ["."] and len(found.hashes) > 1:
            facts = [(say("Check"), _ONE_SWEEP)]
        return Staged(
            facts=facts,
            summary=say("Runs: {0}. Usable: {1}.", len(runs), usable),
            data=case.Benchmark(sha256=found.sha256, runs=runs).dump(),
            kept=reading.kept,
            columns=_COLUMNS,
            rows=[_row(run) for run in runs],
            hints={"unstated": unstated},
        )

    def check_typed(self, item: ImportItem, answers: dict[str, Any]) -> None:
        if not bidders_of(item):
            BenchmarkAnswers.load(answers).required()

    def layout(self, item: ImportItem) -> Layout:
        known = [name for name in case.RunFacts.model_fields if name not in item.hints["unstated"]]
        chips = [(chip.id, chip.name) for chip in current.accelerators()]
        return replace(
            super().layout(item),
            without=[*known, *(Whose.model_fields if bidders_of(item) else ())],
            suggestions={"hardware": chips, "sent_by": vendor_names(item.rfp)},
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        said = BenchmarkAnswers.load(answers)
        vendors = bidders_of(item) or said.vendors
        if known := item.rfp.benchmarks.filter(sha256=item.sha256).first():
            note_senders(item.rfp, known.name, vendors)
            message = say("This file is here already, as {0}. To change its answers, remove it first.", known)
            return Applied(message, known)
        stated = said.model_dump(exclude_none=True, exclude=set(Whose.model_fields))
        if "hardware" in stated:
            stated["hardware"] = stated["hardware"].lower()
        typed = say("{0}: {1} typed {2} for the runs that do not state it.")
        notes = [
            typed.format(case.RunFacts.about(name).label, actor, value)
            for name, value in stated.items()
            if any(run.get(name) is None for run in item.data["runs"])
        ]
        runs = [stated | {k: v for k, v in run.items() if v is not None} for run in item.data["runs"]]
        record = case.Benchmark.load(item.data | {"runs": runs})
        name = benchmarks.free_name(item.rfp, item.name)
        origin = benchmarks.Origin(item.file, item.format, [*notes, *item.warnings])
        row = benchmarks.write_benchmark(actor, item.rfp, name, record, origin)
        note_senders(item.rfp, name, vendors)
        return Applied(say("{0} is added. Next, attach it to an offer as evidence.", row), row)


def _row(run: Run) -> list[str]:
    figures = (run.output_tokens_per_s, run.ttft_ms.get(99), run.tpot_ms.get(99))
    facts = (run.model, run.hardware, run.accelerator_count, run.concurrency)
    return [*(str(fact or "–") for fact in facts), *map(figure, figures), run.unusable() or ""]
