"""One-off charges, payments, services and folded parts, from the file to the offer."""

import io
import subprocess
from datetime import timedelta

import pytest
import xlsxwriter

from procurement.records import offers
from tests.formats.test_quote_doubts import mail
from tests.formats.test_quote_layouts import COMPUTE, NETWORK, SUMMARY, book
from tests.formats.untidy_quotes import as_csv
from tests.procurement.building import person
from tests.procurement.quoting import HEAD, PLACE, cost, import_quote, imported, line_of, preview
from tests.procurement.test_quote_originals import SERVER, UNREAD, opened  # noqa: F401

CLOUD = {"vendor": "Helix", "region": "us-east", "country": "US", "confirmed": True}
BOUGHT = f"{HEAD}{SERVER},2,400000,800000\n"


def workbook(*rows):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet, reais = book.add_worksheet(), book.add_format({"num_format": '"R$" #,##0.00'})
        for number, cells in enumerate(rows):
            sheet.write_row(number, 0, cells, reais)
    return content.getvalue()


def test_a_one_off_column_is_paid_once_and_the_rest_monthly(rfp):
    offer = imported(rfp, as_csv("one-off beside monthly, each and in all").decode(), **CLOUD)
    assert cost(offer, units=4, months=24) == 1_567_500
    setup = line_of(offer, "(Total NRC)")
    assert (setup.every, setup.category) == ("once", "engineering") and setup.source.endswith("row 4")


def test_the_one_off_column_outlives_the_form(opened, lead):  # noqa: F811
    page = lead.get(opened("q.csv", as_csv("one-off beside monthly"))).text
    assert '<option value="upfront" selected' in page


def test_a_total_for_the_term_gives_a_monthly_offer_with_that_term(rfp):
    offer = imported(rfp, as_csv("a total for the term under monthly lines").decode(), **CLOUD)
    server = line_of(offer, "Servidor")
    assert (server.amount, server.every, server.terms.term_months) == (15_000, "month", 36)


@pytest.mark.parametrize(
    ("words", "share"), [("3 months prepaid", 3 / 36), ("Prepayment: USD 585,000", 0.25)]
)
def test_a_prepayment_in_months_or_money_is_filled_in(rfp, words, share):
    text = f'"{words}"\n' + as_csv("a total for the term under monthly lines").decode()
    assert preview(rfp, text).main.upfront_share == pytest.approx(share)


@pytest.mark.parametrize(
    ("words", "schedule"),
    [
        ("Payment: 50% with order, 50% on delivery", [(0, 0.5), (2, 0.5)]),
        ("30% de anticipo y saldo a 60 días de la entrega", [(0, 0.3), (4, 0.7)]),
        ("50% with order; a fee of 50% on cancelling after delivery", []),
    ],
)
def test_a_deposit_and_its_balance_are_the_payment_schedule(rfp, words, schedule):
    delivery = str(rfp.record().start + timedelta(70))
    payments = imported(rfp, f'{BOUGHT}"{words}"\n', delivery=delivery).record().payments
    assert [(each.month, each.share) for each in payments] == schedule


def test_a_typed_schedule_stays_until_the_vendor_changes_its_own(rfp):
    def shares(price, words):
        quote = f'{HEAD}{SERVER},2,{price},{2 * price}\n"{words}"\n'
        return [each.share for each in imported(rfp, quote).record().payments]

    offer = imported(rfp, f'{BOUGHT}"50% with order, 50% on delivery"\n')
    offers.revise_offer(person("procurement"), offer, offer.spec | {"payments": [{"month": 1, "share": 1}]})
    assert shares(390_000, "50% with order, 50% on delivery") == [1]
    assert shares(380_000, "20% with order, 80% on delivery") == [0.2, 0.8]
    assert shares(370_000, "Thank you") == []


def test_days_to_pay_follow_the_quote_and_spare_what_was_typed(rfp):
    def revised(price, words):
        return imported(rfp, f'{HEAD}{SERVER},2,{price},{2 * price}\n"{words}"\n')

    offer = revised(400_000, "Terms: net 30")
    assert offer.record().contract.net_days == 30
    assert revised(395_000, "Thank you").record().contract is None
    offer = revised(390_000, "Terms: net 30")
    offers.revise_offer(person("procurement"), offer, offer.spec | {"contract": {"net_days": 60}})
    assert revised(385_000, "Terms: net 30").record().contract.net_days == 60
    assert revised(380_000, "Terms: net 45").record().contract.net_days == 45


