"""Whose each file of evidence is, and keeping it from that vendor's rivals."""
