"""An issued RFP with vendors, and a clock to pass its deadlines."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from procurement.models import Site, Workload
from procurement.records import parts, rfps
from procurement.tender.stages import amendments, service
from procurement.tender.vendors import links
from tests.procurement.building import SITE, TERMS, WORKLOAD, add_benchmark, add_team, person, sweep


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on. Rows' default times keep the real function, so its source is what is replaced."""
    real, passed = timezone.datetime, []

    class Later(real):
        @classmethod
        def now(cls, tz=None):
            return real.now(tz) + sum(passed, timedelta())

    monkeypatch.setattr(timezone, "datetime", Later)
    return lambda **span: passed.append(timedelta(**span))


def in_days(days):
    return timezone.now() + timedelta(days=days)


def draft(**workload):
    lead = person("procurement")
    rfp = rfps.create_rfp(lead, TERMS)
    add_team(rfp)
    parts.add_part(lead, rfp, Site, SITE)
    parts.add_part(lead, rfp, Workload, WORKLOAD | workload)
    add_benchmark(lead, rfp, "sweep.json", sweep())
    return rfp


def issued(sealed=True):
    rfp = draft()
    service.issue(person("procurement"), rfp, in_days(7), sealed)
    return rfp


def invite(rfp, name):
    return links.invite(person("procurement"), rfp, name)[1]


def send(token, name, content, **fields):
    """As the vendor's browser does. The page that comes back."""
    data = {"files": SimpleUploadedFile(name, content), **fields}
    return Client().post(f"/bid/{token}/", data, follow=True).text


def with_terms(rfp, **terms):
    return rfp.terms | {"rfp": rfp.spec | terms}


def amend(rfp, reason="A longer term.", **terms):
    lead = person("procurement")
    amendments.start(lead, rfp, reason)
    rfps.update_rfp(lead, rfp, with_terms(rfp, **(terms or {"months": 36})))
    return amendments.publish(lead, rfp)


def quote(price):
    rows = [
        "Description,Qty,Unit price (USD)",
        f'"Cloud instance with 8x NVIDIA B200, per hour",1,{price}',
    ]
    return "\n".join(rows).encode()
