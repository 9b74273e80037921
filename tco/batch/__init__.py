"""Cost per completed job: from one job's wall time to a fleet."""
