"""Propose an offer's name, system and terms: from the answers, else the quote, else the offer it revises."""

from typing import Any

from django.utils.text import slugify

from catalog import current
from formats.quotes.heading import dates_in
from formats.quotes.records import Quote
from formats.tables import plain
from procurement.models import Offer, Rfp
from procurement.quotes import basis, wording
from procurement.quotes.answers import QuoteAnswers
from tco.datasheets import find_accelerator
from tco.problems import BadInput


def proposed_terms(
    rfp: Rfp, quote: Quote, main: basis.DraftLine | None, said: QuoteAnswers, revised: Offer | None
) -> tuple[QuoteAnswers, list[str]]:
    """With a note for each of the workbook's answers that had to be left out."""
    stated: dict[str, Any] = {}
    notes = []
    for key, value in _stated(quote, main).items():
        try:
            stated |= QuoteAnswers.load({key: value}).dump()
        except BadInput:
            label = QuoteAnswers.about(key).label
            notes.append(f"{label}: “{str(value)[:60]}” could not be used. Enter it below.")
    kept = _kept(revised.spec) if revised else {}
    if said.keep_lines:
        stated = {key: value for key, value in stated.items() if key not in kept}
    terms = kept | stated | said.dump()
    chip = find_accelerator(terms.get("accelerator", ""), current.accelerators())
    if chip:
        terms["accelerator"] = chip.id
    if chip and kept.get("accelerator") not in (None, chip.id) and not said.catalog:
        terms.pop("catalog", None)
    terms |= _system(terms, main)
    if revised:
        terms |= {"id": revised.key} | ({"vendor": kept["vendor"]} if not said.vendor else {})
    terms.setdefault(
        "id", _free_key(rfp, f"{terms.get('vendor', '')[:30]} {terms.get('accelerator', '')[:20]}")
    )
    terms.setdefault("kind", "purchase")
    if main and "units" not in terms and quote.response is None and not basis.counts_hours(main):
        count = main.quoted.quantity or 0
        units = count / (terms.get("accelerators", 1) if basis.prices_accelerators(quote, main) else 1)
        if 1 <= units <= 10**6 and units == int(units):
            terms["units"] = int(units)
    return QuoteAnswers.load(terms), notes


def _stated(quote: Quote, main: basis.DraftLine | None) -> dict[str, Any]:
    stated: dict[str, Any] = {
        "vendor": quote.vendor,
        "valid_until": quote.valid_until,
        "incoterm": quote.incoterm,
    }
    if main:
        chip = wording.accelerator_in(main.quoted.description, current.accelerators())
        stated["accelerator"] = chip and chip.id
        stated["accelerators"] = wording.accelerators_in(main.quoted.description)
        stated["kind"] = "cloud" if main.every != "once" else None
    answered = dict(quote.response or {})
    if "kind" in answered:
        answered["kind"] = plain(answered["kind"])
    stated |= {
        key: answered[key]
        for key in ("kind", "accelerator", "accelerators", "region", "country")
        if key in answered
    }
    if "delivery" in answered:
        days = dates_in(answered["delivery"], day_first=False)
        stated["delivery"] = days[0] if len(days) == 1 else answered["delivery"]
    return stated


def _kept(spec: dict[str, Any]) -> dict[str, Any]:
    """Not the validity, which belonged to the old prices."""
    region, system = spec.get("region", {}), spec.get("system", {})
    kept = {
        key: spec.get(key)
        for key in ("vendor", "kind", "site", "delivery", "incoterm", "included", "not_applicable")
    }
    kept |= {key: system.get(key) for key in ("catalog", "accelerator", "accelerators")}
    kept |= {"region": region.get("name"), "country": region.get("country")}
    return {key: value for key, value in kept.items() if value is not None}


def _system(terms: dict[str, Any], main: basis.DraftLine | None) -> dict[str, Any]:
    """The catalog system that is named, or the only one that fits."""
    systems = current.systems()
    if "catalog" in terms:
        fits = [system for system in systems if system.id == terms["catalog"]]
    else:
        wanted = (terms.get("accelerator"), terms.get("accelerators"))
        fits = [system for system in systems if (system.accelerator, system.accelerators) == wanted]
        words = plain(main.quoted.description) if main else ""
        if "liquid" in words or " dlc" in words:
            fits = [system for system in fits if system.cooling != "air"]
        elif {"air", "aire", "ar"} & set(words.split()):
            fits = [system for system in fits if system.cooling == "air"]
    if len(fits) != 1:
        return {}
    found = {"catalog": fits[0].id, "accelerator": fits[0].accelerator, "accelerators": fits[0].accelerators}
    return {key: value for key, value in found.items() if key not in terms and value}


def _free_key(rfp: Rfp, words: str) -> str:
    stem, taken = slugify(words) or "quote", set(rfp.offers.values_list("key", flat=True))
    return next(
        key for n in range(1, len(taken) + 2) if (key := stem if n == 1 else f"{stem}-{n}") not in taken
    )
