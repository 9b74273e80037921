"""The summary CSV of AIPerf and GenAI-Perf: distributions, then single values, with units in the labels."""

import re
from typing import Any

from formats.fields import Fields
from formats.inference.aiperf import LATENCIES, summary_run
from formats.inference.benchmark import InferenceBenchmark, benchmark_of
from formats.inference.cells import check_width, kept_csv, unambiguous
from formats.source import Source
from formats.tables import Row, Sheet, Table, decimal_mark, find_table, plain, read_float
from tco.problems import BadInput
from tco.words import say

_HEADERS = {"metric": ("Metric",), "avg": ("avg", "Value")}
_STATISTIC = re.compile(r"avg|p\d\d?(\.\d+)?")
_UNIT = re.compile(r"(.*?)\s*\(([^()]*)\)")
_SIGNS = {"inter_token_latency", "output_token_throughput", "request_latency", "error_request_count"}
_LENGTHS = ("input_sequence_length", "output_sequence_length", "num_input_token", "num_output_token")
_METRICS = {*_SIGNS, *LATENCIES.values(), *_LENGTHS, "request_throughput", "request_count"}
_NO_SETTINGS = say(
    "The CSV states neither the model nor the load. Import the JSON that was written beside it."
)


def _named(label: str) -> tuple[str, str]:
    name, unit = found.groups() if (found := _UNIT.fullmatch(label[:200])) else (label, "")
    return plain(name).replace(" ", "_"), unit.lower()


def table_in(source: Source) -> Table | None:
    table = find_table(source, _HEADERS, _HEADERS.keys())
    metrics = {_named(table.cell(row, "metric"))[0] for row in table.sheet.head} if table else set()
    return table if _SIGNS & metrics else None


def read(table: Table) -> InferenceBenchmark:
    sheet = table.sheet
    found = _metric_rows(sheet)
    mark = decimal_mark(row.cell(c) for _, row, columns in found.values() for c in columns.values())
    summary: dict[str, dict[str, Any]] = {
        name: {"unit": unit} | {key: sheet.parsed(row, at, read_float, mark) for key, at in columns.items()}
        for name, (unit, row, columns) in found.items()
    }
    if not summary.keys() & {"request_throughput", "error_request_count"}:
        raise BadInput(
            sheet.file, say("Stops before the Request Throughput row, so it was cut off. Copy it again.")
        )
    tool = "genai-perf" if summary.get("request_throughput", {}).get("unit") == "per sec" else "aiperf"
    doubts = [_NO_SETTINGS]
    run = summary_run(Fields(sheet.file, summary), doubts, tool, sheet.file, "")
    return benchmark_of(f"{tool}-csv", [(run, doubts)], lambda: _kept(summary))


def _metric_rows(sheet: Sheet) -> dict[str, tuple[str, Row, dict[str, int]]]:
    """Each wanted metric's unit, its row, and the column of each statistic."""
    found: dict[str, tuple[str, Row, dict[str, int]]] = {}
    header, label_column, columns = None, 0, dict[str, int]()
    for row in sheet.rows():
        titles = ["avg" if cell.lower() == "value" else cell.lower() for cell in row.cells]
        if "metric" in titles:
            is_telemetry = any(title.startswith("gpu") for title in titles)
            header, label_column = None if is_telemetry else row, titles.index("metric")
            columns = {title: column for column, title in enumerate(titles) if _STATISTIC.fullmatch(title)}
        elif header:
            name, unit = _named(row.cell(label_column))
            if name in found:
                raise BadInput(
                    sheet.at(row.number), say("Repeats a metric, so it joins two runs. Keep one a file.")
                )
            if name in _METRICS:
                check_width(sheet, row, header)
                found[name] = unit, row, columns
    return found


def _kept(summary: dict[str, dict[str, Any]]) -> bytes:
    statistics = sorted({"avg", *(key for metric in summary.values() for key in metric)} - {"unit"})
    rows = [
        [f"{name} ({metric['unit']})", *(unambiguous(metric.get(key)) for key in statistics)]
        for name, metric in summary.items()
    ]
    return kept_csv(dict(enumerate([["Metric", *statistics], *rows], 1)))
