import pytest

from tests.catalog.test_pages import words
from tests.procurement.building import client_of


@pytest.fixture
def reader(db):
    return client_of("viewer")


def listed(reader, query):
    return {row["id"]: row for row in reader.get(f"/api/v1/compare/?{query}").json()["results"]}


@pytest.mark.parametrize(
    ("level", "has", "lacks"),
    [
        ("module", "h100-sxm", "h100-pcie"),
        ("card", "h100-pcie", "h100-sxm"),
        ("server", "dgx-b200", "gb200-nvl72"),
        ("rack", "gb200-nvl72", "dgx-b200"),
        ("instance", "aws-p5-48xlarge", "dgx-h100"),
    ],
)
def test_each_level_lists_its_own(reader, level, has, lacks):
    found = listed(reader, f"level={level}")
    assert has in found and lacks not in found
    assert found[has]["name"] in words(reader.get(f"/catalog/compare/?level={level}"))


def test_every_shipped_accelerator_has_a_form_and_a_status(reader):
    assert not listed(reader, "level=unstated")
    found = listed(reader, "level=module")
    statuses = [found[key]["status"] for key in ("b200", "rubin", "mi430x", "tpu-v5p")]
    assert statuses == ["shipping", "sampling", "announced", "cloud-only"]
    assert found["tpu-v5p"]["figures"]["bf16_tflops_per_kw"]["value"] is None


def test_a_servers_figures_are_dense_and_for_the_whole_server(reader):
    page = words(reader.get("/catalog/compare/?id=dgx-h100&id=mi300x-8-air"))
    assert "Memory GB 640 1,536 (2.40×)" in page
    assert "BF16, dense TFLOPS 7,912 " in page
    assert "Rated power kW 10.2 † 10.5" in page


@pytest.mark.parametrize("root", ["/catalog", "/api/v1"])
@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("compare/?id=b200&id=gb200-nvl72", "different levels"),
        ("compare/?id=b900", "no product b900"),
        ("compare/?level=shelf", "Must be one of"),
        ("energy/?hours=10&price=1&pue=0.8", "1.0 or more"),
        ("energy/?hours=ten&price=1", "not a number"),
        ("energy/?hours=10&price=1&units=1.5", "whole number"),
        ("energy/?hours=1&price=1&system=dgx-h100&server_kw=5", "chips alone take 5.6 kW"),
        ("energy/?price=1", "Required"),
        ("energy/?hours=1&price=1&system=x", "no system x"),
        ("energy/?hours=1&price=1&accelerators=8&chip_w=700&server_kw=5", "chips alone take 5.6 kW"),
    ],
)
def test_bad_questions_are_refused(reader, root, address, says):
    response = reader.get(f"{root}/{address}")
    assert response.status_code == 400
    assert says in response.content.decode()


def test_chips_alone_beside_the_whole_server(reader):
    page = words(reader.get("/catalog/energy/"))
    assert "1,000 h × 700 W × 8 5,600 kWh USD 840.00" in page.replace("kWhUSD", "kWh USD")
    assert "14,280 kWh" in page and "2,142.00" in page and "2.55 times" in page


def test_what_is_not_known_is_not_guessed(reader):
    def kwh(query):
        rows = reader.get(f"/api/v1/energy/?hours=1000&price=0.15&{query}").json()["results"]
        return [row["kwh"] for row in rows]

    assert kwh("accelerators=8&chip_w=700&units=2") == [11_200, None, None]
    assert kwh("system=dgx-h100") == [5_600, 10_200, None, None]
    assert kwh("system=dgx-h100&accelerators=4&pue=1.4") == [2_800, None, None]


def test_signing_in_is_required(client, db):
    for name in ("compare", "energy"):
        assert client.get(f"/catalog/{name}/").status_code == 302
        assert client.get(f"/api/v1/{name}/").status_code == 401
