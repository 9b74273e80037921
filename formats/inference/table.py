"""A plain table with one load level a row, for results of any other tool."""

import datetime
import re
from collections.abc import Callable, Collection
from typing import Any

from formats.base import Reader
from formats.fields import LARGEST, printable
from formats.inference.benchmark import InferenceBenchmark, benchmark_of
from formats.inference.cells import Figures, check_width, data_rows, kept_csv, unambiguous
from formats.inference.latencies import METRICS, MS_PER_UNIT
from formats.source import Source
from formats.tables import Row, Table, find_table, plain
from tco.problems import BadInput
from tco.runs import Run

MAX_RUNS = 100_000

_TEXTS = {
    "model": ("modelo",),
    "hardware": ("accelerator", "gpu", "gpu type"),
    "engine": ("framework",),
    "engine_version": (),
    "precision": ("precisão", "quantization"),
    "layout": (),
    "date": ("fecha", "data"),
}
_COUNTS = {
    "accelerator_count": ("accelerators", "gpus", "gpu count", "num gpus"),
    "concurrency": ("max concurrency", "concurrencia", "concorrência"),
    "completed": ("successful requests",),
    "failed": ("failed requests", "errors"),
}
_AMOUNTS = {
    "input_tokens": ("input length", "isl"),
    "output_tokens": ("output length", "osl"),
    "request_rate_per_s": ("request rate",),
    "output_tokens_per_s": (
        "output tokens/s",
        "output tok/s",
        "output tokens per second",
        "output throughput",
    ),
}
_COLUMNS = {key: (key, *others) for key, others in (_TEXTS | _COUNTS | _AMOUNTS).items()}
_LATENCY = re.compile(r"(?<![a-z])(ttft|tpot|e2e)l?(?![a-z])")
_STATISTIC = re.compile(r"median|(?<![a-z])p(\d\d?(?:\.\d+)?)(?!\d)")
_RATE_WORDS = re.compile(r"output|tok(en)?s?|per|s|sec|second|throughput")


def _table(source: Source) -> Table | None:
    def enough(keys: Collection[str]) -> bool:
        return "output_tokens_per_s" in keys and len(keys) > 1

    return find_table(source, _COLUMNS, enough)


def read(source: Source) -> InferenceBenchmark:
    table = _table(source)
    assert table
    _check_titles(table)
    latencies, rows = _latency_columns(table), _rows(table)
    numeric = {key: column for key, column in table.columns.items() if key not in _TEXTS}
    figure_columns = [*numeric.values(), *(column for column, _ in latencies.values())]
    figures = Figures(table.sheet, {row.cell(column) for row in rows for column in figure_columns})

    def parsed(column: int, parse: Callable[[Row], Any]) -> list[Any]:
        values = {cell: parse(row) for cell, row in {r.cell(column): r for r in reversed(rows)}.items()}
        return [values[row.cell(column)] for row in rows]

    def amounts(column: int, key: str = "") -> list[Any]:
        return parsed(column, lambda row: _amount(figures, row, column, key))

    def texts(column: int, key: str) -> list[Any]:
        return parsed(column, lambda row: _text(table, row, key))

    stated = {
        key: (texts if key in _TEXTS else amounts)(column, key) for key, column in table.columns.items()
    }
    timed = {name: (amounts(column), factor) for name, (column, factor) in latencies.items()}
    runs = []
    for index, row in enumerate(rows):
        fields = {key: values[index] for key, values in stated.items()}
        for (metric, percentile), (values, factor) in timed.items():
            if values[index]:
                fields.setdefault(metric, {})[percentile] = values[index] * factor
        runs.append(Run(file=source.name, place=f"row {row.number}", tool="table", **fields))

    def keep() -> bytes:
        columns = [*stated.values(), *(values for values, _ in timed.values())]
        header = [*stated, *(table.header.cell(column) for column, _ in latencies.values())]
        cells = (
            [unambiguous(v) if isinstance(v, float) else v for v in row] for row in zip(*columns, strict=True)
        )
        return kept_csv({1: header} | {row.number: kept for row, kept in zip(rows, cells, strict=True)})

    used = {*table.columns.values(), *figure_columns}
    unread = [
        printable(title[:40])
        for column, title in enumerate(table.header.cells)
        if title and column not in used
    ]
    warnings = [f"These columns are not read: {', '.join(unread[:20])}."] if unread else []
    return benchmark_of("inference-table", [(run, []) for run in runs], keep, *warnings)


