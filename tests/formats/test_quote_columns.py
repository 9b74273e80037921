"""Invented quotes with many columns of money. Each total is worked out by hand."""

import pytest

from tests.formats.test_quote_doubts import HEAD, read

YEARS = "Description,Qty,Unit price,Year 1,Year 2,Year 3,{0}\nLicence,8,1000,8000,8000,8000,24000\n"
YEARS += "Support,2,500,1000,1000,1000,3000\nTotal,,,9000,9000,9000,27000"
RENT = "{0}\nDescription,Qty,MRC total,NRC total\nCabinet,2,4000,1500\nCross connect,4,1200,500\nTotal,,5200,2000"


@pytest.mark.parametrize(
    ("table", "total"),
    [
        (YEARS.format("Total"), 27_000),
        (YEARS.format("3-Year Total"), 27_000),
        (YEARS.format("Total 3 años"), 27_000),
        (RENT.format("Term,24 months"), 126_800),
        (RENT.format("Service term,24 months"), 126_800),
        (
            "Description,Qty,List,,Net,\n,,Unit,Total,Unit,Total\nServer,2,400,800,300,600\n"
            "Rack,1,200,200,160,160\nTotal,,,1000,,760",
            760,
        ),
        (
            "Description,Qty,List price,Investment\nServer,2,400000,600000\nRack,1,20000,16000\nTotal,,,616000",
            616_000,
        ),
        (f'{HEAD}Total,,,"Rs. 6,16,000/-"'.replace("USD", "INR"), 616_000),
    ],
)
def test_the_column_that_is_paid_is_read(table, total):
    quote = read(table)
    assert (quote.total, quote.reconciled) == (total, True)


@pytest.mark.parametrize("remark", ["You save $84,000.00 off the list price", "Quote #,7001234.01"])
def test_a_saving_or_a_reference_changes_nothing(remark):
    remark = remark if "#" in remark else f'"{remark}"'
    quote = read(f"{HEAD}Total,,,616000\n{remark}")
    assert (quote.total, quote.reconciled) == (616_000, True)
