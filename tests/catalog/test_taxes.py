import pytest

from catalog.facts import builtin, current
from catalog.taxes import tariffs
from core.models import AuditEvent
from tco.case import Case
from tests.catalog.test_pages import words
from tests.engine.small import case_data
from tests.procurement.building import OVERWRITE

pytestmark = pytest.mark.django_db
API = "/api/v1/import-taxes/"


@pytest.fixture
def finance(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("finance", role="finance"))
    return client


def put(client, spec, **more):
    return client.put(f"{API}CL/", {"spec": spec} | more, content_type="application/json", headers=OVERWRITE)


def chile(rate):
    spec = tariffs.shipped()["CL"].dump() | {"checked": "2026-01-01"}
    spec["charges"][0]["rate"] = rate
    return spec


def test_the_page_shows_the_charges_of_a_day_with_their_marks(finance):
    def goods(day):
        return words(finance.get(f"/catalog/taxes/BR/?on={day}")).split("Cloud services")[0]

    assert "br-cofins" in goods("2026-12-31")
    later = goods("2027-01-01")
    assert "br-cofins" not in later
    assert all(text in later for text in ("11.2%", "unconfirmed", "the rates may have changed"))
    assert finance.get("/catalog/taxes/ZZ/").status_code == 404
    assert finance.get(f"{API}BR/?on=soon").json()["problems"][0]["place"] == "on"


def test_an_edit_is_frozen_audited_and_can_be_undone(finance):
    case = Case.load(case_data())
    assert current(case).imports == builtin(case).facts.imports
    assert put(finance, chile(0.04), version=0).json()["version"] == 1
    assert current(case).imports.tariff("CL").charges[0].rate == 0.04
    assert put(finance, chile(0.05), version=0).status_code == 412
    assert put(finance, chile(5)).json()["problems"][0]["place"] == "charges.0.rate"
    assert finance.delete(f"{API}CL/").status_code == 204
    assert current(case).imports.tariff("CL").charges[0].rate == 0.06
    assert AuditEvent.objects.filter(action="taxes.changed").count() == 2


def test_a_country_is_added_once(finance):
    spec = {
        "country": "pe",
        "checked": "2026-01-01",
        "charges": [{"id": "pe-igv", "name": "IGV", "rate": 0.18}],
    }
    codes = [finance.post(API, {"spec": spec}, content_type="application/json").status_code for _ in "12"]
    assert codes == [201, 400]
    assert "Import taxes: Peru" in words(finance.get("/catalog/taxes/PE/"))


def test_a_viewer_reads_and_cannot_change(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("viewer"))
    assert "Edit these taxes" not in words(client.get("/catalog/taxes/"))
    refused = [
        put(client, chile(0)),
        client.post(API, {}),
        client.delete(f"{API}CL/"),
        client.post("/catalog/taxes/CL/edit/"),
        client.post("/catalog/taxes/CL/reset/"),
    ]
    assert {response.status_code for response in refused} == {403}
