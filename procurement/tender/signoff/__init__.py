"""Proposing an award, signing it off, and making it."""
