"""What an offer's performance on one workload rests on."""

from typing import Annotated, Any

from pydantic import Discriminator, Tag

from tco.case.batch import BatchEvidence
from tco.case.inference import InferenceEvidence
from tco.case.training import TrainingEvidence

EVIDENCE: dict[str, type[InferenceEvidence | TrainingEvidence | BatchEvidence]] = {
    "inference": InferenceEvidence,
    "training": TrainingEvidence,
    "batch": BatchEvidence,
}
"""By the kind of workload."""


def _kind(data: Any) -> str:
    """Evidence does not name its kind, so its keys decide. The case checks that it suits its workload."""
    if isinstance(data, dict):
        return f"[{max(EVIDENCE, key=lambda kind: len(data.keys() & EVIDENCE[kind].model_fields))}]"
    return f"[{next((kind for kind, cls in EVIDENCE.items() if isinstance(data, cls)), 'inference')}]"


Evidence = Annotated[
    Annotated[InferenceEvidence, Tag("[inference]")]
    | Annotated[TrainingEvidence, Tag("[training]")]
    | Annotated[BatchEvidence, Tag("[batch]")],
    Discriminator(_kind),
]
