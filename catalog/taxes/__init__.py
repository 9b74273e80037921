"""Import duties and taxes as dated data."""
