import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from catalog.screening import lists
from catalog.screening.download import download
from core import jobs
from core.jobs.queue import enqueue_due
from core.models import Notification
from procurement.legal.export import desk
from procurement.legal.screened import hits_in, screening_of
from procurement.records import offers
from procurement.records.freezing import freeze
from reports.cells import Cells
from reports.sections import screening as section
from tco.evaluation import evaluate
from tests.export.deciding import decide, flagged_rfp, gate
from tests.procurement.building import OFFER, client_of, person, small_rfp
from tests.screening.lists import NAMES, csl, load_list

DISMISSED = {"verdict": "different_party", "reasons": "Another country and registry number."}
RESELLER = {"role": "reseller", "name": "Andes Resale", "parent": "Zorvantec", "parent_country": "MX"}


@pytest.fixture
def rfp(finish_jobs):
    return small_rfp()


def checks(rfp):
    last = gate(rfp).checks[-1]
    return last.state, last.reason


def waiting_for(user):
    return desk.matches_waiting(desk.queue(user))


def add_reseller(rfp):
    offers.revise_offer(person("procurement"), rfp.offers.get(), OFFER | {"export": {"parties": [RESELLER]}})


def dispose(rfp, who, body):
    [key] = hits_in(screening_of(rfp))
    url = reverse("procurement_api:dispositions", args=[rfp.pk, key])
    return client_of(who, "legal" if who == "outsider" else None).post(url, body, "application/json")


def upload(who, content, **fields):
    data = {"files": SimpleUploadedFile("list.csv", content), **fields}
    return client_of(who).post(reverse("catalog:screening"), data)


def test_unknown_until_a_list_is_loaded_and_each_party_is_screened(rfp, finish_jobs):
    assert checks(rfp) == ("conditional", "Restricted-party screening is unknown: no list is loaded.")
    upload("legal", csl(), date="2026-11-30")
    finish_jobs()
    assert checks(rfp)[0] == "pass"
    assert "2026-11-30" in checks(rfp)[1]
    case = freeze(rfp)
    renamed = case.model_copy(update={"offers": (case.offers[0].model_copy(update={"vendor": "New"}),)})
    assert (
        evaluate(renamed).options[0].gates["export"].checks[-1].reason == "The screening of New is unknown."
    )
    add_reseller(rfp)
    finish_jobs()
    assert checks(rfp)[1].startswith(f"Zorvantec may be a restricted party: {NAMES[0]}")


@pytest.mark.parametrize("route", ["offer_export", "export_decide"])
def test_legal_sees_the_screening_where_it_decides(rfp, finish_jobs, route):
    upload("legal", csl(), date="2026-11-30")
    add_reseller(rfp)
    finish_jobs()
    page = client_of("legal").get(reverse(f"procurement:{route}", args=[rfp.pk, rfp.offers.get().pk])).text
    parties = page.partition("Restricted parties</h3>")[2].partition("</dl>")[0]
    assert "Zorvantec" in parties and reverse("procurement:screening", args=[rfp.pk]) in parties


def test_a_disposition_is_legals_and_lasts_while_the_entry_does(rfp, finish_jobs):
    add_reseller(rfp)
    load_list()
    finish_jobs()
    told = Notification.objects.filter(user=person("legal"), subject__startswith="Possible restricted")
    assert [dispose(rfp, who, DISMISSED).status_code for who in ("procurement", "outsider")] == [403, 404]
    page = reverse("procurement:screening", args=[rfp.pk])
    assert client_of("procurement").post(page, DISMISSED).status_code == 403
    assert dispose(rfp, "legal", DISMISSED | {"version": "older"}).status_code == 400
    assert dispose(rfp, "legal", DISMISSED).status_code == 201
    load_list([*NAMES, "Unrelated Marimba"])
    finish_jobs()
    assert (checks(rfp)[0], told.count()) == ("pass", 1)
    load_list(policy="Case by case")
    finish_jobs()
    assert (checks(rfp)[0], told.count()) == ("conditional", 2)
    dispose(rfp, "legal", {"verdict": "confirmed", "reasons": "Same registry number."})
    load_list(NAMES[1:])
    finish_jobs()
    assert checks(rfp)[0] == "fail"
    case = freeze(rfp)
    assert "Same registry number." in str(list(section.build(Cells(case, evaluate(case))).blocks))
    api = client_of("viewer").get(reverse("procurement_api:screening", args=[rfp.pk])).json()
    assert [party["state"] for party in api["parties"]["buy"]] == ["pass", "pass", "fail"]


