"""After the award: contracts, their acceptance, and promised against actual."""
