"""InferenceMAX and InferenceX rows. Their latencies are seconds, and their rates are per GPU."""

import marshal
import re
from collections.abc import Callable
from operator import attrgetter, itemgetter
from typing import Any

from formats.fields import LARGEST, Fields, kept_json
from formats.inference.benchmark import UNSTATED, InferenceBenchmark, about_runs, benchmark_from, checked_runs
from formats.inference.hardware import hardware_name
from formats.inference.inferencex_fleet import Fleet, read_fleet
from formats.inference.latencies import METRICS, percentile_keys, stated_percentiles
from formats.source import Source
from tco.problems import BadInput
from tco.runs import Run
from tco.words import joined, say

_ROW_SIGNS = ("tput_per_gpu", "output_tput_per_gpu", "metrics", "scenario_type", "framework")
_LENGTHS_IN_NAME = re.compile(r"(?<![a-z0-9])\d+k\d+k(?![a-z0-9])", re.IGNORECASE)
_OFF = {"", "none", "off", "false"}
_SUBJECT_KEYS = {"model", "hw", "hardware", "framework", "image", "precision", "isl", "osl"}
_RESULT_KEY = re.compile(
    r"conc|date|id|run_url|.*metrics|(mean|median|std|p[\d.]+)_.*|.*tput_.*|num_requests_.*|request_accounting"
)
_LOAD = attrgetter(
    "model", "hardware", "engine", "precision", "layout", "input_tokens", "output_tokens", "concurrency"
)
_LITTLE = attrgetter("e2e_ms", "concurrency", "output_tokens", "output_tokens_per_s")
_VERSION = attrgetter("date", "engine_version")


def is_row(row: dict[str, Any]) -> bool:
    return "conc" in row and ("hw" in row or "hardware" in row) and not row.keys().isdisjoint(_ROW_SIGNS)


class _Shape:
    """Where the rows that have the same keys hold each thing."""

    def __init__(self, row: Fields, metrics: Fields) -> None:
        if not is_row(row.data):
            raise BadInput(
                row.place, say("Is not an InferenceX row: it needs hw (or hardware), conc and its results.")
            )
        self.subject = _getter([key for key in row.data if key in _SUBJECT_KEYS])
        self.topology = _getter(
            [k for k in row.data if k not in _SUBJECT_KEYS and not _RESULT_KEY.fullmatch(k)]
        )
        # Both by their values marshalled, which is quick and tells `true` from `1`.
        self.subjects: dict[bytes, dict[str, Any]] = {}
        self.topologies: dict[bytes, tuple[Fleet, str | None]] = {}
        self.counts = not metrics.data.keys().isdisjoint(("num_requests_successful", "request_accounting"))
        self.latencies = [
            (metric, percentile_keys(tuple(metrics.data), f"_{name}")) for metric, name in METRICS.items()
        ]


def _getter(keys: list[str]) -> Callable[[dict[str, Any]], Any]:
    return itemgetter(*keys) if keys else lambda data: ()


def read(source: Source) -> InferenceBenchmark:
    shapes: dict[object, _Shape] = {}
    rows = [
        _run(Fields(source.at(place), data), source.name, place, shapes) for place, data in source.json_rows
    ]
    runs = checked_runs(rows, UNSTATED.keys() - {"request_rate_per_s", "invalid", "requests", "scores"})

    def keep() -> bytes:
        return kept_json(source.json_lines, (_read_whole(data, source) for _, data in source.json_rows))

    return benchmark_from("inferencex", runs, keep, *_doubts(runs))


def _read_whole(data: object, source: Source) -> Fields:
    """Without the other rows' help, so that every key that matters is marked as read."""
    row = Fields(source.name, data)
    _run(row, source.name, "", {})
    row.text("run_url")  # the evidence of where the row was measured
    return row


