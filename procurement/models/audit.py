from django.db import models
from django.urls import reverse

from core.append_only import Logged
from core.models import StoredFile
from procurement.models.rfps import Rfp


class Archive(Logged):
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="archives")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file.name

    def get_absolute_url(self) -> str:
        return reverse("procurement:archive", args=[self.rfp_id, self.pk])
