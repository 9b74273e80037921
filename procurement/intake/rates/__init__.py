"""Importing exchange rates into the catalog, and taking them into an RFP."""
