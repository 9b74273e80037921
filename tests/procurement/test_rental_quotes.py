"""One invented rental in many layouts, each through to the offer. Its cost is worked out by hand."""

import random
from itertools import product

import pytest

from formats.reading import read_file
from tests.formats.test_quote_doubts import mail
from tests.procurement.building import person
from tests.procurement.quoting import PLACE, cost, import_quote, imported, line_of, preview

# 3 nodes at 15,200 and storage at 2,130 are 47,730 a month, and 1,145,520 in 24. Setup is 7,400.
WHOLE = 1_152_920
TITLES = ["Monthly price,Amount", "Unit price,Monthly total", "Unit MRC,MRC"]
RENTS = "Reserved 8x H100 node,3,15200,45600\nShared storage,1,2130,2130\n"
SETUPS = ["Installation,1,7400,7400\n", "Onboarding (one-time),,,7400\n", "Data migration,1,7400,7400\n"]
MONTHS = ["Monthly total,,,47730\n", "Monthly recurring charges,,,47730\n", "Subtotal per month,,,47730\n"]
ORDERS = [
    "{rents}{setup}{month}One-time total,,,7400\n",
    "{rents}{setup}{month}",
    "{setup}{rents}{month}",
    "{rents}{month}{setup}",
    "{rents}{month}{setup}One-time total,,,7400\n",
    "{rents}{month}Recurring charges for 24 months,,,1145520\n{setup}",
    "{rents}{setup}Term (months),,,24\n{month}One-time fees,,,7400\n",
]
ENDS = [
    "Total contract value,,,{whole}\n",
    "Total for 24 months,,,{whole}\nVAT 10%,,,115292\nTotal with VAT,,,{gross}\n",
]
LAYOUTS = list(product(TITLES, SETUPS, MONTHS, ORDERS, ENDS))


def rental(titles, setup, month, order, end, mistake=0):
    rows = (order + end).format(
        rents=RENTS, setup=setup, month=month, whole=WHOLE + mistake, gross=1_268_212 + mistake
    )
    return f"Vendor: Helix\nCurrency: USD\nTerm: 24 months\nDescription,Qty,{titles}\n{rows}"


def test_every_layout_gives_the_contracts_value():
    quotes = ((x, read_file("q.csv", rental(*x).encode())) for x in LAYOUTS)
    assert [x for x, quote in quotes if (quote.total, quote.reconciled) != (WHOLE, True)] == []


def test_a_wrong_contract_value_is_flagged_with_its_own_gap():
    quotes = ((x, read_file("q.csv", rental(*x, mistake=900).encode())) for x in LAYOUTS)
    assert [x for x, quote in quotes if (quote.total, quote.reconciled) != (WHOLE, False)] == []


@pytest.mark.parametrize("layout", random.Random(7).sample(LAYOUTS, 12))
def test_the_offer_pays_the_setup_once(rfp, layout):
    assert cost(imported(rfp, rental(*layout), **PLACE), units=3, months=24) == WHOLE


@pytest.mark.parametrize("setup", SETUPS[:2])
@pytest.mark.parametrize("order", ["{rents}{setup}", "{rents}{month}{setup}"])
def test_with_no_contract_value_a_line_that_says_so_is_paid_once(rfp, setup, order):
    quote = rental(TITLES[0], setup, MONTHS[0], order, "")
    assert cost(imported(rfp, quote, confirmed=True, **PLACE), units=3, months=24) == WHOLE


def test_a_fee_in_words_under_the_table_is_counted_and_flagged(rfp):
    quote = rental(TITLES[0], "One-time setup fee: $7400.00\n", "", "{rents}{setup}", "")
    assert any("7400" in flag for flag in preview(rfp, quote, **PLACE).flags)
    assert cost(imported(rfp, quote, confirmed=True, **PLACE), units=3, months=24) == WHOLE


def test_a_data_centres_charges_have_their_categories(rfp):
    rows = "Cabinet 48U,3,1200,3600\nCommitted power,90,165,14850\nCross connect,4,250,1000\n"
    offer = imported(rfp, rental(TITLES[0], rows, "", "{rents}{setup}", ""), confirmed=True, **PLACE)
    found = [line_of(offer, x).category for x in ("Cabinet", "power", "Cross")]
    assert found == ["facility", "energy", "network"]


@pytest.mark.parametrize(
    "words",
    ["First two months free.", "We will take 10% off the servers for 6 months.", "2 meses de carência"],
)
def test_a_concession_in_words_is_flagged(rfp, words):
    quote = rental(TITLES[0], f"{words}\n", MONTHS[0], "{rents}{month}{setup}", "")
    assert any(words in flag for flag in preview(rfp, quote, **PLACE).flags)


def test_only_the_sums_may_say_what_is_monthly(rfp):
    order = "{rents}{month}{setup}Total non-recurring charges,,,7400\n"
    quote = rental("Unit price,Amount", SETUPS[2], MONTHS[0], order, "")
    assert cost(imported(rfp, quote, **PLACE), units=3, months=24) == WHOLE


@pytest.mark.parametrize("label", ["Total", "Total contract value"])
def test_a_quantity_that_counts_the_months_is_not_run_over_the_term_again(label):
    rows = f"Reserved 8x H100 node,24,15200,364800\n{label},,,364800\n"
    assert read_file("q.csv", rental(TITLES[0], rows, "", "{setup}", "").encode()).total == 364_800


def test_a_mails_monthly_price_is_a_rent(rfp):
    text = "Plazo: 12 meses\n\n- 2 servidores 8x H100 a USD 13.900,00 al mes cada uno\n\nLuis\nAndes GPU S.L."
    offer = import_quote(person("procurement"), rfp, "q.eml", mail(text), {"confirmed": True, **PLACE})
    assert (offer.record().vendor, cost(offer, units=2, months=12)) == ("Andes GPU S.L.", 333_600)


def test_a_one_off_total_outranks_the_title_above_it(rfp):
    quote = rental(TITLES[2], SETUPS[2], MONTHS[0], "{rents}{month}{setup}Total NRC,,,7400\n", "")
    assert cost(imported(rfp, quote, **PLACE), units=3, months=24) == WHOLE


def test_a_line_that_the_months_total_leaves_out_is_not_run_over_the_term_unflagged(rfp):
    quote = rental(TITLES[2], SETUPS[2], MONTHS[0], "{rents}{month}{setup}Services total,,,7400\n", "")
    assert any("paid once" in flag for flag in preview(rfp, quote, **PLACE).flags)


def test_a_column_called_term_may_hold_its_price():
    rows = "Node,3,$15200.00,$45600.00,$1094400.00\nDisk,1,$2130.00,$2130.00,$51120.00\n"
    text = f"Service,Quantity,Rate,Monthly,Term\n{rows}Total,,,$47730.00,$1145520.00"
    assert read_file("q.csv", text.encode()).total == 1_145_520
