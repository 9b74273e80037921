"""A plain table of training runs, one to a row."""

from formats.fields import printable
from formats.measurements.training import Run, Setup, TrainingReading
from formats.source import Source
from formats.tables import Row, Table, find_table, plain
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

MAX_RUNS = 10_000
_COLUMNS = {
    "benchmark": ("benchmark", "model"),
    "accelerator": ("accelerator", "gpu"),
    "count": ("accelerator_count", "accelerators", "gpus"),
    "precision": ("precision",),
    "status": ("status",),
    "minutes": ("time_to_train_min", "time to train minutes"),
    "hours": ("time_to_train_hours", "time to train h"),
    "speed": ("training_tokens_per_s",),
    "speed_each": ("training_tokens_per_s_per_accelerator",),
}
_FIGURES = ("minutes", "hours", "speed", "speed_each")
_STATUSES = {"success": "success", "aborted": "aborted", "failed": "aborted", "": None}


def table_in(source: Source) -> Table | None:
    return find_table(source, _COLUMNS, lambda keys: any(key in keys for key in _FIGURES))


def _run(table: Table, row: Row, numbers: dict[str, float]) -> Run:
    def text(key: str) -> str | None:
        return printable(table.cell(row, key))[:200].strip() or None

    for key, number in numbers.items():
        if not 1e-6 < number < 1e12:
            raise BadInput(
                table.at(row, key), say("Must be more than 0 and under a trillion, not {0}.", exact(number))
            )
    count = numbers.get("count")
    if count and not count.is_integer():
        raise BadInput(table.at(row, "count"), say("Must be a whole number of accelerators."))
    if "speed_each" in numbers and not count:
        raise BadInput(table.at(row, "count"), say("A speed per accelerator needs the accelerator_count."))
    if (status := plain(table.cell(row, "status"))) not in _STATUSES:
        raise BadInput(table.at(row, "status"), say("Must be success or aborted."))
    minutes = numbers.get("minutes") or numbers.get("hours", 0) * 60 or None
    speed = numbers.get("speed") or numbers.get("speed_each", 0) * (count or 0) or None
    if minutes and not status:
        raise BadInput(table.at(row, "status"), say("A time to train needs a status: success or aborted."))
    if not (minutes or speed or _STATUSES[status] == "aborted"):
        raise BadInput(table.at(row), say("Gives neither a time to train nor a speed."))
    setup = Setup(
        benchmark=text("benchmark"),
        accelerator=text("accelerator"),
        accelerator_count=int(count) if count else None,
        precision=text("precision"),
    )
    return Run(setup=setup, status=_STATUSES[status], minutes=minutes, tokens_per_s=speed)


def read(table: Table) -> TrainingReading:
    file, runs = table.sheet.file, []
    keys = [key for key in ("count", *_FIGURES) if key in table.columns]
    for row, *values in zip(table.rows(), *table.floats(*keys), strict=True):
        stated = {key: float(value) for key, value in zip(keys, values, strict=True) if value == value}
        runs.append(_run(table, row, stated))
        if len(runs) > MAX_RUNS:
            raise BadInput(
                file, say("Holds more than the limit of {0} runs. Split the file.", exact(MAX_RUNS))
            )
    if not runs:
        raise BadInput(file, say("Has a header but no runs under it."))
    return TrainingReading(format="training-table", runs=tuple(runs))
