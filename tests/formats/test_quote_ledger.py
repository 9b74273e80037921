"""Invented quotes whose columns can't be made out. Each total is worked out by hand."""

import pytest

from formats.quotes.ledger import ledgers
from tests.formats.test_quote_doubts import mail, read

RAGGED = """Currency: USD
Description Qty Unit price Amount
GPU server 2 $300,000.00 $600,000.00
Rack with 42 U and two power strips 1 $16,000.00 $16,000.00
Freight $3,100.00
"""


def figures(quote):
    return [(x.quantity, x.amount) for x in quote.items]


def test_text_that_lost_its_columns_is_read_by_each_rows_figures():
    quote = read(RAGGED + "Total $619,100.00", "q.txt")
    assert (figures(quote), quote.reconciled) == ([(2, 600_000), (1, 16_000), (None, 3_100)], True)


def test_a_table_may_be_copied_with_a_cell_to_a_line():
    cells = "Description|Qty|Unit price|Amount|GPU server|2|$300,000.00|$600,000.00|Rack|1|$16,000.00"
    quote = read(mail(f"{cells}|$16,000.00|Total|$616,000.00".replace("|", "\n")).decode(), "q.eml")
    assert (figures(quote), quote.reconciled) == ([(2, 600_000), (1, 16_000)], True)


@pytest.mark.parametrize(
    "end",
    ["Total $629,100.00", "", "Total $619,100.00\nSwitch 2 $9,000.00 $18,000.00"],
    ids=["wrong total", "no total", "an item after the total"],
)
def test_without_a_total_that_proves_it_such_a_quote_is_never_reconciled(end):
    assert not read(mail(RAGGED + end).decode(), "q.eml").reconciled


@pytest.mark.parametrize(
    ("title", "is_read"), [("Amount", True), ("Monthly", False), ("Total incl. VAT", False)]
)
def test_prices_with_a_period_or_a_tax_make_no_ledger(title, is_read):
    rows = [["Description", "Qty", "Unit price", title], ["Node", "2", "$900.00", "$1,800.00"]]
    assert any(ledgers([*rows, ["Total", "$1,800.00"]])) is is_read


def test_a_carts_sums_may_stand_beside_its_items():
    rows = [["GPU server", "$600,000.00"], ["Qty: 2 × $300,000.00"], ["Subtotal", "$616,000.00"]]
    rows += [["Rack", "$16,000.00"], ["Total", "$616,000.00"], ["Qty: 4 × $4,000.00"], ["Rails", "$0.00"]]
    *_, beside = ledgers(rows)
    assert [x.cells[:2] for x in beside[1:3]] == [["GPU server", "2"], ["Rack", "4"]]
    assert [x.cells[0] for x in beside[-2:]] == ["Subtotal", "Total"]
