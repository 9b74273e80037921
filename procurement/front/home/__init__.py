"""Finding one's way: what waits for each person, an RFP's tabs, its steps, and what its words mean."""
