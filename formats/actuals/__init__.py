"""What was billed and what was served, after an award."""
