import pytest
from django.utils.html import strip_tags

from catalog import builtin

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("viewer"))
    return client


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.content.decode()).split())


def test_every_sheet_is_listed_and_has_a_page_with_its_source(reader):
    for listing, kind in (("/catalog/", "accelerators"), ("/catalog/systems/", "systems")):
        links = reader.get(listing).content.decode()
        for sheet in getattr(builtin, kind)():
            url = f"/catalog/{kind}/{sheet.id}/"
            assert url in links
            page = words(reader.get(url))
            assert sheet.source.split("; ")[0] in page
            assert sheet.as_of in page


def test_unknown_zero_unconfirmed_and_not_applicable_all_look_different(reader):
    page = words(reader.get("/catalog/systems/gaudi3-8-air/"))
    for shown in ("Weight Unknown", "liquid 0%", "Rated power 11.5 kW Unconfirmed", "flow Not applicable"):
        assert shown in page
    assert "TPU v5p 95 2.765 459 n/a n/a unknown" in words(reader.get("/catalog/"))


def test_api(reader):
    assert reader.get("/api/v1/accelerators/").json()["count"] == len(builtin.accelerators())
    assert reader.get("/api/v1/systems/").json()["results"][0]["id"] == "dgx-h100"
    helios = reader.get("/api/v1/systems/helios/").json()
    assert (helios["max_kw"], helios["liquid_heat_share"]) == (245, None)
    assert "max_kw" in helios["unconfirmed"]
    assert reader.post("/api/v1/systems/").status_code == 405


@pytest.mark.parametrize("root", ["/catalog", "/api/v1"])
def test_an_unknown_id_is_not_found(reader, root):
    assert reader.get(f"{root}/accelerators/x1/").status_code == 404


def test_signing_in_is_required(client):
    assert client.get("/catalog/").status_code == 302
    assert client.get("/api/v1/accelerators/").status_code == 401
