"""What an offer costs once it has cleared customs."""