def test_freezing_matches_nothing_and_its_queries_do_not_grow(rfp, finish_jobs, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            screening_of(rfp)
        return len(made)

    load_list()
    finish_jobs()
    few = queries()
    add_reseller(rfp)
    finish_jobs()
    monkeypatch.delattr(lists, "_matcher")
    assert queries() == few
    assert len(hits_in(freeze(rfp).legal.screening)) == 1


def test_a_bad_list_leaves_the_previous_one_in_force(finish_jobs):
    names = [f"Party {number}" for number in range(20)]
    first = load_list(names)
    for content, fields, cause in (
        (b"", {}, "Is empty"),
        (csl(names)[:-9], {}, "cut off"),
        (csl(names[:10]), {}, "may be cut off"),
        (csl(names), {"date": "2020-01-01"}, "older"),
    ):
        upload("legal", content, **fields)
        finish_jobs()
        assert cause in client_of("legal").get(reverse("catalog:screening")).text
        assert lists.in_force() == [first]
    assert upload("procurement", csl(names)).status_code == 403
    upload("legal", csl(names[:10]), shorter="on")
    finish_jobs()
    assert [each.entries for each in lists.in_force()] == [10]


def test_loading_and_searching_through_the_api(finish_jobs):
    def search():
        job = legal.post("/api/v1/screening/searches/", {"names": ["Zorvantek", "Other"]}, "application/json")
        finish_jobs()
        found = legal.get(f"/api/v1/jobs/{job.json()['id']}/").json()["result"]["results"]
        return [each["answer"] for each in found]

    legal = client_of("legal")
    assert search() == ["unknown", "unknown"]
    for who, status in (("procurement", 403), ("legal", 202)):
        sent = client_of(who).post("/api/v1/screening/lists/", {"files": SimpleUploadedFile("l.csv", csl())})
        assert sent.status_code == status
    finish_jobs()
    assert search() == ["hits", "no_match"]
    assert legal.get("/api/v1/screening/lists/").json()["results"][0]["entries"] == 2


@pytest.mark.parametrize("missing_bytes", [0, 50])
def test_the_scheduled_download(db, settings, missing_bytes):
    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(csl()) + missing_bytes))
            self.end_headers()
            self.wfile.write(csl())

    legal = person("legal")
    assert download({}, print)() is None
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        settings.SCREENING_URL = f"http://127.0.0.1:{server.server_port}/list.csv"
        enqueue_due()
        jobs.run_pending()
    assert [each.entries for each in lists.in_force()] == ([] if missing_bytes else [2])
    assert Notification.objects.filter(user=legal, body__contains="cut off").exists() == bool(missing_bytes)


def test_a_new_list_reopens_only_what_it_touches(finish_jobs):
    rfp = flagged_rfp()
    decide(rfp)
    load_list([*NAMES, "Unrelated Marimba"])
    finish_jobs()
    assert gate(rfp).state == "pass"
    load_list([*NAMES, "Example Systems LLC"])
    finish_jobs()
    assert "reopened. Example Systems may be Example Systems LLC" in gate(rfp).reason
    assert waiting_for(person("legal")) == [(rfp.pk, rfp.title, 1)]
    decide(rfp)
    assert gate(rfp).state == "conditional"
    dispose(rfp, "legal", DISMISSED)
    assert (gate(rfp).state, waiting_for(person("legal"))) == ("pass", [])


def test_a_verdict_outlasts_a_respelling_and_stands_beside_a_real_change(rfp, finish_jobs):
    def after_loading(name, aliases):
        content = csl([name]).replace(b'PE",,', f'PE",{aliases},'.encode())
        lists.add(None, lists.read({"list.csv": content}), shorter=True)
        finish_jobs()
        [(_, hit)] = hits_in(screening_of(rfp)).values()
        return hit

    add_reseller(rfp)
    after_loading(NAMES[0], "Zorva Trading")
    dispose(rfp, "legal", DISMISSED)
    assert after_loading(NAMES[0].upper(), "ZORVA TRADING").disposition.verdict == "different_party"
    changed = after_loading(NAMES[0], "Zorva Trading; Andes Front")
    assert (changed.disposition, changed.changes) == (None, ("Aliases added: Andes Front.",))
    page = client_of("legal").get(reverse("procurement:screening", args=[rfp.pk])).text
    assert DISMISSED["reasons"] in page and "Andes Front" in page and f'{changed.version}" checked' in page


def test_a_wrong_load_is_redated_or_withdrawn(finish_jobs):
    legal, undated = client_of("legal"), load_list(NAMES[:1])
    upload("legal", csl(), date="2026-07-31")
    finish_jobs()
    page = legal.get(reverse("catalog:screening")).text
    assert f"older than the list in force, of {undated.date}" in page and 'value="2026-07-31"' in page
    legal.post(reverse("catalog:screening_load", args=[undated.pk]), {"date": "2022-04-01", "reason": "Old."})
    upload("legal", csl(), date="2026-07-31")
    finish_jobs()
    [newer] = lists.in_force()
    assert newer.entries == 2
    address = f"/api/v1/screening/loads/{newer.pk}/corrections/"
    assert legal.post(address, {"withdrawn": True, "reason": "Wrong."}, "application/json").json()[
        "withdrawn"
    ]
    assert [str(each.dated) for each in lists.in_force()] == ["2022-04-01"]
