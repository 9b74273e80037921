"""Readers of training logs, fabric tests, model configs, traces and telemetry."""

from formats.base import Reader

READERS: tuple[Reader, ...] = ()
