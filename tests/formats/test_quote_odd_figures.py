"""Figures that no price could be, in any cell."""

import random

import pytest

from formats.quotes.prices import LARGEST
from tco.problems import BadInput
from tests.formats.test_quote_doubts import read

INVOICE_KEY = "35260112345678000190550010000012341000012345"
FIGURES = ["", "0", "-1", "3", "36", "1e-15", "1e15", "-1e15", "100%", INVOICE_KEY]
LABELS = ["Server", "Total", "Subtotal", "Monthly total", "Discount 100%", "Tax", "Term months", ""]


@pytest.mark.parametrize(
    "header",
    [
        "Item,Amount",
        "Item,Qty,MRC,NRC,Total",
        "Item,Qty,List price,Discount,Net price,Total",
        "Item,Qty,Unit price,Amount,Support,Total",
    ],
)
def test_odd_figures_give_lines_or_an_error_that_names_the_file(header):
    draw, amounts = random.Random(1).choice, []
    for _ in range(40):
        rows = [",".join([draw(LABELS), *(draw(FIGURES) for _ in header.split(",")[1:])]) for _ in range(4)]
        try:
            amounts += [line.amount for line in read("\n".join([header, *rows])).items if line.amount]
        except BadInput as error:
            assert ".csv" in str(error)
    assert amounts and max(map(abs, amounts)) < 1000 * LARGEST


def test_a_long_reference_beside_the_amounts_changes_nothing():
    quote = read(f"Item,Qty,Unit price,Amount,Key\nServer,2,500,1000,{INVOICE_KEY}\nTotal,,,1000,")
    assert (quote.total, quote.reconciled) == (1_000, True)


def test_sums_with_no_line_are_refused():
    with pytest.raises(BadInput, match="no price line"):
        read("Item,Amount\nTotal,8760\nSubtotal,\nTax,8760")
