"""Readers of training logs, fabric tests, model configs, traces and telemetry."""

from formats.base import Reader
from formats.measurements import collectives, mlperf_training, model_config, telemetry, traces, training_table

READERS: tuple[Reader, ...] = (
    model_config.READER,
    mlperf_training.READER,
    collectives.READER,
    training_table.READER,
    traces.READER,
    telemetry.READER,
)
