import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from catalog import builtin
from catalog.published.sweeps import published
from core.models import AuditEvent
from formats.reading import read_file
from procurement.records import cases, freezing, offers
from reports.cells import Cells
from reports.document import Callout
from reports.sections import comparability
from tco.datasheets import find_accelerator
from tco.evaluation import evaluate
from tests.procurement.building import OFFER, add_benchmark, client_of, person, small_rfp, sweep

API = "/api/v1/rfps/{}/offers/buy/comparability/"
ON_H200 = OFFER["evidence"]["chat"] | {"where": {"hardware": "h200"}}


@pytest.fixture
def rfp(db):
    rfp = small_rfp()
    offers.set_evidence(person("procurement"), rfp.offers.get(), rfp.workloads.get(), ON_H200)
    return rfp


def url(rfp, route):
    lot = [] if route == "offer_comparability" else [rfp.workloads.get().pk]
    return reverse(f"procurement:{route}", args=[rfp.pk, rfp.offers.get(key="buy").pk, *lot])


def accept(rfp, who="procurement", **more):
    typed = {"aspect": "accelerator", "reason": "The B200 is <b>faster</b>."} | more
    return client_of(who).post(url(rfp, "difference_accept"), typed, follow=True)


def level(rfp):
    return evaluate(freezing.freeze(rfp)).options[0].gates["service_level"].state


def test_an_acceptance_takes_the_signed_in_name_and_is_audited_printed_and_reversible(rfp):
    assert level(rfp) == "unknown"
    assert "Reason: The B200 is &lt;b&gt;faster" in accept(rfp, by="someone else").text
    assert level(rfp) == "pass"
    assert AuditEvent.objects.get(action="evidence.accepted").after["by"] == "procurement"
    case = freezing.freeze(rfp)
    (printed,) = (
        b for b in comparability.build(Cells(case, evaluate(case))).blocks if isinstance(b, Callout)
    )
    assert printed.detail.startswith("Accepted by procurement") and printed.detail.endswith("faster</b>.")
    client_of("procurement").post(url(rfp, "difference_take_back"), {"aspect": "accelerator"})
    assert (
        level(rfp) == "unknown" and AuditEvent.objects.filter(action="evidence.acceptance_withdrawn").exists()
    )


def test_it_outlives_a_new_price_and_name_but_not_a_new_file_or_an_import(rfp):
    accept(rfp)
    lead, offer = person("procurement"), rfp.offers.get()
    offers.revise_offer(lead, offer, offer.spec | {"id": "renamed", "spare_units": 1})
    assert level(rfp) == "pass"
    assert level(cases.import_case_file(lead, "case.yaml", cases.export_case(lead, rfp))) == "unknown"
    add_benchmark(lead, rfp, "new.json", sweep(2000))
    offers.set_evidence(lead, offer, rfp.workloads.get(), ON_H200 | {"file": "new.json"})
    assert level(rfp) == "unknown"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"reason": " "}, "Say why"),
        ({"aspect": "model"}, "The open ones are: accelerator"),
        ({"seen": "earlier", "reason": "Kept text"}, 'value="Kept text"'),
    ],
)
def test_a_bad_acceptance_changes_nothing(rfp, typed, words):
    assert words in accept(rfp, **typed).text and level(rfp) == "unknown"


def test_members_look_and_only_procurement_changes(rfp):
    page, outsider = url(rfp, "offer_comparability"), client_of("outsider", "procurement")
    seen = client_of("viewer").get(page).text
    assert "ran on H200 SXM" in seen and "Accept this difference" not in seen
    assert (outsider.get(page).status_code, outsider.get(API.format(rfp.pk)).status_code) == (404, 404)
    routes = [url(rfp, name) for name in ("difference_accept", "difference_take_back", "evidence_published")]
    for route in routes + [API.format(rfp.pk) + end for end in ("chat/public/", "chat/acceptances/model/")]:
        assert (client_of("finance").post(route).status_code, outsider.post(route).status_code) == (403, 404)


def test_the_api_accepts_in_the_callers_name_only(rfp):
    lead, route = client_of("procurement"), API.format(rfp.pk) + "chat/acceptances/accelerator/"
    (review,) = lead.get(API.format(rfp.pk)).json()["results"]
    assert [row["name"] for row in review["aspects"] if row["verdict"] == "blocks"] == ["accelerator"]
    assert (
        lead.post(route, {"reason": "Close.", "by": "x"}, content_type="application/json").status_code == 400
    )
    body = {"reason": "Close.", "version": review["version"]}
    assert lead.post(route, body, content_type="application/json").json()["by"] == "procurement"
    assert (lead.delete(route).status_code, lead.delete(route).status_code) == (204, 400)


def test_a_matching_public_benchmark_is_suggested_and_attached_with_its_credit(rfp):
    lead, route = client_of("procurement"), API.format(rfp.pk)
    assert lead.get(route).json()["results"][0]["suggestions"] == []
    change = json.dumps({"model": "Llama 3.3 70B Instruct"})
    lead.patch(f"/api/v1/rfps/{rfp.pk}/workloads/chat/", change, content_type="application/json")
    (found,) = lead.get(route).json()["results"][0]["suggestions"]
    assert found["hardware"] == "b200"
    for _ in range(2):
        lead.post(url(rfp, "evidence_published"), {"benchmark": found["id"]})
    option = evaluate(freezing.freeze(rfp)).options[0]
    assert option.value("cost_per_result") > 0 and rfp.benchmarks.count() == 2
    assert any("SemiAnalysis" in node.source and node.grade == "independent" for node in option.trace.nodes)
    assert "SemiAnalysis" in lead.get(reverse("catalog:published")).text
    assert lead.get(reverse("api-published")).json()["count"] == len(published())


def test_the_published_figures_are_those_of_their_source(shared):
    for one in published():
        assert find_accelerator(one.hardware, builtin.accelerators())
        model, _, lengths = one.id.split("-")
        path = shared / f"samples/inference/inferencex/inferencemax-2025-10/agg_{model}_{lengths}.json"
        same = ("model", "hardware", "engine", "precision", "accelerator_count")
        runs = [
            r
            for r in read_file(path.name, path.read_bytes()).runs
            if all(getattr(r, n) == getattr(one, n) for n in same)
        ]
        source = sorted((r.concurrency, r.output_tokens_per_s, r.ttft_ms[99], r.tpot_ms[99]) for r in runs)
        assert list(one.loads) == [pytest.approx(load, rel=5e-4) for load in source]


def test_the_terms_cannot_carry_an_acceptance(rfp):
    sent = client_of("procurement").patch(f"/api/v1/rfps/{rfp.pk}/", {"acceptances": []}, "application/json")
    assert sent.status_code == 400 and sent.json()["problems"][0]["place"] == "acceptances"


def test_an_estimate_can_be_asked_for_before_any_file_is_uploaded(rfp):
    lead, offer = person("procurement"), rfp.offers.get()
    offers.set_evidence(lead, offer, rfp.workloads.get(), {})
    rfp.benchmarks.all().delete()
    page = client_of("procurement").get(url(rfp, "evidence"))
    assert page.status_code == 200 and 'name="estimate"' in page.text


def test_the_page_makes_as_many_queries_for_many_offers(rfp, django_assert_num_queries):
    lead, page = client_of("procurement"), url(rfp, "offer_comparability")
    with CaptureQueriesContext(connection) as few:
        lead.get(page)
    count = len(few)
    for number in range(4):
        offers.add_offer(person("procurement"), rfp, OFFER | {"id": f"other-{number}"})
    with django_assert_num_queries(count):
        assert "(4 offers)" in lead.get(page).text
