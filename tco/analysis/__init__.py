"""How sure a ranking is, and what would change it. It replays the headline figures' own traces."""
