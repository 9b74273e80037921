"""How well each platform supports a library."""
