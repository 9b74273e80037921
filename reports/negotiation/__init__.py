"""Trying changes on a stored evaluation, and putting chosen targets to a vendor."""
