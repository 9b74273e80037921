import pytest

from core import users
from procurement import access, members
from tco.problems import BadInput
from tests.procurement.building import client_of, person


def test_procurement_cannot_make_itself_legal_or_leave_an_rfp_without_a_lead(rfp):
    lead = person("procurement")
    with pytest.raises(BadInput, match="Only a legal account"):
        members.set_member(lead, rfp, lead, "legal")
    with pytest.raises(BadInput, match="needs someone from procurement"):
        members.remove_member(lead, rfp, lead)
    assert rfp.memberships.get(user=lead).role == "procurement"


@pytest.mark.parametrize("role", ["finance", "legal"])
def test_an_account_that_loses_its_role_only_reads_its_rfps(rfp, role):
    client, archives = client_of(role), f"/api/v1/rfps/{rfp.pk}/archives/"
    assert client.get(archives).status_code == 200
    users.change(role, role="viewer")
    assert client.get(archives).status_code == 403
    assert client.get(f"/api/v1/rfps/{rfp.pk}/").json()["meta"]["role"] == "viewer"
    assert access.members_in(rfp, role) == [] and not access.rfps_as(person(role), role)
