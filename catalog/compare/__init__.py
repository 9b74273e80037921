"""Products side by side, and a quick sum of their energy."""
