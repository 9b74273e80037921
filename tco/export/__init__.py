"""Flags for counsel under export rules. Nothing here says that a shipment is lawful."""
