"""Signing in, and what keeps others from doing so. docs/accounts.md is the manual."""
