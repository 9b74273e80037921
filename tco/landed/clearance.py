"""How long transit and customs take."""

from tco.landed.terms import basis, of_shipping, shipping
from tco.situation import Situation
from tco.timeline import Leg
from tco.words import say


def customs_time(situation: Situation) -> list[Leg]:
    terms = shipping(situation.offer)
    if situation.offer.kind != "purchase":
        return []
    legs = [] if terms.transit_days is None else [_stated(situation, "transit_days", say("Transit"))]
    return legs + ([leg] if (leg := in_customs(situation)) else [])


def in_customs(situation: Situation) -> Leg | None:
    """The catalog's usual time is not added to a DDP date, which is the day of arrival at the site."""
    offer, country = situation.offer, situation.country
    if shipping(offer).customs_days is not None:
        return _stated(situation, "customs_days", say("Customs"))
    if country and shipping(offer).ships_from == country:
        return Leg(label=say("Customs"), days=0, source=say("The goods ship from within {0}.", country))
    tariff = situation.case.facts.imports.tariff(country)
    if tariff and tariff.customs_days is not None and basis(offer, country) == "imported":
        source = say("Usual time in {0}, from the catalog of {1}", country, tariff.checked)
        return Leg(label=say("Customs"), days=tariff.customs_days, source=source)
    return None


def _stated(situation: Situation, field: str, label: str) -> Leg:
    days = of_shipping(situation)(field)
    return Leg(
        label=label, days=int(float(days)), source=days.node["source"], grade=days.grade or "estimated"
    )
