"""Forms and read-only listings made from a record's schema, so a new field needs no form code."""
