"""Whether an offer's evidence is like for like, and who accepted it where it is not."""
