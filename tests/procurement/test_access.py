"""Every route of an RFP against every role. A route that is not listed here fails."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from procurement import api, evaluations, members, urls
from tco.problems import BadInput
from tests.procurement.building import client_of, person

ALL = {"procurement", "finance", "legal", "viewer"}
EVALUATORS = {"procurement", "finance"}
EDITORS = {"procurement"}
READ = {"get": ALL}
FORM = {"get": EDITORS, "post": EDITORS}
LIST = {"get": ALL, "post": EDITORS}
RECORD = {"get": ALL, "put": EDITORS, "patch": EDITORS, "delete": EDITORS}

PAGES = {
    **dict.fromkeys(["rfp", "rfp_export", "sites", "workloads", "offers", "offer", "offer_history"], READ),
    **dict.fromkeys(["benchmark", "benchmark_file", "evaluations", "evaluation"], READ),
    **{f"{noun}_{verb}": FORM for noun in ("site", "workload", "offer") for verb in ("new", "edit", "copy")},
    **dict.fromkeys(["site_remove", "workload_remove", "benchmark_remove", "evidence"], FORM),
    **{
        name: {"post": EDITORS}
        for name in ("offer_withdraw", "offer_restore", "evidence_detach", "member_remove")
    },
    **{name: {"post": EVALUATORS} for name in ("evaluate", "evaluation_cancel", "evaluation_retry")},
    **dict.fromkeys(["benchmarks", "members"], LIST),
    "rfp_edit": {"get": EVALUATORS, "post": EVALUATORS},
}
API = {
    **dict.fromkeys(["rfp_export", "offer_revisions", "members", "evaluation"], READ),
    **dict.fromkeys(["sites", "workloads", "offers", "benchmarks"], LIST),
    **dict.fromkeys(["site", "workload", "offer"], RECORD),
    **{name: {"post": EVALUATORS} for name in ("evaluation_cancel", "evaluation_retry")},
    "rfp": {"get": ALL, "put": EVALUATORS, "patch": EVALUATORS},
    "offer_restore": {"post": EDITORS},
    "benchmark": {"get": ALL, "delete": EDITORS},
    "evaluations": {"get": ALL, "post": EVALUATORS},
    "member": {"put": EDITORS, "delete": EDITORS},
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif "<" in (route := prefix + str(pattern.pattern)):
            yield pattern.name, route


def arguments(rfp, route):
    parts = route.split("/")
    row = getattr(rfp, parts[2].replace("members", "memberships")).last() if route.count("<") > 1 else None
    known = {
        "pk": rfp.pk if parts[0] == "rfps" else rfp.evaluations.first().pk,
        "item": getattr(row, "pk", None),
        "key": getattr(row, "key", None),
        "workload": rfp.workloads.get().pk,
        "username": "viewer",
    }
    return {name: known[name] for name in re.findall(r":(\w+)>", route)}


@pytest.mark.parametrize("name", [*sorted(ALL), "outsider"])
@pytest.mark.parametrize(("module", "table"), [(urls, PAGES), (api, API)], ids=["pages", "api"])
def test_each_role_gets_what_it_may_and_an_outsider_nothing(name, module, table, rfp):
    evaluations.start_evaluation(person("procurement"), rfp)
    client = client_of(name, "procurement" if name == "outsider" else name)
    for view, route in routes(module.urlpatterns):
        url = reverse(f"{module.app_name}:{view}", kwargs=arguments(rfp, route))
        for method, allowed in table[view].items():
            with transaction.atomic():
                status = client.generic(method.upper(), url, "{}", "application/json").status_code
                transaction.set_rollback(True)
            expected = {200, 201, 202, 204, 302, 400} if name in allowed else {403 if name in ALL else 404}
            assert status in expected, f"{method} {url}"


def test_an_outsider_sees_no_rfp_in_lists_and_a_stranger_must_sign_in(rfp, client):
    outsider = client_of("outsider", "procurement")
    assert rfp.title not in outsider.get("/").text
    assert outsider.get("/api/v1/rfps/").json()["results"] == []
    assert client.get(rfp.get_absolute_url()).url.startswith("/accounts/login/")
    assert client.get("/api/v1/rfps/").status_code == 401


@pytest.mark.parametrize("url", ["/rfps/new/", "/rfps/import/", "/api/v1/rfps/", "/api/v1/rfps/import/"])
def test_only_procurement_creates_an_rfp(url, db):
    assert client_of("finance").post(url, {}, "application/json").status_code == 403


def test_procurement_cannot_make_itself_legal_or_leave_an_rfp_without_a_lead(rfp):
    lead = person("procurement")
    with pytest.raises(BadInput, match="Only a legal account"):
        members.set_member(lead, rfp, lead, "legal")
    with pytest.raises(BadInput, match="needs someone from procurement"):
        members.remove_member(lead, rfp, lead)
    assert rfp.memberships.get(user=lead).role == "procurement"
