import json
from decimal import Decimal

import pytest

from formats.prices.instances import azure_size
from formats.reading import read_file

LIST = """InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region
gpu_8x_b200,B200,8,0.03,,north
gpu_1x_t4,T4,1,0.3,0.03,north
"""


def test_a_few_cents_for_eight_accelerators_is_unknown():
    reading = read_file("vms.csv", LIST.encode())
    assert [price.per_hour for price in reading.prices] == [None, Decimal("0.3"), Decimal("0.03")]
    assert "0.03" in reading.prices[0].note
    assert "gpu_8x_b200 (B200)" in reading.warnings[0]


def test_azure_has_placeholders_too():
    item = {"armSkuName": "Standard_ND96is_noIB_H100_v5", "armRegionName": "eastus", "meterName": "ND96is"}
    item |= {"type": "Consumption", "productName": "ND", "currencyCode": "USD", "unitOfMeasure": "1 Hour"}
    (price,) = read_file("p.json", json.dumps(item | {"retailPrice": 0.01}).encode()).prices
    assert (price.accelerators, price.per_hour) == (8, None)


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("ND96is_flex_H100_v5", ("H100-SXM", 8)),
        ("NC288ds_xl_RTXPRO6000BSE_v6", ("RTXPRO6000", 2)),
        ("NC72lds_xl_RTXPRO6000BSE_v6", ("RTXPRO6000", 0.5)),
        ("NC24lds_xl_RTXPRO6000BSE_v6", ("RTXPRO6000", 0.25)),
        ("NC320ds_xl_RTXPRO6000BSE_v6", None),
    ],
)
def test_azure_sizes(size, expected):
    assert azure_size(f"Standard_{size}") == expected