def test_a_rebate_in_a_sentence_lowers_the_offer_once_confirmed(rfp):
    quote = f"{BOUGHT}Total,,,800000\nA rebate of $8000.00 applies to this order.\n"
    assert any("rebate" in flag for flag in preview(rfp, quote).flags)
    assert cost(imported(rfp, quote, confirmed=True), units=2) == 792_000


def test_a_mail_of_fields_becomes_a_reservation(rfp):
    content = mail("GPU: NVIDIA H100 SXM\nQuantity: 64 GPUs\nRate: USD 2.15 per GPU-hour\nTerm: 12 months\n")
    offer = import_quote(person("procurement"), rfp, "q.eml", content, {"vendor": "Helix", **PLACE})
    assert (offer.record().quoted_units, cost(offer, units=8, months=12)) == (8, 1_205_376)


def test_a_workbooks_detail_sheets_are_previewed_together(opened, lead):  # noqa: F811
    url = opened("q.xlsx", book(Summary=SUMMARY, Compute=COMPUTE, Network=NETWORK))
    assert all(words in lead.get(url).text for words in ("GPU server", "Optics", "741,000"))
    assert "Optics" in lead.get(f"{url}original/", {"sheet": "Compute + Network + Summary"}).text


def test_a_preview_does_not_parse_a_csv_again(opened, lead, monkeypatch):  # noqa: F811
    url = opened("q.csv", BOUGHT.encode())
    monkeypatch.setattr("formats.tables.delimited.csv", None)
    assert "USD 800,000" in lead.get(url).text and lead.get(f"{url}original/").status_code == 200


def test_services_under_a_server_are_no_hardware(rfp):
    names = ("SNTC-24X7X4 GPU server", "Onsite warranty", "Rack and stack of GPU nodes", "Rail kit")
    rows = "".join(f",{name},2,100,200\n" for name in names)
    draft = preview(
        rfp, f"Product,Description,Qty,Unit price,Amount USD\nG8,{SERVER},2,400000,800000\n{rows}"
    )
    assert [line.category for line in draft.lines[1:]] == ["support", "support", "engineering", "hardware"]


def test_free_parts_are_folded_until_one_is_corrected(opened, lead):  # noqa: F811
    url = opened("q.csv", (BOUGHT + "".join(f"Bracket {n},2,0,0\n" for n in range(200))).encode())
    page = lead.get(url).text
    assert page.count("Correct row") == 1 and "Bracket 199</a>" in page
    assert lead.post(url, {"ticked": ["9"], "bulk.counted": "False"}).text.count("Correct row") == 2


@pytest.fixture
def processes(monkeypatch, settings):
    """Ask for this before `opened`: a Celery worker's processes could not be counted from here."""
    settings.REDIS_URL = None
    started, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda command, **how: started.append(command) or run(command, **how)
    )
    return started


def test_a_workbook_is_opened_once(processes, opened, lead):  # noqa: F811
    url = opened("q.xlsx", workbook(("Description", "Qty", "Unit price"), (SERVER, 2, 400_000.5)))
    assert "BRL 800,001" in lead.get(url).text and lead.get(f"{url}original/?sheet=Sheet1").status_code == 200
    assert len(processes) == 1


def test_a_document_with_no_quote_is_read_once(processes, opened):  # noqa: F811
    content = UNREAD["letter"]()
    processes.clear()
    opened("q.pdf", content)
    assert len(processes) == 1


TYPED = {"added.1.description": SERVER, "added.1.quantity": "2", "added.1.unit_price": "400000"}
TYPED |= {"vendor": "Helix", "id": "typed", "currency": "USD", "import": ""}


def test_a_workbook_with_prices_and_no_table_is_kept(opened, rfp, lead):  # noqa: F811
    content = workbook(("Two servers, as agreed",), ("USD 800,000",))
    assert lead.post(opened("q.xlsx", content), TYPED).status_code == 302
    assert lead.get(rfp.offers.get(key="typed").documents.get().get_absolute_url()).content == content


