import csv
import datetime
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core import jobs
from core.forms.form import Stale
from core.jobs.queue import enqueue_due
from core.models import Notification
from procurement.legal.export import desk, service
from procurement.legal.export.standing import standings
from procurement.models import Rfp
from procurement.records import cases, offers
from tco.problems import BadInput
from tests.export.deciding import (
    CLEARED,
    GRANTED,
    add_paper,
    add_rule,
    decide,
    flagged_rfp,
    gate,
    revise,
    rule,
)
from tests.procurement.building import OFFER, client_of, person

JSON = "application/json"


@pytest.fixture
def rfp(db):
    return flagged_rfp()


def stands(rfp):
    return standings([rfp])[0].ruling is not None


def reopenings():
    return list(
        Notification.objects.filter(subject__contains="reopened").values_list("user__username", "body")
    )


def test_only_a_rule_that_touches_the_offer_reopens_it(rfp):
    decide(rfp)
    add_rule(id="peru", destinations="PE")
    assert (
        client_of("legal").post("/catalog/export-rules/review/", {"review_by": "2199-01-01"}).status_code
        == 302
    )
    jobs.run_pending()
    assert stands(rfp) and not reopenings()
    add_rule()
    assert not stands(rfp)  # before any job has run
    jobs.run_pending()
    [(told, cause)] = reopenings()
    assert told == "legal" and "to Licence required." in cause and "The rule mexico has begun" in cause


def test_a_revision_reopens_it_for_good_but_a_price_or_evidence_does_not(rfp):
    decide(rfp)
    revise(rfp, evidence={}, lines=OFFER["lines"][:1], delivery="2150-04-01")
    assert stands(rfp)
    revise(rfp, vendor="Another")
    revise(rfp)
    assert not stands(rfp) and len(reopenings()) == 1


def test_no_edit_lifts_a_block_and_no_import_carries_a_clearance(rfp):
    decide(rfp)
    lead = person("procurement")
    exported = cases.export_case(lead, rfp)
    assert b"Local buyer." in exported
    assert not stands(cases.import_case_file(lead, "case.yaml", exported))
    decide(rfp, {"decision": "blocked", "reasons": "Diversion risk."})
    revise(rfp, id="renamed", kind="cloud", site=None, region={"name": "south", "country": "CL"})
    assert gate(rfp).state == "fail"


@pytest.mark.parametrize("what", ["determination", "attestation"])
def test_an_expiry_reopens_it_in_the_daily_job(rfp, monkeypatch, what):
    today = timezone.localdate()
    until = {"valid_until": str(today)}
    revise(rfp, delivery=str(today))
    if what == "attestation":
        add_paper(rfp, what, {"end_user": "Buyer", "signed_by": "Director", "signed_on": str(today)} | until)
    decide(rfp, CLEARED | (until if what == "determination" else {}))
    assert stands(rfp)
    monkeypatch.setattr(timezone, "localdate", lambda at=None: today + datetime.timedelta(at is None))
    enqueue_due()
    jobs.run_pending()
    assert f"expired on {today}" in reopenings()[0][1]


def test_brazil_clears_only_with_a_licence_that_covers_the_fleet(db):
    rfp = flagged_rfp("BR")
    with pytest.raises(BadInput, match="No licence is valid"):
        decide(rfp)
    licence = add_paper(rfp, "licence", GRANTED | {"quantity": 4})
    decide(rfp)
    assert "covers 4 accelerators" in gate(rfp).reason
    service.save_paper(person("legal"), licence, GRANTED)
    assert gate(rfp).state == "pass"
    service.save_paper(person("legal"), licence, {"country": "BR", "status": "refused"})
    assert gate(rfp).state == "fail" and len(reopenings()) == 1


def test_legal_decides_only_on_what_it_saw_and_never_clears_the_undetermined(rfp):
    seen = service.standing_at(rfp.offers.get(), None).version
    offer = revise(rfp, export={"parties": [{"role": "consignee", "name": "Hosting SA"}]})
    with pytest.raises(Stale):
        service.determine(person("legal"), offer, None, CLEARED, seen)
    with pytest.raises(BadInput, match="parent of Hosting SA"):
        decide(rfp)


