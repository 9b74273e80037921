"""Benchmark files of an RFP."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import PurePosixPath

from core import audit, files
from core.models import User
from formats.inference import InferenceBenchmark
from formats.reading import read_file
from procurement import access
from procurement.editing import consistent, locked
from procurement.models import Benchmark, Rfp
from tco import case
from tco.problems import BadInput, Problem


def upload_benchmarks(
    actor: User, rfp: Rfp, uploads: Iterable[tuple[str, bytes]]
) -> list[tuple[Benchmark, bool]]:
    """Add files by name and content, all or none. Each comes back with whether it was new."""
    access.require(actor, rfp, *access.EDITORS)
    read, problems = [], list[Problem]()
    for name, content in uploads:
        try:
            read.append((name, hashlib.sha256(content).hexdigest(), read_benchmark(name, content)))
        except BadInput as error:
            problems += error.problems
    if problems or not read:
        raise BadInput.of(problems or [Problem("files", "Choose at least one file.")])
    added = []
    with locked(actor, rfp, *access.EDITORS):
        for name, sha256, reading in read:
            known = rfp.benchmarks.filter(sha256=sha256).first()
            record = case.Benchmark(sha256=sha256, runs=reading.runs)
            added.append((known or write_benchmark(actor, rfp, _free(rfp, name), record, reading), not known))
    return added


def read_benchmark(name: str, content: bytes) -> InferenceBenchmark:
    reading = read_file(name, content)
    if not isinstance(reading, InferenceBenchmark):
        raise BadInput(name, f"Reads as {reading.kind.replace('_', ' ')}, not as an inference benchmark.")
    return reading


def write_benchmark(
    actor: User, rfp: Rfp, name: str, record: case.Benchmark, reading: InferenceBenchmark | None
) -> Benchmark:
    """For a service that has already checked the actor."""
    row = Benchmark(rfp=rfp, name=name, sha256=record.sha256, uploaded_by=actor)
    row.text, row.run_count = json.dumps(record.dump()), len(record.runs)
    if reading:
        row.file = files.store(str(row), reading.kept)
        row.format, row.warnings = reading.format, [text.replace("\0", "?") for text in reading.warnings]
    row.save()
    audit.record(
        actor, "benchmark.added", rfp.scope, row, after={"sha256": row.sha256, "runs": row.run_count}
    )
    return row


def remove_benchmark(actor: User, benchmark: Benchmark) -> None:
    """Refused while an offer cites it."""
    rfp = benchmark.rfp
    with locked(actor, rfp, *access.EDITORS), consistent(rfp, "benchmarks", benchmark.name):
        rfp.benchmarks.filter(pk=benchmark.pk).delete()
        audit.record(actor, "benchmark.removed", rfp.scope, benchmark, before={"sha256": benchmark.sha256})


def _free(rfp: Rfp, name: str) -> str:
    """Tools write the same file name for every run, so a second file of one name gets a number."""
    path = PurePosixPath(" ".join(name.split()))
    taken = {str(benchmark) for benchmark in rfp.benchmarks.only("name", "rfp")}
    names = (path.name, *(f"{path.stem} ({n}){path.suffix}" for n in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
