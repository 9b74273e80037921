"""Importing a price list into the catalog, and making an offer of a list price."""
