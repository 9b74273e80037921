"""Training runs as the speed that an offer's fleet is sized from."""

from typing import Any, get_args

from tco.case.training import TrainingPrecision
from tco.problems import BadInput
from tco.words import say

_SPEED = "tokens_per_s_per_accelerator"
_REPLACED = (_SPEED, "measured_on", "scaling")


def with_speeds(
    evidence: dict[str, Any], chosen: dict[str, Any], alike: list[dict[str, Any]], answers: dict[str, Any]
) -> dict[str, Any]:
    """The evidence with these speeds in place of its own."""
    if not chosen["tokens_per_s"]:
        raise BadInput("use_speed", say("These runs state no speed."))
    stated = (chosen["precision"] or "").lower()
    precision = next((name for name in get_args(TrainingPrecision) if name in stated), None)
    if not (precision := precision or answers.get("training_precision")):
        raise BadInput(
            "training_precision", say("Needed, since a speed holds only at the precision of its runs.")
        )
    speeds = {
        runs["accelerator_count"]: runs["tokens_per_s"] / runs["accelerator_count"]
        for runs in (*alike, chosen)
        if runs["tokens_per_s"] and runs["accelerator_count"]
    }
    origin = {"source": chosen["source"], "grade": chosen["grade"]}
    inputs = {name: value for name, value in evidence.get("inputs", {}).items() if name not in _REPLACED}
    evidence = {name: value for name, value in evidence.items() if name not in _REPLACED}
    if len(speeds) > 1:
        evidence["scaling"] = [{"accelerators": n, _SPEED: speeds[n], **origin} for n in sorted(speeds)]
    else:
        ((evidence["measured_on"], evidence[_SPEED]),) = speeds.items()
        inputs[_SPEED] = origin
    return evidence | {"training_precision": precision, "inputs": inputs}
