import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from procurement.records import offers
from tco.proof.items import ITEMS
from tests.engine.test_fabric import collective
from tests.procurement.building import OFFER, OVERWRITE, client_of, person

LOG = b"driver 580.65\n"
SHA256 = hashlib.sha256(LOG).hexdigest()
PASSED = {"outcome": "passed", "by": "Platform team"}
JSON = "application/json"


def page(rfp, route="offer_proof", *more):
    return reverse(f"procurement:{route}", args=[rfp.pk, rfp.offers.get(key="buy").pk, *more])


def api(rfp, rest="", offer="buy"):
    return f"/api/v1/rfps/{rfp.pk}/offers/{offer}/proof/{rest}"


def log(content=LOG):
    return SimpleUploadedFile("versions.txt", content)


def statuses(client, rfp):
    return {check["id"]: check["status"] for check in client.get(api(rfp)).json()["checks"]}


def send(client, address, **typed):
    return client.post(address, {"_opened": client.get(address).context["form"].opened} | typed)


def revise(rfp, **fields):
    offer = rfp.offers.get(key="buy")
    return offers.revise_offer(person("procurement"), offer, offer.spec | fields)


def test_a_check_is_shown_by_its_evidence_until_the_system_changes(rfp, lead):
    address = page(rfp, "proof_check", "frozen_software")
    assert send(lead, address, **PASSED, uploads=log()).status_code == 302
    assert statuses(lead, rfp)["frozen_software"] == "shown"
    viewer = client_of("viewer")
    assert page(rfp, "proof_file", SHA256) in viewer.get(page(rfp)).content.decode()
    assert viewer.get(page(rfp, "proof_file", SHA256)).content == LOG

    send(lead, address, **PASSED)
    assert statuses(lead, rfp)["frozen_software"] == "claimed"
    send(lead, address, **PASSED, documents=SHA256)
    assert statuses(lead, rfp)["frozen_software"] == "shown"

    revise(rfp, system=OFFER["system"] | {"accelerators": 4})
    assert statuses(lead, rfp)["frozen_software"] == "open"


@pytest.mark.parametrize(
    ("typed", "content", "says"),
    [
        ({"outcome": "waived", "by": "Lead"}, LOG, "Say why"),
        ({"outcome": "passed"}, LOG, "Name who"),
        (PASSED, b"", "Is empty"),
    ],
)
def test_a_refused_check_saves_nothing(rfp, lead, typed, content, says):
    response = send(lead, page(rfp, "proof_check", "soak"), **typed, uploads=log(content))
    assert says in response.content.decode() and "Choose them again" in response.content.decode()
    assert rfp.offers.get().version == 1
    assert lead.get(page(rfp, "proof_file", SHA256)).status_code == 404


def test_api(rfp, lead):
    check = api(rfp, "checks/soak/")
    assert lead.put(check, PASSED, JSON, headers=OVERWRITE).status_code == 200
    assert lead.post(f"{check}files/", {"files": log()}).status_code == 200
    assert statuses(lead, rfp)["soak"] == "shown"
    assert lead.get(api(rfp, f"files/{SHA256}/")).content == LOG
    assert lead.patch(check, {"note": "Late"}, JSON, headers={"If-Match": '"1"'}).status_code == 412
    assert (
        lead.put(api(rfp, "checks/cold_start/"), PASSED, JSON, headers={"If-Match": '"1"'}).status_code == 200
    )
    assert lead.put(api(rfp, "checks/other/"), PASSED, JSON, headers=OVERWRITE).status_code == 400
    offer = rfp.offers.get()
    assert offer.spec["response"]["documents"] == [{"name": "versions.txt", "sha256": SHA256}]
    document = reverse("procurement_api:offer_document", args=[rfp.pk, "buy", offer.documents.get().pk])
    assert lead.delete(document).status_code == 400
    assert lead.delete(check).status_code == 204
    assert lead.delete(document).status_code == 204
    assert statuses(lead, rfp)["soak"] == "open"
    commands = lead.get(f"/api/v1/rfps/{rfp.pk}/workloads/chat/commands/").json()
    assert "'--model=Example 70B'" in commands["workload"][1]["text"]


def test_a_hash_does_not_open_another_offers_file(rfp, lead):
    lead.post(api(rfp, "checks/soak/files/"), {"files": log()})
    named = PASSED | {"files": [{"name": "versions.txt", "sha256": SHA256}]}
    offers.add_offer(
        person("procurement"), rfp, OFFER | {"id": "other", "proof": {"checks": {"soak": named}}}
    )
    assert lead.get(api(rfp, f"files/{SHA256}/", "other")).status_code == 404
    assert (
        lead.put(api(rfp, "checks/cold_start/", "other"), named, JSON, headers=OVERWRITE).status_code == 400
    )


def test_fabric_answers_keep_the_tests_and_a_test_can_be_taken_off(rfp, lead):
    revise(rfp, fabric={"tests": [collective(), collective("all_to_all")]})
    send(lead, page(rfp, "offer_fabric"), oversubscription="2", measured="oversubscription")
    lead.post(page(rfp, "fabric_test_remove", 2, 1))  # from a page that is out of date
    lead.post(page(rfp, "fabric_test_remove", 3, 0))
    fabric = rfp.offers.get().record().fabric
    assert (fabric.oversubscription, fabric.measured) == (2, ("oversubscription",))
    assert [test.collective for test in fabric.tests] == ["all_to_all"]
    assert "<code>all_to_all</code>" in lead.get(page(rfp)).content.decode()


@pytest.mark.parametrize(("name", "reads", "writes"), [("finance", 200, 403), ("stranger", 404, 404)])
def test_who_may_do_what(rfp, lead, name, reads, writes):
    lead.post(api(rfp, "checks/soak/files/"), {"files": log()})
    client, check = client_of(name, "finance"), api(rfp, "checks/soak/")
    commands = f"/api/v1/rfps/{rfp.pk}/workloads/chat/commands/"
    for address in (
        page(rfp),
        page(rfp, "proof_file", SHA256),
        api(rfp),
        api(rfp, f"files/{SHA256}/"),
        commands,
    ):
        assert client.get(address).status_code == reads
    for route in (("proof_check", "soak"), ("offer_trial",), ("offer_fabric",), ("fabric_test_remove", 2, 0)):
        assert client.post(page(rfp, *route)).status_code == writes
    assert (
        client.put(check, PASSED, JSON, headers=OVERWRITE).status_code
        == client.delete(check).status_code
        == writes
    )
    assert client.post(f"{check}files/", {"files": log()}).status_code == writes


def test_more_evidence_takes_no_more_queries(rfp, lead):
    counts = []
    for names in (["soak"], ITEMS):
        for name in names:
            lead.post(api(rfp, f"checks/{name}/files/"), {"files": log(name.encode())})
        with CaptureQueriesContext(connection) as queries:
            lead.get(page(rfp))
        counts.append(len(queries))
    assert counts[0] == counts[1]
