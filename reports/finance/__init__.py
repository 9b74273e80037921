"""The parts of the costs section and the TCO report."""
