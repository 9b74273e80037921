"""Readers of inference benchmarks."""

from formats.inference import (
    aiperf,
    aiperf_csv,
    aiperf_records,
    console,
    guidellm,
    guidellm_csv,
    inferencex,
    mlperf_log,
    mlperf_round,
    mlperf_system,
    sglang,
    table,
    vllm,
)
from formats.inference.benchmark import InferenceBenchmark

__all__ = ["READERS", "InferenceBenchmark"]

READERS = (
    vllm.READER,
    sglang.READER,
    inferencex.READER,
    guidellm.READER,
    aiperf.READER,
    *aiperf_records.READERS,
    console.READER,
    *mlperf_log.READERS,
    mlperf_round.READER,
    *mlperf_system.READERS,
    aiperf_csv.READER,
    guidellm_csv.READER,
    table.READER,
)
