"""Vendors' links, the files that they send, and the rounds of their offers."""
