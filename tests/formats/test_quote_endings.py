"""What stands under a quote's lines. Each total is worked out by hand."""

import pytest

from formats.quotes.records import sum_of
from formats.reading import read_file
from tests.formats.test_quote_doubts import HEAD, read
from tests.formats.test_quote_layouts import COMPUTE, ITEMS, NETWORK, TITLES, book, pdf

TAXED = "Subtotal,,,616000\nVAT 10%,,,61600\nTotal,,,677600\n"
SPARE = "Spare tray,1,42000,42000\n"
ONE = "Price per configuration,,,{0}\nNumber of configurations,,,{1}\nConfiguration total,,,{2}\n"


@pytest.mark.parametrize(
    ("rows", "total", "reconciled"),
    [
        (f"Total lot 1,,,616000\n{SPARE}Total lot 2,,,42000\nValor global,,,658000", 658_000, True),
        ("Total,,,616000\nSpecial price,,,600000\nGST 9%,,,54000\nTotal payable,,,654000", 600_000, True),
        ("Total,,,616000\nSpecial price,,,600000\nGST 9%,,,54000\nTotal payable,,,655000", 616_000, False),
        (
            "Items total,,,616000\nDiscount,,,-6000\nNet value,,,610000\nTax,,,61000\nTotal,,,671000",
            610_000,
            True,
        ),
        (f"{TAXED}You may also wish to consider\n{SPARE}", 616_000, True),
        (f"{TAXED}Suggested options\nStorage\n{SPARE}", 616_000, True),
        (f"{TAXED}{SPARE}", 616_000, False),
        (f"Total,,,616000\nOption year 1\n{SPARE}Total with options,,,658000", 616_000, True),
        (
            f"{ONE.format(616000, 2, 1232000)}{SPARE}Cable,2,50,100\n"
            f"{ONE.format(42100, 1, 42100)}Total,,,1274100",
            1_274_100,
            True,
        ),
        ("Total award,,,616000\nCare in option year 1,1,900,900\nTotal of options,,,900", 616_000, True),
        ("Total award,,,616000\nCare,1,900,900\nTotal of extras,,,900", 616_900, False),
        ("Preis pro Server,,,616000\nTotal Cluster,3,Server,1848000", 1_848_000, True),
        ("小計,,,616000\n消費税(10%),,,61600\n合計,,,677600", 616_000, True),
    ],
)
def test_the_rows_under_the_lines(rows, total, reconciled):
    quote = read(HEAD + rows)
    assert (quote.total, quote.reconciled) == (total, reconciled)


@pytest.mark.parametrize(("stated", "total"), [(616_000, 616_000), (658_000, 658_000)])
def test_the_total_at_the_top_says_whether_later_items_count(stated, total):
    quote = read(f"Quote total,{stated}\n{HEAD}Subtotal,,,616000\n{SPARE}")
    assert (quote.total, quote.reconciled) == (total, stated == 658_000)


def test_years_that_cost_the_same_each_count_once():
    years = "".join(f"Licence,8,1000,8000\nSupport,2,500,1000\nYear {n} payment,,,9000\n" for n in (1, 2, 3))
    quote = read(f"Description,Qty,Unit price,Amount\n{years}Total,,,27000")
    assert (quote.total, quote.reconciled) == (27_000, True)


def test_a_terms_closing_summary_is_not_counted_again():
    quote = read(
        "Plazo,24 meses\nServicio,Cantidad,Precio unitario,Importe\nGabinete,2,1500,3000\nEnlace,1,800,800\n"
        "Total mensual,,,3800\nInstalación,1,1900,1900\nRentas por 24 meses,,,91200\nCargos únicos,,,1900\n"
        "Valor del contrato,,,93100\nIVA 16%,,,14896\nValor total,,,107996"
    )
    assert (quote.total, quote.reconciled, [x.amount for x in quote.taxes]) == (93_100, True, [14_896])


def test_a_summary_may_leave_a_sheet_out_of_its_total():
    summary = ["Schedule|Amount", "Compute|660000", "Network|85000", "Total bid|745000", "Later years|9000"]
    quote = read_file("q.xlsx", book(A=COMPUTE, B=NETWORK, C=[TITLES, "Care|2|4500|9000"], Summary=summary))
    assert quote.total == 745_000
    assert any("“C” comes to 9000" in text for text in quote.differences)


def test_a_caption_after_a_pdfs_total_makes_its_items_optional():
    rows = [*ITEMS, "Total|||$616,000.00", "Recommended", "Spare tray|1|$42,000.00|$42,000.00"]
    quote = pdf(rows)
    assert (quote.total, quote.reconciled) == (616_000, True)


@pytest.mark.parametrize(("stated", "total", "reconciled"), [(15_300, 15_300, True), (15_900, 300, False)])
def test_lots_of_unpriced_parts_are_priced_by_their_totals(stated, total, reconciled):
    lots = "".join(f"4,Part of lot {n},\n,Lot {n} total,{n}000\n" for n in range(1, 6))
    quote = read(f"Qty,Description,Amount\n{lots}1,Shipping,300\n,System total,{stated}")
    assert (sum_of(quote.items), quote.reconciled) == (total, reconciled)
