"""Readers of dependency lists."""
