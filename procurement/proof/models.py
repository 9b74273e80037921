from django.db import models

from core.append_only import AppendOnly
from core.models import StoredFile
from procurement.models.offers import Offer


class ProofUpload(AppendOnly):
    """Lets an offer's readers download a file. A hash in a record is typed text, and grants nothing."""

    offer = models.ForeignKey(Offer, models.PROTECT, related_name="proof_uploads")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["offer", "file"], name="one_proof_upload_per_file")]

    def __str__(self) -> str:
        return self.file.name
