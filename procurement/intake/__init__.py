"""How files, prices and presets become offers and evidence."""
