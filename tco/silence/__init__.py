"""What one offer states and another does not is no advantage."""
