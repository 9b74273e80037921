"""What every inference benchmark reads as."""

import io
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any, ClassVar, Self

from formats.base import Reading, abridged
from formats.fields import Fields, kept_json
from formats.inference.repeats import without_other_exports
from formats.source import Source
from tco.numbers import counted, fixed, number
from tco.problems import BadInput
from tco.runs import METRICS, Run
from tco.words import capitalised, say


class _Unstated:
    def __init__(self) -> None:
        for name, about in Run.model_fields.items():
            setattr(self, name, about.get_default(call_default_factory=True))


UNSTATED = vars(_Unstated())
"""A run's defaults. Copies of an instance's dictionary share its keys, and take a third of the memory."""
ReadRun = Callable[[Fields, list[str], str, str], Run]
"""Takes the row, a list to add its doubts to, the file and the place in it."""

_COLUMNS = {
    "model": "Model",
    "hardware": "Hardware",
    "accelerator_count": "Accelerators",
    "concurrency": "Concurrency",
    "request_rate_per_s": "Requests/s",
    "output_tokens_per_s": "Output tokens/s",
    "ttft_p99_ms": "TTFT p99 ms",
    "tpot_p99_ms": "TPOT p99 ms",
    "failed": "Failed",
}


@dataclass(frozen=True, kw_only=True)
class InferenceBenchmark(Reading):
    kind: ClassVar[str] = "inference_benchmark"
    runs: tuple[Run, ...]
    keep: Callable[[], bytes] = field(repr=False, compare=False)
    """Makes `kept`. Writing a large file out costs more than reading it, so it waits until it is wanted."""

    described: Mapping[str, Any] = field(default_factory=dict)
    """What a file without runs says, such as an MLPerf system's accelerators."""

    @cached_property
    def kept(self) -> bytes:
        """A copy without prompts, replies and keys. Under the same name it reads to the same runs."""
        return self.keep()

    def facts(self) -> dict[str, Any]:
        return {"runs": [_run_facts(run) for run in self.runs], **self.described}

    def lines(self) -> list[str]:
        runs = self.facts()["runs"]
        if not runs:
            return ["0 runs", *(f"{key.replace('_', ' ')}: {value}" for key, value in self.described.items())]
        table = [list(_COLUMNS.values()), *([_cell(run[key]) for key in _COLUMNS] for run in runs)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        notes = ["", *("" if run["usable"] else f"  unusable: {run['unusable_reason']}" for run in runs)]
        return [
            f"{counted(len(runs), 'run')}, {sum(run['usable'] for run in runs)} usable",
            *(_aligned(cells, widths) + note for cells, note in zip(table, notes, strict=True)),
        ]

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        runs, merged = without_other_exports({name: (p.format, p.runs) for name, p in parts.items()})
        formats = sorted({part.format for part in parts.values() if part.runs or not runs})
        contributing = {run.file for run in runs}
        warning = say("Counted once, with the summary of the same run: {0}.", abridged(merged))
        return cls(
            absorbed=frozenset(parts.keys() - contributing if runs else ()),
            format="+".join(formats) if len(formats) <= 3 else "mixed",
            runs=tuple(runs),
            warnings=(warning,) if merged else (),
            keep=lambda: _zipped({name: part.kept for name, part in parts.items()}),
        )


def benchmark_of(
    format: str, doubted_runs: Sequence[tuple[Run, list[str]]], keep: Callable[[], bytes], *warnings: str
) -> InferenceBenchmark:
    """From each run with the doubts about it."""
    doubts = _grouped((doubt, run) for run, doubts in doubted_runs for doubt in doubts)
    return benchmark_from(format, [run for run, _ in doubted_runs], keep, *doubts, *warnings)


def benchmark_from(
    format: str, runs: list[Run], keep: Callable[[], bytes], *warnings: str
) -> InferenceBenchmark:
    reasons = ((reason, run) for run in runs if (reason := run.unusable()))
    unusable = _grouped(reasons, say("The run is unusable: {0}.").format)
    return InferenceBenchmark(format=format, runs=tuple(runs), warnings=(*unusable, *warnings), keep=keep)


def checked_runs(rows: Iterable[dict[str, Any]], stated: Iterable[str]) -> list[Run]:
    """Runs from values that the reader has checked against `Run`'s limits, and that start from `UNSTATED`.

    Validating each again, or pydantic's `model_construct`, costs more than parsing its row.
    """
    Run.model_rebuild()  # otherwise left to the first validation
    fields = list(rows)
    runs = list(map(object.__new__, repeat(Run, len(fields))))
    for name, values in (
        ("__dict__", fields),
        ("__pydantic_fields_set__", repeat(set(stated))),
        ("__pydantic_extra__", repeat(None)),
        ("__pydantic_private__", repeat(None)),
    ):
        deque(map(object.__setattr__, runs, repeat(name), values), 0)
    return runs


def run_per_json_row(
    source: Source, format: str, read_run: ReadRun, is_run: Callable[[dict[str, Any]], bool], refusal: str
) -> InferenceBenchmark:
    rows, runs = [], []
    for place, data in source.json_rows:
        rows.append(row := Fields(source.at(place), data))
        if not is_run(data):
            raise BadInput(row.place, refusal)
        doubts: list[str] = []
        runs.append((read_run(row, doubts, source.name, place), doubts))
    return benchmark_of(format, runs, lambda: kept_json(source.json_lines, rows))


def about_runs(runs: Sequence[Run], message: str) -> list[str]:
    """One warning for all the runs that share it, or none when there are none."""
    places = [run.place for run in runs if run.place]
    if not places:
        return [message] if runs else []
    return [say("{0}: {1}", capitalised(abridged(places, 5, "; ")), message)]


def _grouped(
    causes: Iterable[tuple[str, Run]], worded: Callable[[str], str] = lambda cause: cause
) -> list[str]:
    alike: dict[str, list[Run]] = {}
    for cause, run in causes:
        alike.setdefault(cause, []).append(run)
    return [warning for cause, runs in alike.items() for warning in about_runs(runs, worded(cause))]


def _run_facts(run: Run) -> dict[str, Any]:
    reason = run.unusable()
    facts = run.model_dump(mode="json", exclude={"requests", "invalid", *METRICS})
    for metric in METRICS:
        name, in_ms = metric.removesuffix("_ms"), getattr(run, metric)
        facts |= {f"{name}_median_ms": in_ms.get(50), f"{name}_p99_ms": in_ms.get(99)}
    return facts | {
        "per_request_data": run.requests is not None,
        "usable": reason is None,
        "unusable_reason": reason,
    }


def _cell(value: object) -> str:
    if isinstance(value, float):
        return fixed(value, 1) if value >= 1 else number(value, 2)
    return "-" if value is None else str(value)


def _aligned(cells: list[str], widths: list[int]) -> str:
    names = [cell.ljust(width) for cell, width in zip(cells[:2], widths[:2], strict=True)]
    figures = [cell.rjust(width) for cell, width in zip(cells[2:], widths[2:], strict=True)]
    return "  ".join(names + figures)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A ZipInfo carries no clock time, so the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
