import pytest

from procurement import members
from tco.problems import BadInput
from tests.procurement.building import person


def test_procurement_cannot_make_itself_legal_or_leave_an_rfp_without_a_lead(rfp):
    lead = person("procurement")
    with pytest.raises(BadInput, match="Only a legal account"):
        members.set_member(lead, rfp, lead, "legal")
    with pytest.raises(BadInput, match="needs someone from procurement"):
        members.remove_member(lead, rfp, lead)
    assert rfp.memberships.get(user=lead).role == "procurement"
