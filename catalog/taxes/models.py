from django.db import models

from core.versioned import Versioned


class EditedTariff(Versioned):
    """Replaces a shipped country whole. A reset only empties `spec`, so that versions never repeat."""

    holds = {"spec": "tariff"}
    country = models.CharField(max_length=2, unique=True)
    spec = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["country"]

    def __str__(self) -> str:
        return f"Import taxes of {self.country}"
