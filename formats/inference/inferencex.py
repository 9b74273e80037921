"""InferenceMAX and InferenceX rows. Their latencies are seconds, and their rates are per GPU."""

import re
from typing import Any

from formats.base import Reader
from formats.fields import Fields, kept_json
from formats.inference.benchmark import InferenceBenchmark, about_runs, unusable_warnings
from formats.inference.hardware import hardware_name
from formats.inference.inferencex_fleet import Fleet, read_fleet
from formats.inference.latencies import stated_percentiles
from formats.source import Source
from tco.problems import BadInput
from tco.runs import Run

_ROW_SIGNS = ("tput_per_gpu", "output_tput_per_gpu", "metrics", "scenario_type", "framework")
_LENGTHS_IN_NAME = re.compile(r"(?<![a-z0-9])\d+k\d+k(?![a-z0-9])", re.IGNORECASE)
_OFF = {"", "none", "off", "false"}


def _is_row(row: dict[str, Any]) -> bool:
    return "conc" in row and ("hw" in row or "hardware" in row) and not row.keys().isdisjoint(_ROW_SIGNS)


def read(source: Source) -> InferenceBenchmark:
    rows = [Fields(source.at(place), data) for place, data in source.json_rows]
    runs = [_run(row, source.name, place) for row, (place, _) in zip(rows, source.json_rows, strict=True)]
    return InferenceBenchmark(
        format="inferencex",
        runs=tuple(runs),
        warnings=(*unusable_warnings(runs), *_doubts(runs)),
        keep=lambda: kept_json(source.json_lines, rows),
    )


def _run(row: Fields, file: str, place: str) -> Run:
    if not _is_row(row.data):
        raise BadInput(
            row.place, "Is not an InferenceX row: it needs hw (or hardware), conc and its results."
        )
    metrics = row.child("metrics") if "metrics" in row else row
    metrics.number("tput_per_gpu")  # input plus output: checked and kept, never used as a rate
    fleet = read_fleet(row, metrics)
    completed, failed = _counts(metrics)
    row.text("run_url")  # kept, as the evidence of where the row was measured
    return Run(
        file=file,
        place=place,
        tool="inferencex",
        date=row.date("date"),
        model=row.text("model"),
        hardware=hardware_name(row.text("hw" if "hw" in row.data else "hardware") or ""),
        engine=(row.text("framework") or "").lower() or None,
        engine_version=row.text("image"),
        precision=(row.text("precision") or "").lower() or None,
        layout=_layout(row, fleet, file),
        accelerator_count=fleet.paid,
        input_tokens=row.number("isl") or None,
        output_tokens=row.number("osl") or None,
        concurrency=row.count("conc"),
        output_tokens_per_s=_output_rate(metrics, fleet),
        completed=completed,
        failed=failed,
        ttft_ms=_latency_ms(metrics, "ttft"),
        tpot_ms=_latency_ms(metrics, "tpot"),
        e2e_ms=_latency_ms(metrics, "e2el"),
    )


def _counts(metrics: Fields) -> tuple[int | None, int | None]:
    sent, completed = metrics.count("num_requests_total"), metrics.count("num_requests_successful")
    # Where errors are counted apart, the total also holds the warm-up requests.
    failed = metrics.child("request_accounting").count("records_error_dropped")
    if sent is None or completed is None or failed is not None:
        return completed, failed
    if completed > sent:
        raise metrics.refuse("num_requests_successful", f"Is more than the {sent} requests sent.")
    return completed, sent - completed


def _latency_ms(metrics: Fields, name: str) -> dict[float, float]:
    if "request_metrics" in metrics:
        return stated_percentiles(metrics.child("request_metrics").child("latency").child(name), "", 1000)
    return stated_percentiles(metrics, f"_{name}", 1000)


def _output_rate(metrics: Fields, fleet: Fleet) -> float | None:
    if "request_metrics" in metrics:
        return (
            metrics.child("request_metrics").child("throughput").child("output").number("tokens_per_second")
        )
    whole, per_gpu = metrics.number("output_tput_tps"), metrics.number("output_tput_per_gpu")
    if whole is not None or per_gpu is None or fleet.decoding is None:
        return whole
    return per_gpu * fleet.decoding


def _layout(row: Fields, fleet: Fleet, file: str) -> str | None:
    parts = [fleet.description, row.text("scenario_type")]
    if speculation := _setting(row, "spec_decoding", "spec_method") or (row.flag("mtp") and "mtp"):
        parts.append(f"{speculation} speculation")
    if offloading := _setting(row, "offloading", "kv_offloading", "offload_mode"):
        parts.append(f"offloading {offloading}")
    # The 1k1k and 8k1k files of one model have the same rows, which must not pass for repeats of each other.
    if "isl" not in row and (lengths := _LENGTHS_IN_NAME.search(file.rpartition("/")[2])):
        parts.append(f"{lengths[0].lower()} by file name")
    return ", ".join(filter(None, parts)) or None


def _setting(row: Fields, *spellings: str) -> str | None:
    values = [(row.text(key) or "").lower() for key in spellings]
    return next((value for value in values if value not in _OFF), None)


def _doubts(runs: list[Run]) -> list[str]:
    doubts = about_runs(
        [run for run in runs if _rate_is_implausible(run)],
        "The output rate is far from concurrency × output length ÷ latency. Check it before relying on it.",
    )
    doubts += about_runs([run for run in runs if not run.accelerator_count], "The GPU count is not stated.")
    if any(run.input_tokens is None for run in runs):
        doubts.append("Rows state no fixed input and output lengths. Check that they suit the workload.")
    dates: dict[tuple[object, ...], set[object]] = {}
    for run in runs:
        sweep = (run.model, run.hardware, run.engine, run.precision, run.layout, run.input_tokens)
        dates.setdefault((*sweep, run.output_tokens, run.concurrency), set()).add(
            (run.date, run.engine_version)
        )
    if any(len(versions) > 1 for versions in dates.values()):
        doubts.append("Some loads were measured on several dates or engine versions, and count as repeats.")
    return doubts


def _rate_is_implausible(run: Run) -> bool:
    """Little's law. Ramp-up and skewed latencies move a sound run by less than a factor of two."""
    latency_ms = run.e2e_ms.get(50)
    if not (latency_ms and run.concurrency and run.output_tokens and run.output_tokens_per_s):
        return False
    expected = run.concurrency * 0.9 * run.output_tokens * 1000 / latency_ms  # lengths are 80–100% of nominal
    return not expected / 2 <= run.output_tokens_per_s <= expected * 2


READER = Reader("InferenceMAX and InferenceX JSON", lambda source: source.has_json_row(_is_row), read)
