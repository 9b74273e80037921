"""What every API endpoint shares. docs/api.md gives the conventions."""
