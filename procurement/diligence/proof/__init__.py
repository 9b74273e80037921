"""An offer's proof of concept and its fabric answers."""
