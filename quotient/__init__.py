"""The Django project and the `quotient` command."""
