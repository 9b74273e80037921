from django.db import models

from core.versioned import Versioned
from tco.words import say


class EditedTariff(Versioned):
    """Replaces a shipped country whole. A reset only empties `spec`, so that versions never repeat."""

    holds = {"spec": "tariff"}
    country = models.CharField(max_length=2, unique=True)
    spec = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["country"]

    def __str__(self) -> str:
        return say("Import taxes of {0}", self.country)
