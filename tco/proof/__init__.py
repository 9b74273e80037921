"""Whether an offer was tried as it will be delivered."""
