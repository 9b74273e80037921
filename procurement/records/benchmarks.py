"""Benchmark files of an RFP."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from core import audit, files
from core.models import StoredFile, User
from formats.inference.benchmark import InferenceBenchmark
from formats.reading import read_file
from procurement.models import Benchmark, Rfp
from procurement.records.editing import as_editor, consistent
from tco import case
from tco.problems import BadInput
from tco.spelling import storable
from tco.words import say, spelled


@dataclass(frozen=True)
class Origin:
    file: StoredFile | None
    """The copy without prompts, replies and keys."""
    format: str
    warnings: Sequence[str]


def read_benchmark(name: str, content: bytes) -> InferenceBenchmark:
    reading = read_file(name, content)
    if not isinstance(reading, InferenceBenchmark):
        raise BadInput(name, say("Reads as {0}, not as an inference benchmark.", spelled(reading.kind)))
    return reading


def write_benchmark(
    actor: User, rfp: Rfp, name: str, record: case.Benchmark, origin: Origin | InferenceBenchmark | None
) -> Benchmark:
    """For a service that has already checked the actor."""
    row = Benchmark(rfp=rfp, name=name, sha256=record.sha256, uploaded_by=actor)
    row.text, row.run_count = json.dumps(record.dump()), len(record.runs)
    if origin:
        row.file = origin.file if isinstance(origin, Origin) else files.store(str(row), origin.kept)
        row.format, row.warnings = origin.format[:100], list(map(storable, origin.warnings))
    row.save()
    audit.record(
        actor, "benchmark.added", rfp.scope, row, after={"sha256": row.sha256, "runs": row.run_count}
    )
    return row


def remove_benchmark(actor: User, benchmark: Benchmark) -> None:
    """Refused while an offer cites it."""
    rfp = benchmark.rfp
    with as_editor(actor, rfp), consistent(rfp, "benchmarks", benchmark.name):
        rfp.benchmarks.filter(pk=benchmark.pk).delete()
        rfp.sent_files.filter(file=benchmark.name).delete()
        audit.record(actor, "benchmark.removed", rfp.scope, benchmark, before={"sha256": benchmark.sha256})


def free_name(rfp: Rfp, name: str) -> str:
    """Tools write the same file name for every run, so a second file of one name gets a number."""
    path = PurePosixPath(" ".join(name.split()))
    taken = {str(benchmark) for benchmark in rfp.benchmarks.only("name", "rfp")}
    names = (path.name, *(f"{path.stem} ({n}){path.suffix}" for n in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