def _run(row: Fields, file: str, place: str, shapes: dict[object, _Shape]) -> dict[str, Any]:
    """Rows repeat their settings, and describing those is most of the work, so `shapes` remembers them."""
    data = row.data
    metrics = row if data.get("metrics") is None else row.child("metrics")
    signature = tuple(data), metrics is row or tuple(metrics.data), data.get("isl") is None
    shape = shapes.get(signature) or shapes.setdefault(signature, _Shape(row, metrics))
    metrics.number("tput_per_gpu")  # input plus output: checked and kept, never used as a rate
    if not (subject := shape.subjects.get(stated := marshal.dumps(shape.subject(data), 2))):
        subject = shape.subjects[stated] = UNSTATED | _subject(row, file)
    topology = shape.topologies.get(stated := marshal.dumps(shape.topology(data), 2))
    if not topology or topology[0].from_rates:
        fleet = read_fleet(row, metrics)
        topology = shape.topologies[stated] = fleet, _layout(row, fleet, file)
    fleet, run = topology[0], subject.copy()
    run["place"], run["layout"], run["accelerator_count"] = place, topology[1], fleet.paid
    run["date"], run["concurrency"] = row.date("date"), row.count("conc")
    if shape.counts:
        run["completed"], run["failed"] = _counts(metrics)
    if metrics.data.get("request_metrics") is None:
        _add_latencies(run, metrics, shape)
        run["output_tokens_per_s"] = _output_rate(metrics, fleet)
    else:
        run.update(_nested_results(metrics.child("request_metrics")))
    return run


def _subject(row: Fields, file: str) -> dict[str, Any]:
    return {
        "file": file.strip(),
        "tool": "inferencex",
        "model": row.text("model"),
        "hardware": hardware_name(row.text("hw" if "hw" in row.data else "hardware") or ""),
        "engine": row.word("framework"),
        "engine_version": row.text("image"),
        "precision": row.word("precision"),
        "input_tokens": row.number("isl") or None,
        "output_tokens": row.number("osl") or None,
    }


def _counts(metrics: Fields) -> tuple[int | None, int | None]:
    sent, completed = metrics.count("num_requests_total"), metrics.count("num_requests_successful")
    # Where errors are counted apart, the total also holds the warm-up requests.
    failed = metrics.child("request_accounting").count("records_error_dropped")
    if sent is None or completed is None or failed is not None:
        return completed, failed
    if completed > sent:
        raise metrics.refuse("num_requests_successful", say("Is more than the {0} requests sent.", sent))
    return completed, sent - completed


def _nested_results(results: Fields) -> dict[str, Any]:
    latency, rate = results.child("latency"), results.child("throughput").child("output")
    in_ms = {metric: stated_percentiles(latency.child(name), "", 1000) for metric, name in METRICS.items()}
    return {**in_ms, "output_tokens_per_s": rate.number("tokens_per_second")}


def _add_latencies(run: dict[str, Any], metrics: Fields, shape: _Shape) -> None:
    data = metrics.data
    for metric, keys in shape.latencies:
        in_ms = run[metric] = {}
        for percentile, key in keys:
            seconds = data[key]
            if (type(seconds) is float and 0 < seconds <= LARGEST) or (seconds := metrics.number(key)):
                in_ms[percentile] = seconds * 1000


def _output_rate(metrics: Fields, fleet: Fleet) -> float | None:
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
    return joined(parts) or None


def _setting(row: Fields, *spellings: str) -> str | None:
    values = [(row.text(key) or "").lower() for key in spellings]
    return next((value for value in values if value not in _OFF), None)


def _doubts(runs: list[Run]) -> list[str]:
    doubts = about_runs(
        [run for run in runs if _rate_is_implausible(run)],
        say(
            "The output rate is far from concurrency × output length ÷ latency. Check it before relying on "
            "it."
        ),
    )
    doubts += about_runs(
        [run for run in runs if not run.accelerator_count], say("The GPU count is not stated.")
    )
    if any(run.input_tokens is None for run in runs):
        doubts.append(say("Rows state no fixed input and output lengths. Check that they suit the workload."))
    if len(set(map(_VERSION, runs))) > 1 and _repeats_across_versions(runs):
        doubts.append(
            say("Some loads were measured on several dates or engine versions, and count as repeats.")
        )
    return doubts


def _repeats_across_versions(runs: list[Run]) -> bool:
    versions: dict[object, object] = {}
    return any(versions.setdefault(_LOAD(run), version := _VERSION(run)) != version for run in runs)


def _rate_is_implausible(run: Run) -> bool:
    """Little's law. Ramp-up and skewed latencies move a sound run by less than a factor of two."""
    e2e_ms, concurrency, length, rate = _LITTLE(run)
    if not (concurrency and length and rate and (latency_ms := e2e_ms.get(50))):
        return False
    expected = concurrency * 0.9 * length * 1000 / latency_ms  # lengths are 80–100% of nominal
    return not expected / 2 <= rate <= expected * 2
