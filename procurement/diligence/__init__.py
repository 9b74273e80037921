"""Checking what an offer claims."""
