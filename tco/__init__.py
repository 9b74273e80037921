"""The arithmetic: typed frozen inputs in, results out. No Django, clock or unseeded randomness."""
