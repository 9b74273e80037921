"""Whether an offer can be had, and when."""
