"""The parts of the TCO report."""
