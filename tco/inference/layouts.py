"""How one replica spreads a model over its accelerators."""

import re
from dataclasses import dataclass

from tco.case.shapes import ModelShape
from tco.words import joined, say

_MOST_STAGES = 8


@dataclass(frozen=True)
class Layout:
    tensor: int
    pipeline: int = 1
    copies: int = 1
    """Groups of tensor × pipeline accelerators, each with its own requests."""
    expert_group: int | None = None
    """With data-parallel attention: the accelerators that share the experts. Each repeats all the rest."""

    @property
    def accelerators(self) -> int:
        return self.tensor * self.pipeline * self.copies

    @property
    def label(self) -> str:
        if self.expert_group:
            return say("DP{0} EP{1}", self.copies, self.expert_group)
        sizes = (("TP", self.tensor), ("PP", self.pipeline), ("DP", self.copies))
        return joined((f"{name}{size}" for name, size in sizes if size > 1 or name == "TP"), " ")

    def weight_share(self, shape: ModelShape) -> float:
        """Of the model's weights, on one accelerator."""
        if self.expert_group:
            experts = (shape.expert_params or 0) / shape.total_params
            return (1 - experts + experts / self.expert_group) / self.pipeline
        return 1 / (self.tensor * self.pipeline)

    def impossible(self, shape: ModelShape) -> str | None:
        if shape.heads % self.tensor:
            message = say("The model's {0} attention heads cannot be divided among {1} accelerators.")
            return message.format(shape.heads, self.tensor)
        if self.pipeline > shape.layers:
            return say("The model's {0} layers cannot fill {1} pipeline stages.", shape.layers, self.pipeline)
        return None


def tested_layout(text: str | None, count: int) -> Layout:
    """Of a disaggregated deployment, the side that decodes, since it holds the requests."""
    text = (text or "").casefold()
    if decoding := re.search(r"(\d{1,6}) decode", text):
        count = int(decoding[1]) or count
    text = text.rpartition("; decode")[2]

    def size(name: str) -> int | None:
        found = re.search(rf"\b{name}[ =]?([1-9]\d{{0,5}})", text)
        return min(int(found[1]), count) if found else None

    pipeline = size("pp") or 1
    tensor = size("tp") or max(count // (pipeline * (size("dp") or 1)), 1)
    if "dp attention" in text:
        return Layout(1, pipeline, max(count // pipeline, 1), max(tensor, size("ep") or 1))
    return Layout(tensor, pipeline, max(count // (tensor * pipeline), 1))


def candidate_layouts(shape: ModelShape, accelerators_per_unit: int) -> list[Layout]:
    """Smallest first: tensor parallel inside a unit, then pipeline stages."""
    widths = [2**n for n in range(7) if 2**n <= accelerators_per_unit and shape.heads % 2**n == 0]
    stages = range(2, min(_MOST_STAGES, shape.layers) + 1)
    return [*map(Layout, widths), *(Layout(widths[-1], count) for count in stages)]
