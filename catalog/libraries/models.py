from django.db import models

from core.versioned import Versioned


class EditedLibrary(Versioned):
    """A deployment's own ratings. They replace the shipped library of the same id."""

    holds = {"spec": "library"}
    key = models.CharField(max_length=60, unique=True)
    spec = models.JSONField(
        null=True, help_text="Null once taken back. The row stays, so versions only rise."
    )
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key
