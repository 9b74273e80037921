from django.db import models

from catalog.export import pack
from core.append_only import Logged
from core.models import User
from core.versioned import Versioned
from tco.case.export_rules import KINDS, RulePack
from tco.words import say


class RuleVersion(Logged, Versioned):
    """Legal's wording of one entry. The newest replaces the shipped entry, in later releases too."""

    holds = {"spec": "rule"}
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=60)
    number = models.PositiveIntegerField()
    spec = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["kind", "key", "number"], name="one_rule_version_per_number")
        ]

    def __str__(self) -> str:
        return say("{0}, version {1}", self.key, self.number)


def current_pack() -> RulePack:
    newest = {(row.kind, row.key): row.spec for row in RuleVersion.objects.all()}
    if not newest:
        return pack.shipped()
    edits = {kind: [spec for (of, _), spec in newest.items() if of == kind] for kind in KINDS}
    return pack.overlaid(pack.shipped(), RulePack.load(edits))
