"""The levelling sheet: offers as columns, edited in place, with the ranking following."""
