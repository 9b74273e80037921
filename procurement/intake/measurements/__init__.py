"""Attaching imported configs, traces, training logs, fabric tests and soak tests."""
