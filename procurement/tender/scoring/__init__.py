"""Criteria, and the panel that scores what no figure measures."""
