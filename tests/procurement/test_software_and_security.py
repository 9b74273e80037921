import io

import openpyxl
import pytest
from django.urls import reverse

from procurement.diligence.security import service
from procurement.intake.quotes import documents
from procurement.records import freezing
from tco.problems import BadInput
from tests.procurement.building import OVERWRITE, client_of, person
from tests.procurement.quoting import import_quote

JSON = "application/json"
SOFTWARE = {"platform": "cuda", "dependencies": [{"name": "Marlin"}]}


def standings(client, rfp, offer="buy"):
    return client.get(f"/api/v1/rfps/{rfp.pk}/offers/{offer}/answers/").json()["standings"]


def test_an_edited_rating_is_frozen_and_can_be_discarded(rfp, lead):
    software, library = (
        f"/api/v1/rfps/{rfp.pk}/workloads/chat/software/",
        reverse("api-library", args=["marlin"]),
    )
    assert (
        lead.put(software, SOFTWARE, JSON, headers=OVERWRITE).json()["ratings"]["rocm"][0]["status"]
        == "no_route"
    )
    edited = lead.get(library).json() | {"rocm": {"status": "port", "source": "Our trial"}}
    assert client_of("finance").put(library, edited, JSON, headers=OVERWRITE).status_code == 403
    assert lead.put(library, edited | {"packages": ["torch"]}, JSON, headers=OVERWRITE).status_code == 400
    assert lead.put(library, edited, JSON, headers=OVERWRITE).status_code == 200
    assert [each.rocm.source for each in freezing.freeze(rfp).facts.software.libraries] == ["Our trial"]
    assert lead.delete(library).status_code == 204
    assert lead.get(software).json()["ratings"]["rocm"][0]["status"] == "no_route"


def test_editing_the_team_keeps_the_packages(rfp, lead):
    lead.put(f"/api/v1/rfps/{rfp.pk}/workloads/chat/software/", SOFTWARE, JSON, headers=OVERWRITE)
    address = reverse("procurement:workload_software_edit", args=[rfp.pk, rfp.workloads.get().pk])
    lead.post(address, {"_opened": lead.get(address).context["form"].opened, "platform": "rocm"})
    software = rfp.workloads.get().record().software
    assert (software.platform, software.dependencies[0].name) == ("rocm", "marlin")


def test_an_answer_rests_on_a_document_and_on_the_question_asked(rfp, lead):
    base, offer = f"/api/v1/rfps/{rfp.pk}", rfp.offers.get()
    lead.post(f"{base}/standard-requirements/")
    cited = {"meets": "yes", "files": [{"name": "a.pdf", "sha256": "a" * 64}]}
    assert lead.put(f"{base}/offers/buy/answers/patching/", cited, JSON, headers=OVERWRITE).status_code == 400
    assert (
        lead.put(
            f"{base}/offers/buy/answers/unheard-of/", {"meets": "no"}, JSON, headers=OVERWRITE
        ).status_code
        == 404
    )
    service.set_answer(person("procurement"), offer, "patching", {"meets": "yes"}, [("a.pdf", b"terms")])
    assert standings(lead, rfp)["patching"] == "shown"
    with pytest.raises(BadInput, match="evidence for a requirement"):
        documents.remove_document(person("procurement"), offer.documents.get())
    lead.patch(f"{base}/requirements/patching/", {"question": "Within a day?"}, JSON)
    lead.post(f"{base}/standard-requirements/")
    assert standings(lead, rfp)["patching"] == "reopened"
    lead.delete(f"{base}/requirements/patching/")
    assert "patching" not in standings(lead, rfp)


def test_a_vendor_answers_in_the_workbook(rfp, lead):
    service.add_standard_set(person("procurement"), rfp)
    book = openpyxl.load_workbook(
        io.BytesIO(lead.get(reverse("procurement:response_workbook", args=[rfp.pk])).content)
    )
    book["Prices"]["D8"] = 300_000
    rows = {row[0].value: row for row in book["Requirements"].iter_rows()}

    def sent(spares):
        rows["Certifications"][4].value, rows["Certifications"][5].value = "Sí", "ISO 27001"
        rows["Spares"][4].value = spares
        book.save(file := io.BytesIO())
        said = {"revises": "buy", "currency": "USD", "confirmed": True}
        return import_quote(person("procurement"), rfp, "response.xlsx", file.getvalue(), said)

    with pytest.raises(BadInput, match="Must be yes, partly or no"):
        sent("maybe")
    assert sent("No").record().answers["certifications"].note == "ISO 27001"
    found = standings(lead, rfp)
    assert [found[key] for key in ("certifications", "spares", "patching")] == ["claimed", "not_met", "open"]


@pytest.mark.parametrize(("who", "reads", "writes"), [("finance", 200, 403), ("outsider", 404, 404)])
def test_only_procurement_writes(rfp, who, reads, writes):
    client, offer, lot = client_of(who, "finance"), rfp.offers.get().pk, rfp.workloads.get().pk
    pages, api = f"/rfps/{rfp.pk}/", f"/api/v1/rfps/{rfp.pk}/"
    shown = [
        pages + rest for rest in ("requirements/", f"offers/{offer}/answers/", f"workloads/{lot}/software/")
    ]
    shown += [api + rest for rest in ("requirements/", "offers/buy/answers/", "workloads/chat/software/")]
    assert {client.get(address).status_code for address in shown} == {reads}
    posted = [shown[0] + rest for rest in ("new/", "standard/", "a/edit/", "a/remove/")]
    posted += [
        shown[1] + "a/",
        shown[2] + "edit/",
        shown[2] + "mark/",
        shown[3],
        api + "standard-requirements/",
    ]
    assert {client.post(address).status_code for address in posted} == {writes}
    put = (shown[3] + "a/", shown[4] + "a/", shown[5])
    assert {client.put(address, {}, JSON, headers=OVERWRITE).status_code for address in put} == {writes}


def test_no_picker_takes_over_a_question_of_yes_or_no(rfp, lead):
    workload = rfp.workloads.get()
    page = f"/rfps/{rfp.pk}/workloads/{workload.pk}/software/"
    lead.post(f"{page}edit/", {"platform": "cuda"})
    assert "Yes (assumed)" in lead.get(page).text
    assert '<option value="False">No</option>' in lead.get(f"{page}edit/").text
