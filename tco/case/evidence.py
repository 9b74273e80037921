"""What an offer's performance on one workload rests on."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Tag, model_validator

from tco.case.sourced import AtLeastOne, NonNegative, Positive, Sourced
from tco.case.workloads import PositiveShare
from tco.records import About, Entered, Record, Text, refuse
from tco.runs import Run


class Benchmark(Record):
    """A benchmark file's runs. A case holds each file once, however many offers point at it."""

    sha256: str = ""
    """Of the original file."""
    runs: tuple[Run, ...]


class RunFacts(Entered):
    """Properties of a benchmark run."""

    model: Annotated[Text | None, About("Model")] = None
    hardware: Annotated[Text | None, About("Accelerator")] = None
    engine: Annotated[Text | None, About("Serving engine")] = None
    precision: Annotated[Text | None, About("Precision")] = None
    layout: Annotated[Text | None, About("Layout")] = None
    accelerator_count: Annotated[AtLeastOne | None, About("Accelerators in one replica")] = None
    input_tokens: Annotated[Positive | None, About("Input length", "tokens")] = None
    output_tokens: Annotated[Positive | None, About("Output length", "tokens")] = None


class InferenceEvidence(Sourced):
    file: Annotated[Text | None, About("Benchmark file")] = None
    files: Annotated[
        tuple[Text, ...], About("More benchmark files", help="For tools that write one file for each load.")
    ] = ()
    where: Annotated[RunFacts, About("Use only the runs with")] = RunFacts()
    tested_with: Annotated[
        RunFacts, About("What the file does not state", help="vLLM, for one, does not record the hardware.")
    ] = RunFacts()
    quality_pass_rate: Annotated[
        PositiveShare | None,
        About("Quality pass rate", "share", "Replies that pass your check, with this model and precision."),
    ] = None

    def file_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(([self.file] if self.file else []) + list(self.files)))


class TrainingEvidence(Sourced):
    tokens_per_s_per_accelerator: Annotated[
        Positive | None, About("Measured speed", "tokens/s", "Per accelerator. It is used in place of MFU.")
    ] = None
    peak_tflops: Annotated[
        Positive | None, About("Peak compute", "TFLOPS", "Per accelerator. Dense, never sparse.")
    ] = None
    mfu: Annotated[
        PositiveShare | None, About("MFU", "share", "The share of peak that training reaches.")
    ] = None
    accelerator_mtbf_hours: Annotated[
        Positive | None, About("Mean time between failures", "hours", "Per accelerator.")
    ] = None
    checkpoint_minutes: Annotated[Positive | None, About("Time to write a checkpoint", "minutes")] = None
    restart_minutes: Annotated[NonNegative | None, About("Time to restart", "minutes")] = None
    checkpoint_interval_hours: Annotated[
        Positive | None, About("Checkpoint interval", "hours", "The best one, unless given.", advanced=True)
    ] = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.tokens_per_s_per_accelerator is None and (self.peak_tflops is None) != (self.mfu is None):
            missing = "mfu" if self.mfu is None else "peak_tflops"
            raise refuse("Give both peak compute and MFU, or a measured speed.", missing)
        if self.accelerator_mtbf_hours is not None:
            for name in ("checkpoint_minutes", "restart_minutes"):
                if getattr(self, name) is None:
                    raise refuse("Needed to price failures, since a time between them is given.", name)
        return self


EVIDENCE: dict[str, type[InferenceEvidence | TrainingEvidence]] = {
    "inference": InferenceEvidence,
    "training": TrainingEvidence,
}
"""By the kind of workload."""


def _kind(data: Any) -> str:
    """Evidence does not name its kind, so its keys decide. The case checks that it suits its workload."""
    if isinstance(data, dict):
        return f"[{max(EVIDENCE, key=lambda kind: len(data.keys() & EVIDENCE[kind].model_fields))}]"
    return f"[{next((kind for kind, cls in EVIDENCE.items() if isinstance(data, cls)), 'inference')}]"


Evidence = Annotated[
    Annotated[InferenceEvidence, Tag("[inference]")] | Annotated[TrainingEvidence, Tag("[training]")],
    Discriminator(_kind),
]
