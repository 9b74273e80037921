"""Vendors' token prices on the import page."""
