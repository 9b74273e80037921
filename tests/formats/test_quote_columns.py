"""Invented quotes with many columns of money. Each total is worked out by hand."""

import pytest

from tco.problems import BadInput
from tests.formats.test_quote_doubts import HEAD, read

YEARS = "Description,Qty,Unit price,Year 1,Year 2,Year 3,{0}\nLicence,8,1000,8000,8000,8000,24000\n"
YEARS += "Support,2,500,1000,1000,1000,3000\nTotal,,,9000,9000,9000,27000"
RENT = "{0}\nDescription,Qty,MRC total,NRC total\nCabinet,2,4000,1500\nCross connect,4,1200,500\n"
RENT += "Total,,5200,2000"


@pytest.mark.parametrize(
    ("table", "total"),
    [
        (YEARS.format("Total"), 27_000),
        (YEARS.format("3-Year Total"), 27_000),
        (YEARS.format("Total 3 años"), 27_000),
        (RENT.format("Term,24 months"), 126_800),
        (RENT.format("Service term,24 months"), 126_800),
        (RENT.format("Initial term,Renewal,Notice\n24 months,12 months,90 days"), 126_800),
        ("Description,Qty,Unit price,Amount\nServer,2,500,920\nTwo processors,,460\nTotal,,,920", 920),
        (
            "Description,Qty,List,,Net,\n,,Unit,Total,Unit,Total\nServer,2,400,800,300,600\n"
            "Rack,1,200,200,160,160\nTotal,,,1000,,760",
            760,
        ),
        (
            "Description,Qty,List price,Investment\nServer,2,400000,600000\n"
            "Rack,1,20000,16000\nTotal,,,616000",
            616_000,
        ),
        (
            "Description,Qty,Unit price,Monthly total,Term\nServer,2,500,1000,36000\n"
            "Rack,1,200,200,7200\nAmount payable,,,,43200",
            43_200,
        ),
        (f'{HEAD}Total,,,"Rs. 6,16,000/-"'.replace("USD", "INR"), 616_000),
    ],
)
def test_the_column_that_is_paid_is_read(table, total):
    quote = read(table)
    assert (quote.total, quote.reconciled) == (total, True)


@pytest.mark.parametrize(
    "titles",
    [
        "Rate,Taxable Value,GST %,GST Amount,Total with GST",
        "Rate,Assessable,Rate,Levy amount,Payable",
        "Cena,Wartosc,Stawka,Podatek,Razem",
        "Rate,Taxable Value,GST %,GST Amount",
    ],
)
def test_a_tax_that_multiplies_out_and_adds_up_is_not_the_price(titles):
    rows = ["Server,2,5000,10000,0.18,1800,11800", "Switch,3,900,2700,0.18,486,3186"]
    rows = [f"Description,Qty,{titles}", *rows, "Total,,,12700,,2286,14986"]
    quote = read("\n".join(",".join(row.split(",")[: titles.count(",") + 3]) for row in rows))
    assert (quote.total, quote.reconciled) == (12_700, True)


@pytest.mark.parametrize(
    "titles", ["Nazwa,Ilosc,Cena,Wartosc,Stawka,Podatek", "Description,Qty,Unit price,Value,Share,Commission"]
)
def test_a_share_that_could_be_a_price_under_one_is_flagged(titles):
    quote = read(f"{titles}\nServer,2,5000,10000,0.18,1800\nSwitch,3,900,2700,0.05,135\nTotal,,,12700,,1935")
    assert quote.reconciled is False and any("comes to 12700" in x for x in quote.differences)


def test_a_comma_is_not_read_two_ways_to_make_a_tax_a_multiple():
    rows = 'Server,2,"5,000","10,000",0.18,"1,800"\nSwitch,3,900,"2,700",0.18,486\nTotal,,,"12,700",,"2,286"'
    quote = read(f"Description,Qty,Rate,Taxable Value,GST %,GST Amount\n{rows}")
    assert (quote.total, quote.reconciled) == (12_700, True)


def test_hours_at_a_rate_under_one_are_a_price():
    rows = "L4,8,730,5840,0.85,4964\nT4,4,730,2920,0.35,1022\nTotal,,,,,5986"
    assert read(f"Description,GPUs,Hours,GPU-hours,Rate,Amount\n{rows}").total == 5_986


@pytest.mark.parametrize("remark", ["You save $84,000.00 off the list price", "Quote #,7001234.01"])
def test_a_saving_or_a_reference_changes_nothing(remark):
    remark = remark if "#" in remark else f'"{remark}"'
    quote = read(f"{HEAD}Total,,,616000\n{remark}")
    assert (quote.total, quote.reconciled) == (616_000, True)


@pytest.mark.parametrize(
    ("table", "total"),
    [
        (
            "Description,Qty,Unit,Extended,Support unit,Support extended,Line total\n"
            "Array,2,70000,140000,20000,40000,180000\nDrive,10,500,5000,20,200,5200\n"
            "Total,,,145000,,40200,185200",
            185_200,
        ),
        (
            "Order net total,Title,Purchase PPU,Item quantity,Item subtotal\n"
            "660,Server,300,2,600\n660,Rail,20,2,40\n660,Cable,5,4,20\nTotal,,,,660",
            660,
        ),
        (
            "Description,Qty,Purchase\nServer,2,600000\nMemory,8,31200\nRack,1,16000\nHardware price,,647200",
            647_200,
        ),
        ("2,Server,300000,600000\n3,Rack,16000,48000\n4,Cable,25,100\n,,,648100", 648_100),
        (
            "Lp.,Nazwa,Ilość,Cena,Wartość\n1,2,3,4,5\n1,Serwer,2,300000,600000\n2,Szafa,3,16000,48000\n"
            "Razem,,,,648000",
            648_000,
        ),
        (
            "Bezeichnung,Menge,Preis,Rabatt,Betrag\nServer,2,1000,12%,1760\nSchrank,3,200,5%,570\n"
            "Nettobetrag,,,,2330",
            2_330,
        ),
        (
            "品名,数量,不含税单价,含税单价,不含税金额,含税金额\nA,2,300,339,600,678\n"
            "B,3,100,113,300,339\n合计,,,,900,1017",
            900,
        ),
        (
            "Description,Optional,Qty,Unit price,Amount\nServer,false,2,300,600\n"
            "Tray,true,1,42,42\nTotal,,,,600",
            600,
        ),
    ],
    ids=["two charges", "flat", "no known price", "no header", "numbered", "discounts", "untaxed", "ticked"],
)
def test_the_sums_show_which_column_and_rows_count(table, total):
    quote = read(table)
    assert (quote.total, quote.reconciled) == (total, True)


@pytest.mark.parametrize(
    ("other", "amount", "reconciled"),
    [(20, 1160, True), (40, 1160, True), (8, 1104, True), (8, 600, False), (8, 1110, False)],
    ids=["off each", "off the line", "a percentage", "not multiplied", "wrong"],
)
def test_another_figure_in_the_row_may_explain_a_lower_amount(other, amount, reconciled):
    quote = read(f"Description,Qty,Unit price,Promo,Amount\nDrive,2,600,{other},{amount}\nTotal,,,,{amount}")
    assert (quote.total, quote.reconciled) == (amount, reconciled)


def test_a_percentage_is_never_an_amount():
    assert read(f"{HEAD}Below 99.5%,,,10%").total == 616_000
    assert read(f"{HEAD}Handling,,,3%").total is None


def test_a_column_of_watts_is_no_quote():
    with pytest.raises(BadInput):
        read("Description,Qty,Draw\nServer,2,6000\nSwitch,1,900\nFan,4,200\nIn all,,7100")