def test_a_workbook_that_may_hold_prompts_is_not_kept(rfp, lead, finish_jobs):
    file = io.BytesIO(workbook(("Asked", "Said"), ("What costs $5?", "Tea")))
    file.name = "chat.xlsx"
    assert lead.post(f"/api/v1/rfps/{rfp.pk}/imports/", {"files": file}).status_code < 300
    finish_jobs()
    assert not rfp.import_items.exists()


def test_a_damaged_workbook_that_is_sent_as_a_quote_is_kept(rfp, lead, finish_jobs):
    content = workbook(("Description", "Price"), (SERVER, 5))
    file = io.BytesIO(content := content[:200] + bytes(1500) + content[1700:])
    file.name = "q.xlsx"
    lead.post(f"/api/v1/rfps/{rfp.pk}/quotes/", {"file": file})
    finish_jobs()
    url = rfp.import_items.get().get_absolute_url()
    assert "damaged" in lead.get(url).text and lead.post(url, TYPED).status_code == 302
    assert lead.get(rfp.offers.get(key="typed").documents.get().get_absolute_url()).content == content


@pytest.mark.parametrize(
    ("heading", "prices", "whole"),
    [
        ("Prices per month", "12500,11200,10000", 8 * 11_200 * 24),
        ("Prices per hour", "18,16,14", 8 * 16 * 730 * 24),
        ("Reserved capacity", "150000,268800,360000", 8 * 268_800),
    ],
)
def test_the_chosen_terms_column_gives_the_price_and_the_term(rfp, heading, prices, whole):
    titles = "Description,Qty,12 months,24 months,36 months"
    quote = f"{heading}\nCurrency: USD\n{titles}\nReserved node with 8x NVIDIA H100,8,{prices}\n"
    assert "alternative" in [problem.place for problem in preview(rfp, quote, **CLOUD).problems]
    offer = imported(rfp, quote, alternative="24 months", **CLOUD)
    assert cost(offer, units=8, months=24) == whole
    assert line_of(offer, "node").terms.term_months == 24


def test_a_one_off_charge_is_shown_under_its_own_row(opened, lead):  # noqa: F811
    quote = "Currency: USD\nService,Qty,MRC,NRC\nReserved node with 8x NVIDIA H100,1,11500,9000\n"
    page = lead.get(opened("q.csv", quote.encode())).text
    assert page.count("Correct row 3") == 2 and "row 4" not in page.lower()


def test_freight_in_a_box_of_sums_is_logistics(rfp):
    offer = imported(rfp, f"{BOUGHT}Subtotal,Discount,Freight,Total\n800000,8000,2500,794500")
    assert cost(offer, units=2, category="logistics") == 2_500


def test_a_lump_sum_is_not_taken_for_one_unit(rfp):
    quote = f"{HEAD}GPU servers 8x H100,,,540000\nSwitches,,,72000\nTotal,,,612000"
    assert [problem.place for problem in preview(rfp, quote).problems] == ["units"]
    assert cost(imported(rfp, quote, units=2), units=4, category="hardware") == 1_080_000


def test_a_table_with_no_header_keeps_its_first_item(rfp):
    quote = "GPU server 8x H100,540000\nSwitch,35000\n"
    answers = {"columns": {"description": 0, "amount": 1}, "vendor": "Helix", "currency": "USD", "units": 2}
    assert cost(imported(rfp, quote, header_row=0, **answers), units=2) == 575_000
    assert len(preview(rfp, quote, **answers).lines) == 2
    assert [problem.place for problem in preview(rfp, "7,Optic,900\n3,Cable,120\n").problems] == ["columns"]


@pytest.mark.parametrize(
    "row", ['"Support, per server per year (3 yrs)",18,8100', '"Support, 3 years, $8,100 per year",6,24300']
)
def test_three_years_of_support_are_paid_for_three_years(rfp, row):
    offer = imported(rfp, f"{HEAD}8x B200 server,6,396000,2376000\n{row},145800\nTotal,,,2521800")
    assert cost(offer, units=6, months=36, category="support") == 145_800
