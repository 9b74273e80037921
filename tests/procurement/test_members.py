import pytest

from core.accounts import users
from core.models import Notification
from procurement.records import access, members
from tco.problems import BadInput
from tests.procurement.building import client_of, person


def test_procurement_cannot_make_itself_legal_or_leave_an_rfp_without_a_lead(rfp):
    lead = person("procurement")
    with pytest.raises(BadInput, match="Only a legal account"):
        members.set_member(lead, rfp, lead, "legal")
    with pytest.raises(BadInput, match="needs someone from procurement"):
        members.remove_member(lead, rfp, lead)
    assert rfp.memberships.get(user=lead).role == "procurement"


@pytest.mark.parametrize("role", ["procurement", "finance", "legal"])
def test_an_account_that_loses_its_role_only_reads_its_rfps(rfp, role):
    client, url = client_of(role), f"/api/v1/rfps/{rfp.pk}/"
    users.change(role, role="viewer")
    assert client.post(f"{url}evaluations/").status_code == 403
    assert client.get(url).json()["meta"]["role"] == "viewer"
    assert access.members_in(rfp, role) == [] and not access.rfps_as(person(role), role)


def test_a_lent_role_lasts_until_the_accounts_own_changes(rfp):
    members.set_member(person("procurement"), rfp, person("finance"), "procurement")
    assert access.rfps_as(person("finance"), "procurement").get() == rfp
    users.change("finance", role="viewer")
    assert (access.role_in(person("finance"), rfp), access.rfps_of(person("finance")).get().role) == (
        "viewer",
    ) * 2


def test_a_viewer_can_make_and_fetch_the_archive(rfp, finish_jobs):
    auditor, archives = client_of("viewer"), f"/api/v1/rfps/{rfp.pk}/archives/"
    assert auditor.post(archives).status_code == 202
    finish_jobs()
    (made,) = auditor.get(archives).json()["results"]
    assert auditor.get(made["url"]).getvalue().startswith(b"PK")


@pytest.mark.parametrize("leaving", [{"is_active": False}, {"role": "viewer"}])
def test_an_administrator_hands_over_an_rfp_that_has_lost_its_lead(rfp, leaving):
    keeper, successor = client_of("keeper", "procurement"), person("successor", "procurement")
    users.change("keeper", is_administrator=True)

    def hand_to(name):
        return keeper.post("/handovers/", {"rfp": rfp.pk, "user": name}, follow=True).text

    assert "No such RFP waits" in hand_to("successor")
    users.change("procurement", **leaving)
    assert "Hand it over" in keeper.get("/accounts/users/").text
    assert rfp.title not in keeper.get("/handovers/").text
    assert "must hand an RFP to you" in hand_to("keeper")
    assert "Choose an active procurement account" in hand_to("finance")
    assert "Every RFP has someone to run it" in hand_to("successor")
    assert access.members_in(rfp, "procurement") == [successor]
    assert Notification.objects.filter(user=person("legal"), subject__contains="handed over").exists()
