"""Number formats, and what an accelerator's datasheet gives for each."""

from tco.datasheets import Accelerator

_EXPONENT_AND_MANTISSA_BITS = {
    "fp64": (11, 52),
    "fp32": (8, 23),
    "tf32": (8, 10),
    "bf16": (8, 7),
    "fp16": (5, 10),
    "fp8": (4, 3),
    "fp4": (2, 1),
}
_PEAK_FIELD = {
    "fp64": "fp64_tflops",
    "bf16": "bf16_dense_tflops",
    "fp16": "bf16_dense_tflops",
    "fp8": "fp8_dense_tflops",
    "fp4": "fp4_dense_tflops",
}


def covers(used: str, required: str) -> bool:
    """BF16 has more range and FP16 more digits, so neither stands in for the other."""
    bits = zip(_EXPONENT_AND_MANTISSA_BITS[used], _EXPONENT_AND_MANTISSA_BITS[required], strict=True)
    return all(has >= needs for has, needs in bits)


def dense_peak_tflops(accelerator: Accelerator | None, precision: str) -> float | None:
    peak: float | None = getattr(accelerator, _PEAK_FIELD.get(precision, ""), None)
    return peak


def lacks(accelerator: Accelerator | None, precision: str) -> bool:
    """Known to have no hardware for it, which is more than having no published figure."""
    return accelerator is not None and _PEAK_FIELD.get(precision) in accelerator.not_applicable
