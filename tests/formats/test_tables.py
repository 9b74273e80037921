import io
import math
from decimal import Decimal

import openpyxl
import pytest

from formats.source import Source
from formats.tables import Ambiguous, decimal_mark, find_table, read_decimal, sheets
from tco.problems import BadInput

NAMES = {"size": ("size", "tamaño"), "time": ("time",)}


def table_of(content):
    return find_table(Source("t", content), NAMES, ["size", "time"])


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        b"size,time\n1,2.5\n3000,4\n",
        b'\xef\xbb\xbfSize,Time (s)\r\n1,2.5\r\n\r\n"3,000.0",4',
        "A title, with a comma\n\nTAMAÑO;time\n1;2,5\n;\n3.000,0;4\n".encode("cp1252"),
        "size\ttime\r1\t2.5\rsize\ttime\r3000\t4\r".encode("utf-16"),
        b"sep=|\nsize|time\n1|2.5\n3e3|4\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert [list(column) for column in table_of(content).floats("size", "time")] == [[1, 3000], [2.5, 4]]


def test_a_blank_is_not_zero():
    assert math.isnan(table_of(b"size,time\n1,\n").floats("time")[0][0])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"size,time\n1,2\n1,234,5\n", "line 3: Has more cells"),
        (b"size,time\n1,2\n\nx,5\n", "line 4, column 1: “x” is not a number"),
        (b'size,time\n1,"2\n3,4\n', "line 2: A quotation mark"),
        (b"size;time\n1.250;2\n", "could mean 1250"),
    ],
)
def test_damage_is_located(content, message):
    with pytest.raises(BadInput, match=message):
        table_of(content).floats("size", "time")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.234,56", "1234.56"),
        ("1,234.56", "1234.56"),
        ("1\xa0234,5", "1234.5"),
        ("(85,000.00)", "-85000"),
        ("0.125", "0.125"),
        ("1.234.567", "1234567"),
        ("12-", "-12"),
        ("１２", "12"),
    ],
)
def test_numbers_in_any_notation(text, value):
    assert read_decimal(text) == Decimal(value)


def test_a_number_with_two_meanings_needs_proof():
    with pytest.raises(Ambiguous):
        read_decimal("310.500")
    assert read_decimal("310.500", decimal_mark(["310.500", "12,50"])) == 310500
    assert decimal_mark(["1.5", "1,5"]) is decimal_mark(["1.5", "1.234.567"]) is None
    assert (decimal_mark(["1.234.567"]), decimal_mark(["1,234", "7", "0.125"])) == (",", ".")


def test_a_sheet_that_claims_a_million_empty_rows():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    sheet["C3"], sheet["D3"], sheet["C4"], sheet["D4"] = "Size", "Time", 1.125, 7 * 7592600.1
    sheet["Z1048576"].number_format = "0.00"
    table = table_of(saved(book))
    [row] = table.rows()
    assert row.cells == ["", "", "1.125", "53148200.7"]
    assert table.at(row, "time") == "t, sheet Data, cell D4"
    assert read_decimal(table.cell(row, "size"), ",") == Decimal("1.125")


def test_a_workbook_too_wide_to_hold_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(BadInput, match="limit of 20,000,000 cells"):
        sheets(Source("t", saved(book)))


@pytest.mark.parametrize("last", ["8,9", '"two\nlines",9', '"8" inches,9'])
def test_a_long_table_by_column_equals_its_rows(last):
    rows = [f"{n} , {n}.5" for n in range(6000)]
    rows[2000:2000] = ["", " ,\t", "size,time"]
    table = table_of("\n".join(["Title", "size,time", *rows, last, "1,2", "```"]).encode())
    grid = table.grid([0, 1], 10_000)
    assert len(grid.numbers) == 6002
    assert list(zip(grid.numbers, grid.cells(0), grid.cells(1), strict=True)) == [
        (row.number, *row.cells) for row in table.rows()
    ]
    with pytest.raises(BadInput, match="limit of 6,001 rows"):
        table.grid([0], 6001)
