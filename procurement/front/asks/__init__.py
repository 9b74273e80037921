"""What an evaluation asks of the offers that it could not rank, and the buyer's answers."""
