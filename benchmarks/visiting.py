"""Signed-in users who open the main pages over HTTP, and think between them."""

import http.client
import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.conf import settings
from django.test import Client
from django.urls import reverse

from core.models import Role, User
from procurement.records.access import rfps_of

THINK_S = (1, 3)


class Visit(NamedTuple):
    page: str
    took_ms: float
    failed: bool


class Visitor:
    """Works in the newest of its team's RFPs."""

    def __init__(self, user: User, port: int) -> None:
        client, rfp = Client(), rfps_of(user).latest("id")
        client.force_login(user)
        name, result = settings.SESSION_COOKIE_NAME, rfp.evaluations.values_list("pk", flat=True)[0]
        self._headers, self._port = {"Cookie": f"{name}={client.cookies[name].value}"}, port
        self._chance = random.Random(user.username)
        self._pages = {
            "RFPs": ["/"],
            "Overview": [rfp.get_absolute_url()],
            "Offers": [reverse("procurement:offers", args=[rfp.pk])],
            "Offer": [offer.get_absolute_url() for offer in rfp.offers.all()],
            "Benchmarks": [reverse("procurement:benchmarks", args=[rfp.pk])],
            "Ranking": [reverse("reports:ranking", args=[result])],
            "Gates": [reverse("reports:section", args=[result, "gates"])],
            "Costs": [reverse("reports:section", args=[result, "costs"])],
            "RFPs by API": ["/api/v1/rfps/"],
        }
        if user.role == Role.LEGAL:
            self._pages["Legal's queue"] = [reverse("procurement:legal")]

    def browse(self, until_s: float) -> list[Visit]:
        visits: list[Visit] = []
        while True:
            for page in self._chance.sample(list(self._pages), len(self._pages)):
                time.sleep(self._chance.uniform(*THINK_S))
                if time.monotonic() > until_s:
                    return visits
                started = time.perf_counter()
                failed = not self._opens(self._chance.choice(self._pages[page]))
                visits.append(Visit(page, 1000 * (time.perf_counter() - started), failed))

    def _opens(self, path: str) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=60)
        try:
            connection.request("GET", path, headers=self._headers)
            response = connection.getresponse()
            # Nothing changes during a run, so a result that is called out of date is an error too.
            stale = re.search(rb"ranking is out of date|inputs have changed since", response.read())
            return response.status == 200 and not stale
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()


def browse(visitors: list[Visitor], seconds: float) -> list[Visit]:
    until_s = time.monotonic() + seconds
    with ThreadPoolExecutor(len(visitors)) as pool:
        return [visit for own in pool.map(lambda each: each.browse(until_s), visitors) for visit in own]


def p95_ms(visits: list[Visit]) -> float:
    return sorted(visit.took_ms for visit in visits)[int(0.95 * len(visits))]


def medians(visits: list[Visit]) -> str:
    pages = sorted({visit.page for visit in visits})
    return ", ".join(
        f"{page} {statistics.median(v.took_ms for v in visits if v.page == page):.0f}" for page in pages
    )
