from django.db import models

from core.models import User
from tco.words import say


class RateSheet(models.Model):
    """What one source gave on one day. Of two sheets of a day, the one added later holds."""

    date = models.DateField(db_index=True)
    base = models.CharField(max_length=3)
    rates = models.JSONField(help_text="Units of each currency for one of the base, as decimal text.")
    source = models.TextField()
    typed = models.BooleanField(default=False)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return say("{0}, {1}", self.source, self.date)
