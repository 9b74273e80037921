"""A plain table with one load level a row, for results of any other tool."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from formats.dates import is_day_first, read_date
from formats.fields import LARGEST, printable
from formats.inference.benchmark import UNSTATED, InferenceBenchmark, benchmark_from, checked_runs
from formats.inference.cells import is_total, kept_csv, unambiguous
from formats.inference.latencies import METRICS, MS_PER_UNIT
from formats.source import Source
from formats.tables import Grid, Table, find_table, plain, read_float
from formats.tables.grid import is_constant
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import joined, say

MAX_RUNS = 100_000
_STRETCH = 250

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


def table_in(source: Source) -> Table | None:
    return find_table(source, _COLUMNS, lambda keys: "output_tokens_per_s" in keys and len(keys) > 1)


def read(table: Table) -> InferenceBenchmark:
    _check_titles(table)
    latencies = _latency_columns(table)
    figures = [column for key, column in table.columns.items() if key not in _TEXTS]
    figures += [column for column, _ in latencies.values()]
    grid = table.grid({*table.columns.values(), *figures}, MAX_RUNS, skip=is_total)
    if not grid.numbers:
        raise BadInput(table.sheet.file, say("Has headers but no rows. Add a row for each load level."))
    mark = grid.decimal_mark(figures)
    stated: dict[str, list[Any]] = {
        key: _texts(grid, column, key) if key in _TEXTS else _amounts(grid, column, mark, key)
        for key, column in table.columns.items()
    }
    timed = {name: _amounts(grid, column, mark) for name, (column, _) in latencies.items()}
    columns: dict[str, list[Any]] = stated | {"place": [f"row {number}" for number in grid.numbers]}
    columns |= {metric: [{} for _ in grid.numbers] for metric in {metric for metric, _ in latencies}}
    for (metric, percentile), (_, ms_per_unit) in latencies.items():
        for percentiles, value in zip(columns[metric], timed[metric, percentile], strict=True):
            if value:
                percentiles[percentile] = value * ms_per_unit
    runs = checked_runs(_rows(table.sheet.file, columns), ["file", "tool", *columns])
    header = [*stated, *(table.header.cell(column) for column, _ in latencies.values())]
    unread = [
        printable(title[:40])
        for column, title in enumerate(table.header.cells)
        if title and column not in grid.columns
    ]
    warnings = [say("These columns are not read: {0}.", joined(unread[:20]))] if unread else []
    keep = partial(_kept, header, grid.numbers, [*stated.values(), *timed.values()])
    return benchmark_from("inference-table", runs, keep, *warnings)


def _rows(file: str, columns: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Copies of what all the rows share, filled a few at a time to stay in the processor's cache."""
    count = len(columns["place"])
    shared = {key: values[0] for key, values in columns.items() if is_constant(values)}
    first = UNSTATED | {"file": file.strip(), "tool": "table"} | shared
    for start in range(0, count, _STRETCH):
        rows = [first.copy() for _ in range(min(_STRETCH, count - start))]
        for key in columns.keys() - shared.keys():
            for row, value in zip(rows, columns[key][start : start + _STRETCH], strict=True):
                row[key] = value
        yield from rows


def _kept(header: list[str], numbers: list[int], columns: list[list[Any]]) -> bytes:
    rows = (
        [unambiguous(v) if isinstance(v, float) else v for v in row] for row in zip(*columns, strict=True)
    )
    return kept_csv({1: header} | dict(zip(numbers, rows, strict=True)))


def _check_titles(table: Table) -> None:
    titles = [plain(cell) for cell in table.header.cells]
    for column, title in enumerate(titles):
        if title and title in titles[:column]:
            raise BadInput(
                table.sheet.at(table.header.number, column), say("Repeats a column's name. Keep one.")
            )
    if not all(map(_RATE_WORDS.fullmatch, plain(table.title("output_tokens_per_s")).split())):
        raise BadInput(
            table.at(table.header, "output_tokens_per_s"),
            say("Must be the output tokens a second of the whole deployment. Name it output_tokens_per_s."),
        )


def _latency_columns(table: Table) -> dict[tuple[str, float], tuple[int, float]]:
    """By metric and percentile: the column, and the milliseconds in its unit."""
    found = {}
    for column, cell in enumerate(table.header.cells):
        title, place = cell[:200].lower(), table.sheet.at(table.header.number, column)
        if (metric := _LATENCY.search(title)) and (statistic := _STATISTIC.search(title)):
            units = [MS_PER_UNIT[word] for word in plain(title).split() if word in MS_PER_UNIT]
            if len(units) != 1:
                raise BadInput(place, say("Must name its unit, as ttft_p99_ms or ttft_p99_s does."))
            name = next(m for m in METRICS if m.startswith(metric[1])), float(statistic[1] or 50)
            if name in found:
                raise BadInput(place, say("Gives the same latency as another column. Keep one."))
            if name[1]:
                found[name] = column, units[0]
    return found


def _amounts(grid: Grid, column: int, mark: str | None, key: str = "") -> list[Any]:
    if key in ("", "output_tokens_per_s"):  # measured, so nearly every cell is different
        values = grid.floats(column, mark)
        known = list(filter(None, values)) or [0]
        if min(known) >= 0 and max(known) <= LARGEST:
            return values
    return grid.parsed(column, partial(_amount, key, mark))


def _amount(key: str, mark: str | None, cell: str) -> float | None:
    if key in ("request_rate_per_s", "concurrency") and cell.lower() in ("inf", "unlimited"):
        return None
    if (value := read_float(cell, mark)) is None:
        return None
    least = 1 if key == "accelerator_count" else 0
    if not least <= value <= LARGEST:
        raise ValueError(say("Must be from {0} to {1}.", least, exact(LARGEST)))
    if key in _COUNTS and not value.is_integer():
        raise ValueError(say("Must be a whole number, not {0}.", exact(value)))
    return int(value) if key in _COUNTS else value


def _texts(grid: Grid, column: int, key: str) -> list[Any]:
    if key != "date":
        return grid.parsed(column, partial(_text, key))
    day_first = is_day_first(set(grid.cells(column)))
    return grid.parsed(column, lambda cell: read_date(cell, day_first) if cell else None)


def _text(key: str, cell: str) -> str | None:
    text = " ".join(printable(cell[:500]).split())
    if key == "hardware" and re.match(r"\d+ ?[x×]|\d+$", text.lower()):
        raise ValueError(say("Name only the accelerator. Its count goes in accelerator_count."))
    return (text.lower() if key in ("hardware", "engine", "precision") else text) or None
