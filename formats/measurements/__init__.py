"""Readers of training logs, fabric tests, model configs, traces and telemetry."""
