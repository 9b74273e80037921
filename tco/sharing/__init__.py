"""One fleet for several workloads."""
