from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.append_only import AppendOnly
from core.models import StoredFile
from procurement.models.rfps import Rfp


class Archive(AppendOnly):
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="archives")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file.name

    def get_absolute_url(self) -> str:
        return reverse("procurement:archive", args=[self.rfp_id, self.pk])
