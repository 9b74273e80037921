"""Cost per completed training run: from speed and failure rates to a fleet."""
