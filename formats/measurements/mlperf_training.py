"""An MLPerf Training log, with the scaling and system files that the repository's layout puts near it."""

import re

from formats.fields import Fields, printable
from formats.measurements import mllog
from formats.measurements.training import Run, Setup, TrainingReading
from formats.source import Source
from tco.numbers import number
from tco.problems import BadInput
from tco.words import say

_KEYS = (
    "run_start|run_stop|init_start|max_sequence_length|submission_benchmark|submission_division"
    "|lowest_numerical_precision_in_linear"
)
# Their samples are all of the full sequence length, so samples give tokens.
_PACKED = ("llama31_8b", "llama31_405b", "gpt3")


def _json_beside(source: Source, path: str) -> Fields:
    other = source.beside(path)
    if other and other.json_problem:
        raise BadInput(source.name, say("A file that belongs with it is damaged: {0}", other.json_problem))
    return Fields(source.at(path), other.json if other else {})


def _setup(source: Source, values: dict[str, Fields]) -> Setup:
    """Identity comes from the system file alone, since logs hold placeholders and other companies' names."""
    folders = source.location.split("/")[:-1]
    system = _json_beside(source, f"../../../systems/{folders[-2]}.json" if len(folders) > 1 else "")
    nodes, each = system.count("number_of_nodes"), system.count("accelerators_per_node")
    scaling = _json_beside(source, "scaling.json")
    factor = scaling.number("scaling_factor")
    if factor is not None and not 0.5 <= factor <= 2:
        raise scaling.refuse("scaling_factor", say("Must be near 1, not {0}.", number(factor, 6)))
    texts = {key: event.text("value") for key, event in values.items() if key.startswith(("sub", "low"))}
    rounds = (re.search(r"(?:^|_)(v\d\.\d)(?:$|-)", folder) for folder in reversed(folders))
    return Setup(
        benchmark=texts.get("submission_benchmark"),
        division=texts.get("submission_division") or system.text("division"),
        precision=texts.get("lowest_numerical_precision_in_linear"),
        accelerator=system.text("accelerator_model_name"),
        accelerator_count=nodes * each if nodes and each else None,
        system=system.text("system_name"),
        submitter=system.text("submitter"),
        round=next((found[1] for found in rounds if found), None),
        folder=printable(source.name.rpartition("/")[0]),
        scaling_factor=factor or 1,
    )


def recognises(source: Source) -> bool:
    return mllog.has_event(source, "run_start|run_stop|init_start")


def read(source: Source) -> TrainingReading:
    first: dict[str, Fields] = {}
    for key, event in mllog.events(source, _KEYS):
        if key == "run_start" and "run_stop" in first:
            raise BadInput(event.place, say("A second run starts here. Keep each run in a file of its own."))
        first.setdefault(key, event)
    setup, warnings = _setup(source, first), []
    times = {key: mllog.time_s(first[key]) for key in ("init_start", "run_start", "run_stop") if key in first}
    status = minutes = startup_minutes = tokens_per_s = None
    if stop := first.get("run_stop"):
        if "run_start" not in times or times["run_stop"] - times["run_start"] < 0.001:
            raise BadInput(stop.place, say("The run stops without having started. Use the whole log."))
        seconds = times["run_stop"] - times["run_start"]
        about = stop.child("metadata") if stop.has_object("metadata") else Fields("", {})
        status, minutes = (about.text("status") or "").lower() or None, seconds / 60
        if times.get("init_start", times["run_stop"]) <= times["run_start"]:
            startup_minutes = (times["run_start"] - times["init_start"]) / 60
        if setup.benchmark in _PACKED and (length := first.get("max_sequence_length")):
            tokens_per_s = (about.number("samples_count") or 0) * (length.number("value") or 0) / seconds
    else:
        warnings.append(say("The log ends before the run does, so the run counts as failed."))
    if stop and status != "success":
        warnings.append(
            say("The run did not reach its quality target, so its time is not a time to quality.")
        )
    run = Run(setup, status, minutes, startup_minutes, tokens_per_s or None)
    return TrainingReading(format="mlperf-training", runs=(run,), warnings=tuple(warnings))
