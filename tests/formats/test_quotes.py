import csv
import datetime
import io
import json
import shutil
import subprocess
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.quotes.attempts import read_quote
from formats.quotes.records import Choices
from formats.reading import read_file, read_path
from formats.source import Source
from tco.problems import BadInput
from tests.conftest import unavailable
from tests.independent.cases import QUOTES

ROWS = [
    ["Quotation 7"],
    ["Currency:", "EUR", "Valid until: March 3rd, 2027"],
    [],
    ["Description", "Qty", "List price", "Discount %", "Amount"],
    ["Server, 8x H200", 2, 300000.5, "10%", 540000.9],
    ["Cable", 10, 120, None, 1200],
    ["Installation", 1, "Included", None, None],
    [None, None, None, "Subtotal", 541200.9],
    [None, None, None, "VAT 20%", 108240.18],
    [None, None, None, "Total", 649441.08],
]


def text_of(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def book_of(rows, number_format=None):
    book = openpyxl.Workbook()
    book.active["A1"] = "Cover letter"
    sheet = book.create_sheet("Prices")
    for row in rows:
        sheet.append(row)
    if number_format:
        sheet["B2"].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(text, **choices):
    return read_quote(Source("q.csv", text.encode()), Choices(**choices))


def amounts(quote):
    return [line.amount for line in quote.items]


def check_is_the_fixture(quote):
    assert amounts(quote) == [Decimal("540000.9"), 1200, 0]
    assert quote.items[0].unit_price == Decimal("270000.45")
    assert (quote.total, quote.currency, quote.warnings) == (Decimal("541200.9"), "EUR", ())
    assert quote.valid_until == datetime.date(2027, 3, 3)


@pytest.mark.parametrize("name", ["reseller_en.csv", "proposta_pt.csv", "cotizacion_es.xlsx"])
def test_samples_give_their_expected_values(name):
    expected = json.loads((QUOTES / "EXPECTED.json").read_text())[name]
    found = read_path(QUOTES / name).summary()
    assert [line["amount"] for line in found["lines"]] == expected["amounts"]
    assert (found["currency"], found["total"]) == (expected["currency"], expected["total"])
    assert found["warnings"] == []


def test_a_bare_dollar_and_an_ambiguous_number_are_questions():
    text = (QUOTES / "ambiguous.csv").read_text()
    quote = read(text)
    assert (amounts(quote), quote.total, quote.currency) == ([None, None], None, None)
    assert "“$” names no currency" in quote.warnings[0]
    assert "310.500 could mean" in quote.warnings[1]
    settled = read(text, currency="CLP", decimal_mark=",")
    assert (settled.total, settled.currency, settled.warnings) == (4 * 310500 + 32 * 1250, "CLP", ())


def test_a_wrong_extension_is_reported_and_kept():
    quote = read_path(QUOTES / "wrong_total_en.csv")
    assert amounts(quote) == [1242000, 18600]
    assert quote.warnings == ("Line 2 (“Rack and PDUs”, row 3): It states 18600 where 2 x 9800 is 19600.",)


def test_the_real_bill_of_materials_offers_two_alternatives(shared):
    path = shared / "samples/other/quotes/hpc_bill_of_materials_final_2018.xlsx"
    found = read_path(path).summary()
    assert (found["total"], found["currency"]) == (None, None)
    assert [Decimal(one["total"]) for one in found["alternatives"]] == [220093, 208157]
    chosen = read_quote(Source("b", path.read_bytes()), Choices(alternative="TOTAL w Microway"))
    assert [line.row for line in chosen.items] == [6, 8, 9, 10, 11, 14, 15, 16, 19, 20, 21, 27, 31, 35, 37]


@pytest.mark.parametrize(
    "content",
    [
        text_of(ROWS).encode("utf-8-sig"),
        text_of(ROWS, "\t").upper().encode("utf-16"),
        text_of(ROWS, ";").replace(".", ",").encode("cp1252"),
        book_of(ROWS),
    ],
    ids=["marked", "tabs", "commas", "xlsx"],
)
def test_a_quote_reads_the_same_however_it_was_saved(content):
    check_is_the_fixture(read_file("q", content))


@pytest.mark.slow
def test_xls_and_ods_are_read_with_formulas_by_their_values(tmp_path):
    if not shutil.which("soffice"):
        unavailable("LibreOffice is not installed")
    (tmp_path / "q.xlsx").write_bytes(book_of([*ROWS[:5], ["Cable", 10, 120, None, "=B6*C6"], *ROWS[6:]]))
    for kind in ("xls", "ods"):
        profile = f"-env:UserInstallation={tmp_path.as_uri()}/profile"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "q.xlsx"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        check_is_the_fixture(quote := read_path(tmp_path / f"q.{kind}"))
        assert quote.format == kind


def test_a_number_format_names_the_currency():
    content = book_of([["Descrição", "Valor"], ["Servidor", 1000]], "[$R$-416] #,##0.00")
    assert read_file("q", content).currency == "BRL"


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Item,Qty,Unit price USD\nServer,2,100\nSwitch,1,\n", [200, None], "not taken as free"),
        ("Item,Qty,List price,Net price (USD)\nServer,2,100,80\nSwitch,1,50,TBD", [160, None], "as free"),
        ('Item,Amount USD\nServer,"410,000"\nRebate,"(85,000)"\n', [410000, -85000], None),
        ("Item,Amount USD\nServer,100\nSwitch,50\nTotal,50\n", [100, 50], "a difference of 100"),
        ("Item,Amount USD\nServer,100\nTax 10%,12\n", [100], "not that share"),
        ("Item,Qty,Price,Total USD\nA,1,90,90\n,,Freight,10\n,,Total,100\n,,Deposit,30", [90, 10], "follows"),
        ("Item,Qty,Price,Total USD\nTotal Care,2,5,10\nDiscount,1,3,3\nTotal,,,7", [10, -3], "subtracted"),
        ("Item,Qty,Rate,Months,Amount USD\nSupport,2,10,12,240\n", [240], None),
        ("Item,Qty,Price\nServer,1,US$ 10\nRack,1,$ 200\n", [10, 200], "names no currency"),
        ("Item,Qty,Price\nServer,1,US$ 10\nRack,1,R$ 200\n", [10, 200], "several currencies"),
        ("Concepto;Cant.;Precio con IVA (MXN)\nServidor;1;116\n", [116], "include tax"),
        ("SKU,Qty Ordered,Unit List,Unit Net,Ext. List,Ext. Net (USD)\nA,2,100,80,200,160", [160], None),
        ("Description of goods,Unit price in USD,Total price in USD\nServer,100,200", [200], None),
        ("Item,How many,Unit price USD\nServer,2,100", [100], "Not used: How many"),
        ("Item,Amount USD\nServer,200\nState sales tax (TX),32\nOrder Total Due,232", [200], None),
        ("Item,Amount USD\nServer,200\nImport taxes,32\nTotal,232\nYou save,9", [200, 32], "a remark"),
        ("Valid until 03/04/2027\nItem,Price USD\nServer,1\n", [1], "2027-03-04 or 2027-04-03"),
    ],
)
def test_what_vendors_write(text, expected, warning):
    quote = read(text)
    assert amounts(quote) == expected
    assert [warning in text for text in quote.warnings] == ([True] if warning else [])