def test_only_legal_writes_and_outsiders_see_nothing(rfp):
    page, api = (
        f"/rfps/{rfp.pk}/offers/{rfp.offers.get().pk}/export/",
        f"/api/v1/rfps/{rfp.pk}/offers/buy/export/",
    )
    writes = {
        f"{api}determinations/": CLEARED,
        f"{api}licences/": GRANTED,
        "/api/v1/export-rules/": {"rules": [rule(destinations="PE")]},
    }
    for name in ("procurement", "finance", "viewer"):
        client = client_of(name)
        assert {client.post(path, body, JSON).status_code for path, body in writes.items()} == {403}
        for path in (
            f"{page}decide/",
            f"{page}licences/new/",
            "/catalog/export-rules/entries/rules/embargo/",
        ):
            assert client.post(path, CLEARED).status_code == 403
        assert client.get(page).status_code == client.get(f"{api}determinations/").status_code == 200
    assert client_of("procurement").patch(f"/api/v1/rfps/{rfp.pk}/", {"legal": {}}, JSON).status_code == 400
    outsider = client_of("other", "legal")
    assert (
        outsider.get(page).status_code
        == outsider.post(f"{api}determinations/", CLEARED, JSON).status_code
        == 404
    )
    assert outsider.get("/api/v1/legal/queue/").json()["count"] == 0
    assert not stands(rfp)
    assert [client_of("legal").post(path, body, JSON).status_code for path, body in writes.items()] == [
        201,
        201,
        200,
    ]
    assert stands(rfp)


def test_documents_and_the_attestation_template(rfp):
    client, api = client_of("legal"), f"/api/v1/rfps/{rfp.pk}/offers/buy/export/"
    made = client.post(f"{api}documents/", {"file": SimpleUploadedFile("letter.txt", b"ECCN letter")}).json()
    assert client.get(made["meta"]["file"]).content == b"ECCN letter"
    revise(rfp, vendor="<b>Vendor</b>")
    template = client.get(f"{api}attestation-template/").content.decode()
    assert "&lt;b&gt;Vendor" in template and "5A002.z.1" in template
    assert client.delete(made["meta"]["url"]).status_code == 204


def test_the_queue_its_calendar_and_its_csv(rfp):
    client = client_of("legal")
    add_rule(effective_from="2190-01-01")
    with CaptureQueriesContext(connection) as few:
        assert b"2190-01-01" in client.get("/legal/").content
    count = len(few)
    other = flagged_rfp("BR")
    decide(rfp)
    offers.add_offer(person("procurement"), other, OFFER | {"id": "more", "vendor": "=1+1"})
    with CaptureQueriesContext(connection) as more:
        client.get("/legal/")
    assert len(more) == count
    rows = list(csv.DictReader(io.StringIO(client.get("/legal/queue.csv").content.decode("utf-8-sig"))))
    assert [(row["vendor"], row["outcome"], row["status"]) for row in rows] == [
        ("'=1+1", "licence_required", "undecided"),
        ("Example Systems", "licence_required", "undecided"),
        ("Example Systems", "no_advanced_computing_licence", "cleared"),
    ]


def test_a_pack_is_imported_whole_or_not_at_all_and_history_stays(db):
    client = client_of("legal")

    def imported(content):
        upload = {"pack": SimpleUploadedFile("pack.yaml", content)}
        return client.post("/catalog/export-rules/import/", upload, follow=True).content.decode()

    def outcome(country):
        asked = [{"eccn": "4A090.a", "destination": country, "parent_hq": country, "date": "2027-01-01"}]
        return client.post("/api/v1/export-check/", asked, JSON).json()[0]["outcome"]

    pack = client.get("/catalog/export-rules/pack.yaml").content
    assert "changed: 0" in imported(pack)
    wider = pack.replace(b"BR ID MY", b"BR CL ID MY")
    assert "ZQ is neither" in imported(wider.replace(b"AL CY", b"ZQ CY"))
    assert outcome("CL") == "no_advanced_computing_licence"
    assert "changed: 1" in imported(wider)
    assert outcome("CL") == "licence_required"
    assert (
        b"BR ID MY SG TH"
        in client_of("viewer").get("/catalog/export-rules/entries/rules/five-countries/").content
    )
    assert client.get("/api/v1/export-rules/history/").json()["results"][0]["author"] == "legal"


def test_the_queue_leaves_out_what_will_never_be_bought(rfp):
    decide(rfp)
    offers.add_offer(person("procurement"), rfp, OFFER | {"id": "rival"})
    for stage, queued in (("draft", ["rival", "buy"]), ("awarded", ["buy"]), ("cancelled", [])):
        Rfp.objects.update(stage=stage)
        assert [each.offer.key for each in desk.queue(person("legal"))] == queued
        assert "rival" in client_of("legal").get("/legal/queue.csv").text


def test_a_rules_wording_reopens_nothing_and_its_effect_asks_first(rfp):
    client, page = client_of("legal"), "/catalog/export-rules/entries/rules/mexico/"
    add_rule()
    decide(rfp, CLEARED | {"authorisation": "A letter"})
    assert client.post(page, rule(note="Reread.", title="Mexico", destinations="MX PE")).status_code == 302
    stricter = rule(review_policy="presumption_of_denial")
    assert "this would reopen: 1" in client.post(page, stricter).text and stands(rfp)
    client.post(page, stricter | {"reopen": "on"})
    assert "The effect of the rule mexico has changed." in standings([rfp])[0].reopened
