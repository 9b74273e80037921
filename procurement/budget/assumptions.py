"""What a budget assumes where no quote says it, each with its range and source."""

from dataclasses import replace
from typing import Any

from procurement.budget.question import Question
from procurement.intake.presets import library
from procurement.records.assumptions import Assumption
from tco.records import Grade, Record
from tco.words import Said, english, say

GUESS = say("A planning guess with no published source.")
TYPED = say("Your figure.")
_CLUSTERMAX = say("SemiAnalysis ClusterMAX, read second-hand. The range is a guess.")
_NETWORK = say("Epoch AI puts the network at 19% of a training cluster. Serving is guessed to need half.")
_SUPPORT = say("Nothing under a warranty, and up to 12% without one (Introl, read second-hand).")
_RESERVED = say(
    "Azure's H200 is 45% off for a year and 50% for three. CoreWeave's H100 is 20% off for a year."
)
_IMPORT_TAXES = say("A guess. They come to about 1% in Mexico, 7% in Chile and 85% in Brazil.")
_REACHED = say("Half gives an H200 about the 40% of peak that Llama 3's training reached.")


class Assumed(Record):
    field: str
    """Of the question, where it can be changed."""
    low: float
    value: float
    high: float
    source: Said
    grade: Grade = "assumed"

    def stated(self, name: str, times: float = 1) -> dict[str, Any]:
        """As a field of a case's record."""
        ends = {"low": self.low * times, "high": self.high * times}
        note = {"source": english(self.source)[:500], "grade": self.grade, **ends}
        return {name: self.value * times, "inputs": {name: note}}


def typed(field: str, value: float) -> Assumed:
    return Assumed(field=field, low=value, value=value, high=value, source=TYPED)


def site_preset(country: str) -> library.Preset:
    """Where there is none for the country, the same hall with a guess for the price of power."""
    if own := next((site for site in library.SITES.values() if site.stated["country"] == country), None):
        return own
    usual = library.SITES["united-states"]
    hall = (each for each in usual.assumptions if each.path != "energy_price")
    return replace(
        usual,
        stated=usual.stated | {"id": country.lower(), "country": country},
        assumptions=(Assumption("energy_price", 0.16, library.GUESS, (0.08, 0.35)), *hall),
    )


def assumptions(question: Question, taxes_known: bool) -> dict[str, Assumed]:
    usual = {
        "network": (0.11, 0.23, 0.33, _NETWORK) if question.trains else (0.05, 0.11, 0.23, _NETWORK),
        "storage": (36, 113, 300, _CLUSTERMAX),
        "support": (0, 0.06, 0.12, _SUPPORT),
        "salary": (150_000, 200_000, 350_000, _CLUSTERMAX),
        "own_staff": (0.5, 1, 2, GUESS),
        "rent_staff": (0.25, 0.5, 1, GUESS),
        "residual": (0, 0.1, 0.3, GUESS),
        "freight": (1_000, 3_000, 8_000, GUESS),
        "reserved_discount": (0.2, 0.3, 0.45, _RESERVED)
        if question.term_months == 12
        else (0.2, 0.4, 0.5, _RESERVED),
    }
    if question.trains:
        usual["speed_reached"] = (0.3, 0.5, 0.8, _REACHED)
    else:
        usual["quality"] = (0.9, 0.97, 1, GUESS)
    if question.unit == "users_per_day":
        each_day = question.requests_of_a_user
        usual["requests_per_user"] = (each_day, each_day, each_day, GUESS)
    if not taxes_known:
        usual["import_taxes"] = (0, 0.1, 0.85, _IMPORT_TAXES)
    for each in site_preset(question.country).assumptions:
        if each.path in Question.model_fields:
            low, high = each.between or (each.value * 0.7, each.value * 1.3)
            usual[each.path] = (low, each.value, high, each.source)
    return {
        field: Assumed(field=field, low=low, value=value, high=high, source=source)
        if (stated := getattr(question, field)) is None
        else typed(field, stated)
        for field, (low, value, high, source) in usual.items()
    }
