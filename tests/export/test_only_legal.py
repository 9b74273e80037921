import pytest
from django.core.exceptions import PermissionDenied

from procurement.legal.export.service import determine
from tests.export.deciding import CLEARED
from tests.procurement.building import person, small_rfp


@pytest.mark.parametrize("role", ["procurement", "finance", "viewer"])
def test_the_service_itself_refuses_every_other_role(role, db):
    offer = small_rfp().offers.get()
    with pytest.raises(PermissionDenied, match="Only legal"):
        determine(person(role), offer, None, CLEARED)
