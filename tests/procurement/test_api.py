import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.procurement.building import OFFER, OVERWRITE, SITE, TERMS, WORKLOAD, client_of, sweep

JSON = "application/json"


@pytest.mark.pdf
def test_an_rfp_is_built_and_evaluated_through_the_api(finish_jobs):
    client = client_of("procurement")
    url = client.post("/api/v1/rfps/", TERMS, JSON)["Location"]
    sent = client.post(f"{url}imports/", {"files": SimpleUploadedFile("sweep.json", sweep())})
    finish_jobs()
    (item,) = client.get(sent["Location"]).json()["items"]
    assert client.post(f"{item['meta']['url']}apply/", {}, JSON).json()["state"] == "applied"
    for section, record in (("sites", SITE), ("workloads", WORKLOAD), ("offers", OFFER)):
        assert client.post(f"{url}{section}/", record, JSON).status_code == 201
    started = client.post(f"{url}evaluations/")
    assert (started.status_code, started.json()["state"]) == (202, "queued")
    finish_jobs()

    status = client.get(started["Location"]).json()
    assert (status["state"], status["progress"]) == ("done", 1)
    [option] = client.get(status["meta"]["result"]).json()["options"]
    assert (option["units"], option["present_cost_by_category"]["hardware"]) == (1, 400000.10)
    assert client.get(status["meta"]["pdf"]).content.startswith(b"%PDF")
    assert [rfp["title"] for rfp in client.get("/api/v1/rfps/").json()["results"]] == ["Assistant"]


@pytest.mark.parametrize("path", ["", "sites/hall/", "workloads/chat/", "offers/buy/"])
def test_a_record_can_be_sent_back_as_it_came(path, rfp, lead):
    url = f"/api/v1/rfps/{rfp.pk}/{path}"
    read = lead.get(url).json()
    assert lead.put(url, read, JSON, headers=OVERWRITE).json() == read


def test_a_patch_merges_and_an_old_etag_is_refused(rfp, lead):
    url = f"/api/v1/rfps/{rfp.pk}/offers/buy/"
    seen = {"If-Match": lead.get(url)["ETag"]}
    patched = lead.patch(url, {"system": {"idle_kw": None, "name": "Box"}}, JSON, headers=seen).json()
    assert patched["system"] == {
        "accelerator": "b200",
        "accelerators": 8,
        "max_kw": 14,
        "busy_kw": 10,
        "name": "Box",
    }
    refused = lead.patch(url, {"vendor": "Late"}, JSON, headers=seen)
    assert (refused.status_code, refused.json()["code"]) == (412, "stale")
    assert [r["meta"]["version"] for r in lead.get(f"{url}revisions/").json()["results"]] == [2, 1]


@pytest.mark.parametrize(
    ("section", "body", "place"),
    [
        ("sites", SITE | {"id": "b", "pue": 0.9}, "pue"),
        ("sites", SITE | {"id": "b", "pve": 1.2}, "pve"),
        ("sites", [SITE], ""),
        ("workloads", WORKLOAD | {"kind": ["inference"]}, "kind"),
        ("offers", OFFER, "id"),
        ("offers", OFFER | {"id": "b", "site": "gone"}, "site"),
    ],
)
def test_bad_input_names_its_field(section, body, place, rfp, lead):
    response = lead.post(f"/api/v1/rfps/{rfp.pk}/{section}/", body, JSON)
    assert (response.status_code, [p["place"] for p in response.json()["problems"]]) == (400, [place])
    assert getattr(rfp, section).count() == 1


def test_finance_is_held_to_the_financial_terms(rfp):
    url, finance = f"/api/v1/rfps/{rfp.pk}/", client_of("finance")
    assert finance.patch(url, {"rfp": {"discount_rate": 0.2}}, JSON).json()["rfp"]["discount_rate"] == 0.2
    assert finance.patch(url, {"rfp": {"title": "Other"}}, JSON).status_code == 403
    assert finance.patch(url, {"buyer": {"country": "BR"}}, JSON).status_code == 403


def test_an_export_imports_again(rfp, lead):
    exported = SimpleUploadedFile("rfp.yaml", lead.get(f"/api/v1/rfps/{rfp.pk}/case-file/").content)
    url = lead.post("/api/v1/rfps/import/", {"case": exported})["Location"]
    assert lead.get(f"{url}offers/buy/").json()["lines"] == OFFER["lines"]
