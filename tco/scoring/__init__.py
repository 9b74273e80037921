"""Weighted scores, which stand beside the order of cost per result."""