def test_sections_named_as_options_are_alternatives():
    quote = read(
        "Description,Qty,Price,Total USD\nRack,1,5,5\nOption A: air,,,\nServer,2,10,20\nTotal,,,25\n"
        "Option B: liquid,,,\nServer,2,12,24\nCDU,1,3,3\nTotal,,,32\n"
    )
    assert [one.facts()["total"] for one in quote.alternatives] == ["25.00", "32.00"]
    assert (quote.total, len(quote.warnings)) == (None, 1)


def test_an_unquoted_thousands_mark_is_refused():
    with pytest.raises(BadInput, match="line 2: Has more cells"):
        read("Item,Qty,Price\nServer,2,410,000\n")


CELLS = st.sampled_from(
    ["", "0", "-1", "1e99", "1.250", "$", "²", "٣", "NaN", "Total", "Option A", "IVA 16%", "Optional", "5%"]
) | st.text(max_size=8)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 5), CELLS), max_size=6), st.integers(0, 600))
def test_a_changed_quote_gives_a_result_or_a_clear_error(changes, length):
    rows = [[*row, *[None] * (6 - len(row))] for row in ROWS]
    for row, column, cell in changes:
        rows[row][column] = cell
    try:
        summary = read_file("q.csv", text_of(rows).encode()[: 600 - length]).summary()
    except BadInput as error:
        assert error.problems[0].place.startswith("q.csv")
    else:
        assert json.loads(json.dumps(summary))["lines"]


@settings(max_examples=8, deadline=None)
@given(st.integers(0, 5000), st.binary(min_size=1, max_size=20))
def test_a_damaged_workbook_gives_the_same_lines_or_a_clear_error(at, noise):
    content = book_of(ROWS)
    try:
        quote = read_file("q.xlsx", content[:at] + noise + content[at + len(noise) :])
    except BadInput as error:
        assert error.problems[0].place.startswith("q.xlsx")
    else:
        assert quote.total == Decimal("541200.9")


def test_binary_noise_in_a_written_number_is_dropped():
    quote = read_file("q.csv", b"Description,Qty,Unit price,Amount\nServer,7,7592600.1,53148200.699999996")
    assert quote.total == Decimal("53148200.7")
