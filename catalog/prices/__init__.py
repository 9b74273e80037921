"""Dated cloud list prices, by region."""
