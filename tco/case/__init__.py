"""The inputs of an evaluation. A case file, a form and the API all load into these types."""
