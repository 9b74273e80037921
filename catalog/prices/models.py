from decimal import Decimal

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from core.models import User
from tco.words import say


class PriceList(models.Model):
    provider = models.CharField(max_length=500)
    as_of = models.DateField()
    source = models.TextField()
    sha256 = models.CharField(max_length=64, blank=True, help_text="Of the file. Empty for a shipped list.")
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["provider", "-as_of", "-id"]

    def __str__(self) -> str:
        return say("{0}, {1}", self.provider, self.as_of)


class Plan(models.TextChoices):
    ON_DEMAND = "on_demand", say("On demand")
    SPOT = "spot", "Spot"
    RESERVED = "reserved", say("Reserved")


class Prices(models.QuerySet["ListPrice"]):
    def latest_listed(self) -> "Prices":
        """Without those that a later list of the same provider prices again."""
        same = {name: OuterRef(name) for name in ("instance", "region", "plan", "term_months", "currency")}
        as_of = OuterRef("price_list__as_of")
        later = ListPrice.objects.filter(
            Q(price_list__as_of__gt=as_of)
            | Q(price_list__as_of=as_of, price_list__gt=OuterRef("price_list")),
            price_list__provider=OuterRef("price_list__provider"),
            **same,
        )
        return self.filter(~Exists(later))


class ListPrice(models.Model):
    price_list = models.ForeignKey(PriceList, models.CASCADE, related_name="prices")
    instance = models.CharField(max_length=200)
    accelerator = models.CharField(max_length=100, blank=True)
    accelerators = models.FloatField(null=True)
    region = models.CharField(max_length=100)
    country = models.CharField(max_length=2, blank=True)
    plan = models.CharField(max_length=20, choices=Plan)
    term_months = models.PositiveSmallIntegerField(default=0)
    currency = models.CharField(max_length=3)
    # Text, since SQLite would round a decimal column.
    per_hour = models.CharField(max_length=40, blank=True, help_text="Of the instance. Empty when unknown.")
    per_accelerator_hour = models.FloatField(null=True)
    note = models.TextField(blank=True)

    objects = Prices.as_manager()

    class Meta:
        ordering = ["accelerator", "plan", "currency", F("per_accelerator_hour").asc(nulls_last=True), "id"]
        indexes = [models.Index(fields=["instance", "region"], name="list_price_instance_region")]

    def __str__(self) -> str:
        return say("{0} in {1}", self.instance, self.region)

    @property
    def amount(self) -> Decimal | None:
        return Decimal(self.per_hour) if self.per_hour else None

    @property
    def offerable(self) -> bool:
        """An offer needs a price, and whole accelerators."""
        return bool(self.per_hour) and not (self.accelerators or 0) % 1
