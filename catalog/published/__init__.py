"""Public inference benchmarks, with their credit."""
