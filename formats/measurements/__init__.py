"""Readers of training logs, fabric tests, model configs, traces and telemetry."""

from formats.base import Reader
from formats.measurements import collectives, model_config

READERS: tuple[Reader, ...] = (model_config.READER, collectives.READER)
