"""Readers of restricted-party lists."""
