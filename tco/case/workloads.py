"""The kinds of work, and of evidence for it."""

from typing import Annotated, Any

from pydantic import Discriminator, Tag

from tco.case.batch import BatchEvidence, BatchWorkload
from tco.case.inference import InferenceEvidence, InferenceWorkload
from tco.case.training import TrainingEvidence, TrainingWorkload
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


EVIDENCE: dict[str, type[InferenceEvidence | TrainingEvidence | BatchEvidence]] = {
    "inference": InferenceEvidence,
    "training": TrainingEvidence,
    "batch": BatchEvidence,
}
"""By the kind of workload."""


def _evidence_kind(data: Any) -> str:
    """Evidence does not name its kind, so its keys decide. The case checks that it suits its workload."""
    if isinstance(data, dict):
        return f"[{max(EVIDENCE, key=lambda kind: len(data.keys() & EVIDENCE[kind].model_fields))}]"
    return f"[{next((kind for kind, cls in EVIDENCE.items() if isinstance(data, cls)), 'inference')}]"


Evidence = Annotated[
    Annotated[InferenceEvidence, Tag("[inference]")]
    | Annotated[TrainingEvidence, Tag("[training]")]
    | Annotated[BatchEvidence, Tag("[batch]")],
    Discriminator(_evidence_kind),
]
