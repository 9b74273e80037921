import io
import shutil
import subprocess

import openpyxl
import pytest
from pytest import approx

from catalog.facts import builtin
from reports.workbook.book import workbook
from tco.case import Case
from tco.evaluation import evaluate
from tco.records import changed
from tests.engine.contracts import CONTRACTS, contract
from tests.engine.small import DEMAND_MILLIONS, case_data
from tests.engine.test_token_terms import agent_case
from tests.independent import cases

HOSTILE = '=HYPERLINK("file:///etc/passwd","x")'

OTHER_SHARES = {"cached_share": 0.6, "reasoning_share": 0.5, "batch_share": 0.4}


def book_of(case):
    case = builtin(case)
    return openpyxl.load_workbook(io.BytesIO(workbook(case, evaluate(case))))


def retype(book, changes):
    cells = {row[8].value: row[1] for row in book["Inputs"].iter_rows(min_row=2)}
    for key, value in changes.items():
        cells[key].value = value
    return book


def recalculated(books, folder):
    """Each book's summary rows. openpyxl saves formulas without their cached values."""
    assert shutil.which("soffice"), "Install LibreOffice Calc, as scripts/setup --dev does."
    for number, book in enumerate(books.values()):
        book.save(folder / f"{number}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=600)
    opened = (openpyxl.load_workbook(folder / "out" / f"{n}.xlsx", data_only=True) for n in range(len(books)))
    return {name: list(book["Summary"].values)[1:] for name, book in zip(books, opened, strict=True)}


def contract_case(name, *, changes):
    data = case_data(**contract(name, discount_rate=0.1))
    data["sites"][0] |= {"energy_price": 0.1, "colo_price": 100}
    if changes:
        data["rfp"]["discount_rate"] = 0.17
        data["workloads"][0]["accepted_tokens_per_month"] *= 2.3
        data["offers"][0]["lines"][0]["amount"] *= 1.25
    return Case.load(data)


def shared_case(name, **rfp):
    case = cases.standalone(name)
    return changed(case, rfp=changed(case.rfp, **rfp))


@pytest.fixture(scope="module")
def summaries(tmp_path_factory):
    books = {}
    for name in CONTRACTS:
        after = contract_case(name, changes=True)
        changes = {
            "rfp.discount_rate": 0.17,
            "workloads.work.accepted_tokens_per_month": DEMAND_MILLIONS * 10**6 * 2.3,
            "offers.buy.lines.0.amount": float(after.offers[0].lines[0].amount),
        }
        books[name] = retype(book_of(contract_case(name, changes=False)), changes)
    for name in cases.NAMES:
        books[name] = book = book_of(shared_case(name))
        ((sheet, cell),) = book.defined_names["discount_rate"].destinations
        book[sheet][cell] = 0.2
    shares = {f"workloads.work.{name}": share for name, share in OTHER_SHARES.items()}
    books["agent"] = retype(book_of(Case.load(agent_case())), shares)
    books["longer"] = retype(book_of(Case.load(agent_case())), {"workloads.work.input_tokens": 250_000})
    books["frozen"] = retype(book_of(contract_case("cash", changes=False)), {"rfp.months": 48})
    books["blank"] = retype(
        book_of(contract_case("cash", changes=False)), {"offers.buy.lines.0.amount": None}
    )
    books["sorted"] = book_of(contract_case("cash", changes=False))
    for rows, by in (("A2:K2", 500), ("A3:K3", -1), ("A502:K502", -499)):
        books["sorted"]["Inputs"].move_range(rows, by, translate=True)
    return recalculated(books, tmp_path_factory.mktemp("books"))


def test_libreoffice_matches_the_engine_on_changed_inputs_for_every_contract(summaries):
    figures = (
        "cost_per_result",
        "cash_cost_per_result",
        "full_load_cost_per_result",
        "after_tax_cost_per_result",
    )
    for name in CONTRACTS:
        (option,) = evaluate(builtin(contract_case(name, changes=True))).options
        expected = [option.figures[each].value for each in figures if each in option.figures]
        assert list(summaries[name][0][3 : 3 + len(expected)]) == approx(expected, rel=1e-9), name


def test_the_shared_cases_follow_the_named_discount_rate(summaries):
    for name in cases.NAMES:
        options = evaluate(builtin(shared_case(name, discount_rate=0.2))).options
        expected = {(o.offer, o.workload, o.site): o.value("cost_per_result") or "No figure" for o in options}
        assert {row[:3]: row[3] for row in summaries[name]} == approx(expected, rel=1e-9)


def test_an_apis_terms_follow_the_workloads_shares_but_not_its_lengths(summaries):
    options = evaluate(builtin(Case.load(agent_case(**OTHER_SHARES)))).options
    expected = {option.offer: option.value("cost_per_result") for option in options}
    assert {row[0]: row[3] for row in summaries["agent"]} == approx(expected, rel=1e-9)
    assert isinstance({row[0]: row[3] for row in summaries["longer"]}["terms"], str)


def test_changing_a_frozen_input_gives_no_figure(summaries):
    assert summaries["frozen"][0][3] == "#N/A"


def test_users_text_stays_text():
    data = case_data(rfp={"title": HOSTILE}, offer={"vendor": HOSTILE, "source": HOSTILE})
    cells = [cell for sheet in book_of(Case.load(data)) for row in sheet for cell in row]
    found = [cell for cell in cells if "HYPERLINK" in str(cell.value)]
    assert len(found) >= 3
    assert {(cell.data_type, cell.hyperlink) for cell in found} == {("s", None)}


def test_a_long_quote_stays_within_excels_formula_length():
    lines = [{"category": "hardware", "amount": n, "per": "unit", "every": "once"} for n in range(500)]
    book = book_of(Case.load(case_data(offer={"lines": lines, "residual": 0.1})))
    assert max(len(str(cell.value)) for sheet in book for row in sheet for cell in row) < 2000


def test_an_unranked_offer_gets_no_chance_of_winning_and_not_a_zero(small_case):
    data = small_case()
    data["rfp"]["analysis"] = {"draws": 20}
    chances = {row[0]: row[7] for row in book_of(Case.load(data))["Simulation"].values}
    assert (chances["cheap"], chances["partial"]) == (1, "None")


def test_the_summary_marks_the_recommended_and_the_unranked_and_no_sheet_offers_a_sort(small_case):
    book = book_of(Case.load(small_case()))
    standings = {row[0]: row[14] for row in book["Summary"].values}
    assert standings["cheap"].startswith("Recommended")
    assert standings["partial"].startswith("Not ranked")
    assert [sheet.title for sheet in book if sheet.auto_filter.ref] == []


@pytest.mark.parametrize("mishap", ["sorted", "blank"])
def test_inputs_that_are_sorted_or_blank_give_no_figure(summaries, mishap):
    assert summaries[mishap][0][3] == "#N/A"
    assert summaries[mishap][0][9].startswith("No longer holds")
