"""How well an offer's network carries collective traffic."""
