"""Screening the parties of each offer, and legal's disposition of each hit."""
