"""Restricted-party screening: matching names against lists, and what a match does to the export gate."""
