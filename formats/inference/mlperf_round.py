"""The table of a whole MLPerf Inference round. It gives throughput, and no latency."""

import json
import re
from itertools import islice
from typing import Any, NamedTuple

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, benchmark_of
from formats.inference.mlperf_system import SYSTEM_KEYS, system_of
from formats.source import Source
from tco.numbers import exact
from tco.problems import BadInput
from tco.runs import Run
from tco.words import joined, say

_NOT_TEXT = re.compile(r"whisper", re.IGNORECASE)


class _Keys(NamedTuple):
    result: str
    units: str
    model: str
    used_model: str
    submitter: str
    division: str
    accelerator: tuple[str, str, str]


_UNTIL_6_0 = _Keys(
    "Performance_Result", "Performance_Units", "Model", "UsedModel", "Submitter", "Category",
    ("Accelerator", "Nodes", "a#"),
)  # fmt: skip
_FROM_6_1 = _Keys("Result", "Units", "MlperfModel", "Model", "Organization", "Division", SYSTEM_KEYS)


def _keys(row: Any) -> _Keys | None:
    if isinstance(row, dict) and "Scenario" in row:
        return next((k for k in (_UNTIL_6_0, _FROM_6_1) if k.model in row and k.units in row), None)
    return None


def recognises(source: Source) -> bool:
    first = next((row for _, row in source.json_rows if row != {}), None)
    return bool(_keys(first)) or source.has_json_row(
        lambda row: any(map(_keys, (row, *islice(row.values(), 20))))
    )


def read(source: Source) -> InferenceBenchmark:
    by_number = isinstance(source.json, dict) and not _keys(source.json)
    listed = source.json.values() if by_number else [row for _, row in source.json_rows]
    rows: dict[int, Fields] = {}
    runs, other = [], 0
    for number, data in enumerate(listed, 1):
        if data == {}:  # where the kept copy left a row out
            continue
        place = say("row {0}", number)
        if not isinstance(data, dict) or "Scenario" not in data:
            raise BadInput(source.at(place), say("Is not a row of MLPerf results: it needs a Scenario."))
        keys = _keys(data)
        if not keys or str(data[keys.units]).lower() != "tokens/s" or _NOT_TEXT.search(str(data[keys.model])):
            other += 1
            continue
        rows[number] = Fields(source.at(place), data)
        runs.append(_run(rows[number], keys, source.name, place))
    if not runs:
        raise BadInput(source.name, say("Holds no text-generation result in Tokens/s."))
    warnings = [
        say("A round's table states no latency, so it cannot show that a limit is met. Import the logs.")
    ]
    if other:
        warnings.append(say("Rows left out, as they are not text generation in Tokens/s: {0}.", exact(other)))

    def keep() -> bytes:
        kept = [rows[number].kept() if number in rows else {} for number in range(1, max(rows) + 1)]
        return json.dumps(kept).encode()

    return benchmark_of("mlperf-summary", runs, keep, *warnings)


def _run(row: Fields, keys: _Keys, file: str, place: str) -> tuple[Run, list[str]]:
    system = system_of(row, keys.accelerator)
    row.text(keys.units)
    is_open = (row.text(keys.division) or "").lower() == "open"
    division = ("open division", row.text(keys.used_model)) if is_open else ()
    run = Run(
        file=file,
        place=place,
        tool="mlperf",
        model=row.text(keys.model),
        hardware=system.hardware,
        engine_version=row.text("Software") or row.text("framework"),
        precision=row.word("weight_data_types"),
        layout=joined((*map(row.text, (keys.submitter, "Platform", "Scenario")), *division)) or None,
        accelerator_count=system.count,
        output_tokens_per_s=row.number(keys.result),
        invalid="MLPerf found errors in it" if row.count("errors") else None,
    )
    return run, [say("An open-division result may use an altered model.")] if is_open else []
