"""Whether a site can power, cool and carry a fleet."""
