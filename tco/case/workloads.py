"""The kinds of work. Each workload is a lot with a fleet of its own."""

from typing import Annotated, Any

from pydantic import Discriminator, Tag

from tco.case.batch import BatchWorkload
from tco.case.inference import InferenceWorkload
from tco.case.training import TrainingWorkload
from tco.words import joined, say

WORKLOADS: dict[str, type[InferenceWorkload | TrainingWorkload | BatchWorkload]] = {
    "inference": InferenceWorkload,
    "training": TrainingWorkload,
    "batch": BatchWorkload,
}


def _kind(data: Any) -> str | None:
    kind = data.get("kind") if isinstance(data, dict) else getattr(data, "kind", None)
    return f"[{kind}]" if isinstance(kind, str) and kind in WORKLOADS else None


Workload = Annotated[
    Annotated[InferenceWorkload, Tag("[inference]")]
    | Annotated[TrainingWorkload, Tag("[training]")]
    | Annotated[BatchWorkload, Tag("[batch]")],
    Discriminator(
        _kind,
        custom_error_type="refused_kind",
        custom_error_message=say("Must be one of: {0}.", joined(WORKLOADS)),
        custom_error_context={"field": "kind"},
    ),
]
