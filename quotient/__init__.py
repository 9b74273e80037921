"""The Django project and the `quotient` command."""

import gc

# Formulas and PDF layouts are many small objects that live on, and Python's default searched them every 700.
gc.set_threshold(50_000)
