"""Export rules as dated data."""
