"""Cost per accepted million tokens: from benchmark runs to a fleet."""
