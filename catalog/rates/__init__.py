"""Dated, sourced exchange rates."""
