"""A form that is sent twice acts once, and one that is sent too late loses no text."""
