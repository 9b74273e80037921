"""GuideLLM's CSV, with one header row or three. Each row is rebuilt as a benchmark of the JSON report."""

import json
from itertools import zip_longest
from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, benchmark_of
from formats.inference.cells import check_width, is_total
from formats.inference.guidellm import PERCENTILES, stage_run
from formats.source import Source
from formats.tables import Row, Sheet, Table, decimal_mark, find_table, plain, read_float
from tco.problems import BadInput
from tco.words import say

_SIGNS = {
    "flat": ("Successful Output tokens per second mean",),
    "groups": ("Request Counts",),
    "run": ("Run Info",),
}
# Each metric of the report, by its group and unit in the three-row header.
_METRICS = {
    "time_to_first_token_ms": "time to first token successful ms",
    "inter_token_latency_ms": "inter token latency successful ms",
    "request_latency": "request latency successful sec",
    "prompt_token_count": "token metrics successful input tokens",
    "output_token_count": "token metrics successful output tokens",
    "output_tokens_per_second": "token throughput successful output tokens sec",
}
_LOADS = {"concurrent": "streams", "constant": "rate", "poisson": "rate"}


def table_in(source: Source) -> Table | None:
    return find_table(source, _SIGNS, lambda keys: "flat" in keys or len(keys) > 1)


def read(table: Table) -> InferenceBenchmark:
    file, rows, below = table.sheet.file, list(table.rows()), 0 if "flat" in table.columns else 2
    headers = [table.header, *rows[:below]]
    rows = [row for row in rows[below:] if not is_total(next(filter(None, row.cells)))]
    if not rows:
        raise BadInput(file, say("Has headers but no benchmark. Check that GuideLLM ran to its end."))
    titles = [plain(" ".join(parts)) for parts in zip_longest(*(row.cells for row in headers), fillvalue="")]
    columns = {title: column for column, title in enumerate(titles)}
    means = [column for title, column in columns.items() if title.endswith(" mean")]
    mark = decimal_mark(row.cell(column) for row in rows for column in means)
    stages, runs = [], []
    for number, row in enumerate(rows, 1):
        _check_alignment(table, row, columns)
        stages.append(Fields(table.at(row), _stage(table.sheet, row, columns, mark, (number, len(rows)))))
        doubts: list[str] = []
        runs.append((stage_run(stages[-1], Fields("", {}), doubts, file, f"benchmark {number}"), doubts))
    return benchmark_of(
        "guidellm-csv", runs, lambda: json.dumps({"benchmarks": [stage.kept() for stage in stages]}).encode()
    )


def _check_alignment(table: Table, row: Row, columns: dict[str, int]) -> None:
    """GuideLLM leaves out the columns that a row has nothing for, yet heads them all like the first."""
    # A spreadsheet pads short rows, but the settings that GuideLLM writes last are still out of place.
    settings = columns.get("runtime info arguments")
    if settings is not None and not row.cell(settings).startswith("{"):
        raise BadInput(
            table.at(row),
            say(
                "Has other columns than the first benchmark, as GuideLLM writes when only some have "
                "incomplete or failed requests. Import the JSON report."
            ),
        )
    check_width(table.sheet, row, table.header)


def _stage(
    sheet: Sheet, row: Row, columns: dict[str, int], mark: str | None, position: tuple[int, int]
) -> dict[str, Any]:
    def column(*titles: str) -> int | None:
        return next((columns[title] for title in titles if title in columns), None)

    def figure(*titles: str) -> float | None:
        return sheet.parsed(row, column(*titles), read_float, mark)

    def nested(*titles: str) -> dict[str, Any]:
        value = sheet.parsed(row, column(*titles), _json)
        return value if isinstance(value, dict) else {}

    metrics: dict[str, Any] = {}
    for name, grouped in _METRICS.items():
        prefixes = (grouped, f"successful {plain(name)}")
        found: dict[str, Any] = {key: figure(*(f"{p} {key}" for p in prefixes)) for key in ("mean", "median")}
        starts = tuple(f"{prefix} percentiles" for prefix in prefixes)
        listed_at = column(*(title for title in columns if title.startswith(starts)))
        if (listed := sheet.parsed(row, listed_at, _json)) is not None:
            if not isinstance(listed, list) or len(listed) != len(PERCENTILES) + 2:
                raise BadInput(sheet.at(row.number, listed_at), say("Must list 11 values, from min to max."))
            found["percentiles"] = dict(zip(PERCENTILES, listed[1:-1], strict=True))
        metrics[name] = {"successful": found}
    metrics["request_totals"] = {
        status: figure(f"request counts {status}", f"{status} requests")
        for status in ("successful", "errored", "incomplete")
    }
    label = row.cell(column("benchmark strategy"))
    strategy = nested("args").get("strategy") or _strategy(label, nested("run info profile"), *position)
    model = nested("worker").get("backend_model") or nested("run info backend").get("model")
    return {"config": {"strategy": strategy}, "worker": {"backend_model": model}, "metrics": metrics}


def _strategy(label: str, profile: dict[str, Any], number: int, rows: int) -> dict[str, Any]:
    """The label is `concurrent@4`, or in older files only the kind, whose load the profile may list."""
    name, _, load = label.partition("@")
    kind = plain(name)
    if load and (key := _LOADS.get(kind)):
        return {"type_": kind, key: load}
    done = profile.get("completed_strategies")
    if isinstance(done, list) and len(done) == rows and isinstance(done[number - 1], dict):
        own: dict[str, Any] = done[number - 1]
        if own.get("type_") == kind:
            return own
    strategy: dict[str, Any] = {"type_": kind}
    for key in ("streams", "rate"):
        if isinstance(loads := profile.get(key), list) and len(loads) == rows:
            strategy[key] = loads[number - 1]
    return strategy


def _json(cell: str) -> Any:
    try:
        return json.loads(cell or "null")
    except (ValueError, RecursionError):
        raise ValueError(say("Is not JSON. Use the file as written.")) from None
