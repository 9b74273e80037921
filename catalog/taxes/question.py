"""What the page and the API both ask: a country's charges on one day."""

import datetime
from collections.abc import Mapping

from django.http import Http404
from django.utils import timezone

from catalog.taxes import tariffs
from core.forms.kinds import asked_in
from tco.case.rfp import Day
from tco.case.tariffs import Tariff
from tco.records import Entered
from tco.words import say


class _Question(Entered):
    on: Day | None = None


def day_asked(query: Mapping[str, str]) -> datetime.date:
    return asked_in(_Question, query).on or timezone.localdate()


def tariff_or_404(country: str) -> Tariff:
    if tariff := tariffs.current().get(country.upper()):
        return tariff
    raise Http404(say("The catalog has no import taxes for this country."))
