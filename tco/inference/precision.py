"""What a precision's name means for memory and for arithmetic."""

import re

from tco.case.shapes import ModelShape
from tco.datasheets import Accelerator

_BITS = (
    (r"fp4|int4|nf4|w4|awq|gptq", 4),
    (r"fp8|int8|w8|float8", 8),
    (r"bf16|fp16|float16|half", 16),
    (r"fp32|float32", 32),
)
_SCALES_BITS = {4: 0.5}
"""Per weight: 4-bit formats keep up to one 8-bit scale for each 16 weights."""


def bits_of(precision: str | None) -> int | None:
    return next((bits for pattern, bits in _BITS if re.search(pattern, (precision or "").casefold())), None)


def checkpoint_bits(shape: ModelShape) -> int | None:
    return bits_of(shape.quantisation) if shape.quantisation else 16


def weight_bytes(shape: ModelShape, bits: int) -> float:
    """The checkpoint's own size where it has this precision. Quantisers leave embeddings at 16 bits."""
    if shape.checkpoint_bytes and checkpoint_bits(shape) == bits:
        return shape.checkpoint_bytes
    embeddings = shape.embedding_params or 0
    rest = (shape.total_params - embeddings) * (bits + _SCALES_BITS.get(bits, 0))
    return (rest + embeddings * max(bits, 16)) / 8


def dense_tflops(chip: Accelerator, bits: int) -> float | None:
    """A chip that lacks a narrow format computes in the next wider one. An unknown rate stays unknown."""
    for width, field in ((4, "fp4_dense_tflops"), (8, "fp8_dense_tflops")):
        if bits <= width and field not in chip.not_applicable:
            rate: float | None = getattr(chip, field)
            return rate
    return chip.bf16_dense_tflops
