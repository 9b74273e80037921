from django.db import models

from catalog.screening.models import PartyList
from core.append_only import AppendOnly
from core.models import User
from core.versioned import Versioned
from procurement.models.offers import Offer
from procurement.models.rfps import Rfp
from tco.words import say


class ScreenedName(Versioned):
    """What one edition of a list holds for one name, so that freezing a case matches nothing."""

    holds = {"hits": "hits"}
    edition = models.ForeignKey(PartyList, models.PROTECT, related_name="+")
    name = models.TextField()
    hits = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="one_screening_per_name")]

    def __str__(self) -> str:
        return self.name


class RaisedHit(models.Model):
    """Legal has been told of it, so the next list does not reopen the offer for it again."""

    offer = models.ForeignKey(Offer, models.CASCADE, related_name="+")
    version = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["offer", "version"], name="one_raising_per_hit")]

    def __str__(self) -> str:
        return self.version


class HitDisposition(AppendOnly, Versioned):
    """The last one for a hit holds, in every offer of the RFP that names the party."""

    holds = {"spec": "hit"}
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="dispositions")
    party = models.TextField()
    spec = models.JSONField(help_text="The hit as legal saw it, with its disposition.")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return say("{0}: {1}", self.party, self.spec["name"])
