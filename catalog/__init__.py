"""Dated, sourced, shareable claims about hardware. Negotiated prices and private benchmarks stay out."""
