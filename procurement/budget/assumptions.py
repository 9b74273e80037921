"""What a budget assumes where no quote says it, each with its range and source."""

from typing import Any

from procurement.budget.question import REQUESTS_PER_USER, Question
from procurement.intake.presets import library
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


def site_preset(country: str) -> library.Preset | None:
    return next((site for site in library.SITES.values() if site.stated["country"] == country), None)


def assumptions(question: Question) -> dict[str, Assumed]:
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
        usual["requests_per_user"] = (REQUESTS_PER_USER, REQUESTS_PER_USER, REQUESTS_PER_USER, GUESS)
    site = site_preset(question.country)
    for each in site.assumptions if site else ():
        if each.path in Question.model_fields:
            low, high = each.between or (each.value * 0.7, each.value * 1.3)
            usual[each.path] = (low, each.value, high, each.source)
    return {
        field: Assumed(field=field, low=low, value=value, high=high, source=source)
        if (stated := getattr(question, field)) is None
        else typed(field, stated)
        for field, (low, value, high, source) in usual.items()
    }
