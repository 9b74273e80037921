from django.db import models

from core.versioned import Versioned
from tco.words import say


class Sheet(Versioned):
    """A release writes only `shipped` and a deployment only `edited`, so neither undoes the other."""

    holds = {"edited": "datasheet"}

    class Kind(models.TextChoices):
        ACCELERATOR = "accelerator"
        SYSTEM = "system"

    kind = models.CharField(max_length=20, choices=Kind.choices)
    key = models.CharField(max_length=60)
    position = models.PositiveIntegerField(null=True)
    shipped = models.JSONField(null=True)
    edited = models.JSONField(null=True)

    class Meta:
        ordering = [models.F("position").asc(nulls_last=True), "key"]
        constraints = [
            models.UniqueConstraint(fields=["kind", "key"], name="catalog_sheet_unique_key"),
            models.CheckConstraint(
                condition=models.Q(shipped__isnull=False) | models.Q(edited__isnull=False),
                name="catalog_sheet_has_figures",
            ),
        ]

    def __str__(self) -> str:
        return say("{0} {1}", self.kind, self.key)

    @property
    def figures(self) -> object:
        return self.edited or self.shipped
