"""After the award: the promise by month, and what became of it."""
