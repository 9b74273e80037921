"""Readers of exchange rates."""
