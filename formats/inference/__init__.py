"""Readers of inference benchmarks."""

from formats.inference import inferencex, vllm
from formats.inference.benchmark import InferenceBenchmark

__all__ = ["READERS", "InferenceBenchmark"]

READERS = (vllm.READER, inferencex.READER)
