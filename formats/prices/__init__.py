"""Readers of cloud price lists."""
