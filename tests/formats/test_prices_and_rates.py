import json
from decimal import Decimal
from pathlib import Path

import pytest

from formats.reading import read_file, read_path
from tco.problems import BadInput

FIXTURES = Path(__file__).parent / "fixtures"
HEADER = "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region\n"
SAMPLES = ["azure_retail_prices_items_array.json", "skypilot_aws_vms.transcribed-extract.csv"]
SAMPLES += [f"skypilot_{cloud}_vms.gpu-rows.extract.csv" for cloud in ("azure", "gcp")]
SAMPLES = [f"cloud_prices/{name}" for name in (*SAMPLES, "skypilot_lambda_vms.csv")]
SAMPLES += [f"fx/eurofxref{end}" for end in (".csv", "-daily.xml", "-hist.zip")]


def expected(shared, name):
    known = json.loads((shared / "samples/other/EXPECTED.json").read_text())
    return known.get("files", known)[name]


def hourly(reading):
    return {(p.instance, p.region, p.plan, p.term_months): p.per_hour for p in reading.prices}


@pytest.mark.parametrize("name", SAMPLES)
def test_real_files(shared, name):
    wanted, found = expected(shared, name), read_path(shared / "samples/other" / name).summary()
    if rates := wanted.pop("per_eur_on_last_day", None):
        assert rates.items() <= found["per_eur_on_last_day"].items()
    common = wanted.keys() & found.keys()
    assert len(common) >= 4
    assert {key: found[key] for key in common} == {key: wanted[key] for key in common}


def test_real_prices(shared):
    retail, _, azure, gcp, _ = (hourly(read_path(shared / "samples/other" / name)) for name in SAMPLES[:5])
    wanted = expected(shared, SAMPLES[0])
    for size, region, price in wanted["n_series_linux_on_demand"]:
        assert float(retail[size, region, "on_demand", 0]) == price
    for size, region, term, _, total in wanted["n_series_reservations"]:
        years = int(term[0])
        assert float(retail[size, region, "reserved", 12 * years]) == pytest.approx(total / years / 8760)
    for region, prices in expected(shared, SAMPLES[2])["latin_america_listed_usd_per_hour"].items():
        assert {name: float(azure[name.split()[-1], region, "on_demand", 0]) for name in prices} == prices
    assert float(gcp["a3-highgpu-8g", "us-central1", "on_demand", 0]) == pytest.approx(33.61 + 9.46, abs=0.01)


def test_a_reservation_labelled_one_hour_is_for_the_whole_term():
    reading = read_path(FIXTURES / "prices-azure.json")
    found = {key[2:]: price for key, price in hourly(reading).items()}
    assert found == {("on_demand", 0): 100, ("reserved", 12): 80, ("reserved", 36): 50, ("spot", 0): 30}
    assert {(price.accelerator, price.accelerators) for price in reading.prices} == {("H200", 8)}


def test_a_gpu_is_never_priced_without_its_host():
    reading = read_path(FIXTURES / "prices-gcp.csv")
    assert hourly(reading) == {
        ("a3-highgpu-8g", "us-east4", "on_demand", 0): Decimal("50.75"),
        ("a3-highgpu-8g", "us-east4", "spot", 0): Decimal("24.5"),
        ("8 × H100", "europe-west4", "on_demand", 0): None,
        ("tpu-v5p-16", "us-east5", "on_demand", 0): 32,
        ("tpu-v6e-4", "southamerica-east1", "on_demand", 0): None,
    }
    assert [price.accelerators for price in reading.prices[-2:]] == [8, 4]


@pytest.mark.parametrize("price", ["", "0.00"])
def test_a_blank_or_zero_price_is_unknown(price):
    (found,) = read_file("vms.csv", f"{HEADER}p5e.48xlarge,H200,8.0,{price},0.00,us-east-2".encode()).prices
    assert found.per_hour is None and "not mean that it is free" in found.note


def test_the_instance_tells_which_h100():
    names = ("gpu_1x_h100_pcie", "Standard_NC40ads_H100_v5", "p5.4xlarge", "1x-big")
    text = HEADER + "".join(f"{name},H100,1,3.5,,here\n" for name in names)
    boards = [price.accelerator for price in read_file("vms.csv", text.encode()).prices]
    assert boards == ["H100-PCIe", "H100-NVL", "H100-SXM", "H100"]


@pytest.mark.parametrize("name", ["prices-gcp.csv", "rates.csv"])
def test_a_table_saved_in_brazil_reads_the_same(name):
    text = (FIXTURES / name).read_text()
    saved = "Tabela\r\n" + text.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    saved = saved.replace("2026-11-30", "30/11/2026").replace("2026-11-27", "27/11/2026")
    assert read_file(name, saved.encode("utf-16")).summary() == read_path(FIXTURES / name).summary()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER}p5.4xlarge,H100,1,6,88,,us-east-1", "more cells"),
        (f"{HEADER}p5.4xlarge,H100,1,6.8", "cut off"),
        (f"{HEADER}p5.4xlarge,H100,1,-6.8,,us-east-1", "cannot be a price"),
        ("Date,USD,BRL,\n2026-11-30,1.25,6.2", "cut off"),
        ("Date,USD,BRL\n03/04/2026,1.25,6.25", "not a certain date"),
        ("Date,USD,BRL\n2026-11-30,1.25,0", "cannot be an exchange rate"),
        ("Date,USD,BRL\n2026-11-30,17.4,3.4", "not the ECB's"),
        ("Date,USD,BRL\n2026-11-30,1.25,6.25\n2026-11-30,1.25,6.5", "two different"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><Cube time='2026-11-30'/>", "not plain XML"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_file("file", text.encode())
