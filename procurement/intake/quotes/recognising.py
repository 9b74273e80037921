"""Find the offer that a quote repeats or revises."""

import re

from formats.tables import plain
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.lines import DraftLine
from procurement.models import Offer, Rfp
from tco import case

_LEGAL_FORM = re.compile(r"( (inc|llc|ltd|ltda|corp|corporation|co|gmbh|s ?a ?s?|s ?p ?a|de|c ?v|r ?l|s))+$")


def of_vendor(rfp: Rfp, vendor: str | None, sha256: str) -> list[Offer]:
    """Its open offers. Where the quote names no vendor, those that hold this very file."""
    offers = [offer for offer in rfp.offers.filter(withdrawn=False) if offer.record().kind != "api"]
    holders = set(rfp.offers.filter(documents__file__sha256=sha256).values_list("pk", flat=True))
    if vendor is None:
        return [offer for offer in offers if offer.pk in holders]
    return [offer for offer in offers if bare_name(offer.record().vendor) == bare_name(vendor)]


def same_goods(offers: list[Offer], terms: QuoteAnswers, main: DraftLine | None) -> Offer | None:
    """The only one that prices the same system, in the same place and for the same term."""
    if main is None:
        return None
    wanted = (plain(main.quoted.description), main.every, main.term_months)

    def is_same(record: case.Offer) -> bool:
        region = record.region and record.region.name
        lines = [(plain(x.description or ""), x.every, x.terms and x.terms.term_months) for x in record.lines]
        return terms.region in (None, region) and terms.site in (None, record.site) and wanted in lines

    found = [offer for offer in offers if is_same(offer.record())]
    return found[0] if len(found) == 1 else None


def bare_name(vendor: str) -> str:
    return _LEGAL_FORM.sub("", plain(vendor))
