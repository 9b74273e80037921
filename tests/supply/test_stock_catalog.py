import csv
import datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from catalog.availability import edits, regions, world
from catalog.availability.models import StockReport
from core.models import AuditEvent
from procurement.records import offers
from procurement.records.freezing import freeze
from tco.evaluation import evaluate
from tests.procurement.building import OFFER, client_of, person, small_rfp

REPORTS = "/api/v1/availability/reports/"
REPORT = {
    "provider": "example systems",
    "system": "dgx-b200",
    "country": "MX",
    "status": "in_stock",
    "observed": "2026-11-20",
    "units": 8,
    "source": "Stock list",
}


def send(client, method, address, data=None):
    return getattr(client, method)(address, data, content_type="application/json", headers={"If-Match": "*"})


def report(**changes):
    return edits.add_report(person("procurement"), REPORT | changes)


@pytest.fixture
def rfp(db):
    rfp = small_rfp()
    revise(rfp)
    return rfp


def revise(rfp, **changes):
    system = OFFER["system"] | {"catalog": "dgx-b200"}
    offers.revise_offer(person("procurement"), rfp.offers.get(), OFFER | {"system": system} | changes)


def state(rfp):
    return evaluate(freeze(rfp)).options[0].gates["availability"].state


def test_the_shipped_regions_are_the_references(shared):
    rows = csv.DictReader((shared / "reference/regions.csv").read_text().splitlines())
    expected = {(row["provider"], row["region"], row["country"]) for row in rows}
    assert {(region.provider, region.name, region.country) for region in regions.shipped()} == expected


def test_only_the_same_vendor_system_and_place_count_and_the_latest_holds(rfp):
    before = freeze(rfp).digest()
    report(provider="Another")
    report(system="dgx-h200")
    report(region="mx-1")
    assert freeze(rfp).digest() == before
    report(country="BR")
    assert state(rfp) == "unknown"
    report()
    frozen = freeze(rfp)
    report(observed="2026-11-01", status="announced")
    assert state(rfp) == "pass"
    report(observed="2026-11-25", status="reservable", units=0)
    assert state(rfp) == "fail"
    assert evaluate(frozen).options[0].gates["availability"].state == "pass"


def test_the_offers_own_word_holds_until_it_is_stale_or_contradicted(rfp):
    own = {"status": "reservable", "units": 8, "observed": "2026-11-01"}
    report()
    revise(rfp, supply=own)
    assert state(rfp) == "conditional"
    revise(rfp, supply=own | {"observed": "2026-01-01"})
    assert state(rfp) == "pass"
    report(status="sampling", observed="2026-11-21")
    revise(rfp, supply=own | {"reserved": True})
    assert state(rfp) == "unknown"


def test_a_list_price_shows_as_listed_until_a_report_replaces_it(db):
    def mexico():
        (entry,) = client_of("viewer").get("/api/v1/availability/?country=MX").json()["results"]
        return entry["status"], entry["stale"], entry["units"]

    assert mexico() == ("listed", False, None)
    azure = {"provider": "microsoft azure", "system": "Standard_ND96isr_H200_v5", "accelerator": "H200"}
    old = timezone.localdate() - datetime.timedelta(days=91)
    report(**azure, region="MexicoCentral", country=None, observed=old)
    assert mexico() == ("in_stock", True, 8)
    assert "Mexico: Only a list price" in client_of("viewer").get("/catalog/availability/").text


def test_reports_are_edited_through_the_api_and_audited(db):
    lead = client_of("procurement")
    made = send(lead, "post", REPORTS, REPORT).json()
    assert made["spec"]["accelerator"] == "b200"
    address = f"{REPORTS}{made['id']}/"
    assert send(lead, "put", address, made["spec"] | {"units": 3}).json()["spec"]["units"] == 3
    assert lead.delete(address).status_code == 204
    actions = AuditEvent.objects.filter(action__startswith="availability").values_list("action", flat=True)
    assert sorted(actions) == ["availability.added", "availability.changed", "availability.removed"]


def test_a_corrected_region_replaces_the_shipped_one_until_it_is_removed(db):
    def country():
        return [region.country for region in regions.current() if region.name == "eastus2"]

    lead = client_of("procurement")
    region = {"provider": "azure", "name": "eastus2", "country": "CA", "source": "Test"}
    made = send(lead, "post", "/api/v1/regions/", region).json()
    assert country() == ["CA"]
    assert made in lead.get("/api/v1/regions/").json()["results"]
    assert "Remove eastus2" in lead.get("/catalog/availability/regions/").text
    lead.post(f"/catalog/availability/regions/{made['id']}/remove/")
    assert country() == ["US"]


def test_bad_reports_name_their_place(db):
    lead = client_of("procurement")
    for changes, place in (
        ({"observed": "2199-01-01"}, "observed"),
        ({"country": None}, "country"),
        ({"country": "UK"}, "country"),
        ({"provider": "AWS", "region": "us-east-1"}, "country"),
        ({"accelerator": "h100-sxm"}, "accelerator"),
        ({"system": "A new box"}, "accelerator"),
        ({"source": None}, "source"),
        ({"units": -1}, "units"),
    ):
        answer = send(lead, "post", REPORTS, REPORT | changes)
        assert (answer.status_code, answer.json()["problems"][0]["place"]) == (400, place)
    assert send(lead, "post", REPORTS, [1]).status_code == 400
    assert lead.get("/api/v1/availability/?country=Mexico").status_code == 400
    assert not StockReport.objects.exists()


@pytest.mark.parametrize("role", ["finance", "legal", "viewer"])
def test_only_procurement_edits(db, role):
    pk, client = report().pk, client_of(role)
    region = {"provider": "Cloud", "name": "one", "country": "MX", "source": "Test"}
    added = edits.save_region(person("procurement"), region).pk
    refused = [
        send(client, "post", REPORTS, REPORT),
        send(client, "put", f"{REPORTS}{pk}/", REPORT),
        client.delete(f"{REPORTS}{pk}/"),
        send(client, "post", "/api/v1/regions/", region),
        client.delete(f"/api/v1/regions/{added}/"),
        client.get(f"/catalog/availability/reports/{pk}/"),
        client.post(f"/catalog/availability/reports/{pk}/remove/"),
        client.post("/catalog/availability/regions/", region),
        client.post(f"/catalog/availability/regions/{added}/remove/"),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert client.get(REPORTS).json()["count"] == 1
    assert Client().get("/catalog/availability/").status_code == 302


def test_pages_make_as_many_queries_for_many_reports_as_for_two(db):
    client = client_of("procurement")

    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in ("/catalog/availability/", "/catalog/availability/reports/"):
                assert client.get(address).status_code == 200
        return len(made)

    report(), report(country="BR")
    few = queries()
    spec = StockReport.objects.first().spec
    StockReport.objects.bulk_create(
        StockReport(spec=spec | {"provider": f"Vendor {n}"}, added_by=person("procurement"))
        for n in range(48)
    )
    assert queries() == few


def test_no_marker_hides_another_and_an_unplaced_country_is_kept():
    markers = world.markers(dict.fromkeys(["NL", "BE", "DE", "CH", "FR", "FJ"], "in_stock"))
    spots = [complex(*marker.at) for marker in markers if marker.at]
    assert min(abs(one - other) for index, one in enumerate(spots) for other in spots[:index]) >= 24
    assert [marker.title for marker in markers if not marker.at] == ["Fiji: In stock"]