def _check_titles(table: Table) -> None:
    titles = [plain(cell) for cell in table.header.cells]
    for column, title in enumerate(titles):
        if title and title in titles[:column]:
            raise BadInput(table.sheet.at(table.header.number, column), "Repeats a column's name. Keep one.")
    if not all(map(_RATE_WORDS.fullmatch, plain(table.title("output_tokens_per_s")).split())):
        raise BadInput(
            table.at(table.header, "output_tokens_per_s"),
            "Must be the output tokens a second of the whole deployment. Name it output_tokens_per_s.",
        )


def _latency_columns(table: Table) -> dict[tuple[str, float], tuple[int, float]]:
    """By metric and percentile: the column, and the milliseconds in its unit."""
    found = {}
    for column, cell in enumerate(table.header.cells):
        title, place = cell[:200].lower(), table.sheet.at(table.header.number, column)
        if (metric := _LATENCY.search(title)) and (statistic := _STATISTIC.search(title)):
            units = [MS_PER_UNIT[word] for word in plain(title).split() if word in MS_PER_UNIT]
            if len(units) != 1:
                raise BadInput(place, "Must name its unit, as ttft_p99_ms or ttft_p99_s does.")
            name = next(m for m in METRICS if m.startswith(metric[1])), float(statistic[1] or 50)
            if name in found:
                raise BadInput(place, "Gives the same latency as another column. Keep one.")
            if name[1]:
                found[name] = column, units[0]
    return found


def _rows(table: Table) -> list[Row]:
    rows = []
    for row in data_rows(table):
        if len(row.cells) != len(table.header.cells):
            check_width(table.sheet, row, table.header)
        rows.append(row)
        if len(rows) > MAX_RUNS:
            raise BadInput(table.sheet.file, f"Has more than the limit of {MAX_RUNS:,} runs. Split the file.")
    if not rows:
        raise BadInput(table.sheet.file, "Has headers but no rows. Add a row for each load level.")
    return rows


def _amount(figures: Figures, row: Row, column: int, key: str) -> float | None:
    if key in ("request_rate_per_s", "concurrency") and row.cell(column).lower() in ("inf", "unlimited"):
        return None
    if (value := figures.read(row, column)) is None:
        return None
    least = 1 if key == "accelerator_count" else 0
    if not least <= value <= LARGEST:
        raise BadInput(figures.sheet.at(row.number, column), f"Must be from {least} to {LARGEST:g}.")
    if key in _COUNTS and not value.is_integer():
        raise BadInput(figures.sheet.at(row.number, column), f"Must be a whole number, not {value:g}.")
    return int(value) if key in _COUNTS else value


def _text(table: Table, row: Row, key: str) -> object:
    text = " ".join(printable(table.cell(row, key)[:500]).split())
    if text and key == "date":
        try:
            return datetime.date.fromisoformat(text[:10].replace("/", "-"))
        except ValueError:
            raise BadInput(table.at(row, key), f"Write the date like 2027-03-15, not {text[:40]}.") from None
    if key == "hardware":
        if re.match(r"\d+ ?[x×]|\d+$", text.lower()):
            raise BadInput(
                table.at(row, key), "Name only the accelerator. Its count goes in accelerator_count."
            )
        return text.lower() or None
    return (text.lower() if key in ("engine", "precision") else text) or None


READER = Reader("a table of inference results", lambda source: _table(source) is not None, read)
