"""The shapes of common open models."""

from tco.case.shapes import ModelShape


def find_shape(model: str) -> ModelShape | None:
    return None
