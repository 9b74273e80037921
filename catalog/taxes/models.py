from django.db import models


class EditedTariff(models.Model):
    """Replaces a shipped country whole. A reset only empties `spec`, so that versions never repeat."""

    country = models.CharField(max_length=2, unique=True)
    spec = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["country"]

    def __str__(self) -> str:
        return f"Import taxes of {self.country}"
