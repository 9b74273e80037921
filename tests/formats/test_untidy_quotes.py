from contextlib import suppress
from decimal import Decimal
from email.message import EmailMessage

import pytest

from formats.reading import read_file
from tco.problems import BadInput
from tests.formats import invented_quotes
from tests.formats.untidy_quotes import UNTIDY, WRITERS, as_csv, grid

IN_PAGES = [name for name in UNTIDY if any(x in name for x in ("configuration", "side by side", "above"))]
HEAD = "Description,Qty,Unit price,Amount (USD)\n"
TOKENS = "Model,Input per 1M tokens (USD),Output per 1M tokens (USD)\nSmall,0.20,0.60\n"
LINES = "GPU server,2,1000.00,2000.00\nSwitch,1,300.00,300.00\n"


def untidy(name, kind="csv"):
    return read_file(f"quote.{kind}", WRITERS[kind](name))


def read(text):
    return read_file("quote.csv", text.encode())


@pytest.mark.parametrize(
    ("name", "kind"),
    [*((x, kind) for x in UNTIDY for kind in ("csv", "html")), *((x, "pdf") for x in IN_PAGES)],
)
def test_an_untidy_quote_is_right_to_the_cent(name, kind):
    quote, (total, reconciled, _) = untidy(name, kind), UNTIDY[name]
    assert (quote.total, quote.reconciled, quote.differences) == (Decimal(total), reconciled, ())


@pytest.mark.parametrize("name", [name for name, (_, reconciled, _) in UNTIDY.items() if reconciled])
def test_a_quote_that_lost_its_first_item_is_never_reconciled(name):
    rows = as_csv(name).decode().splitlines()
    lost = untidy(name).items[0].row
    with suppress(BadInput):
        assert not read("\n".join(row for number, row in enumerate(rows, 1) if number != lost)).reconciled


@pytest.mark.parametrize("seed", [1224, 1278])
def test_the_amount_for_the_term_is_found_under_unknown_titles(seed):
    assert invented_quotes.outcome(seed, "html") == "right"


@pytest.mark.parametrize("seed", [2421, 2529, 3596, 100_127])
def test_figures_far_from_their_titles_and_titles_on_two_rows(seed):
    assert invented_quotes.outcome(seed, "pdf") == "right"


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize(
    "name", ["the price on a configuration's last row", "the price under a configuration"]
)
def test_a_configuration_is_named_by_its_first_row(name, kind):
    server, switch = untidy(name, kind).items
    assert (server.description, switch.description) == ("GPU server, 8x H200", "Switch, 64 x 400G")


def test_details_in_a_block_do_not_run_into_the_name():
    page = "<table><tr><td>Item<td>Price USD<tr><td>Server 8x H200<div>2 CPUs</div><td>5.00</table>"
    assert read_file("q.html", page.encode()).items[0].description == "Server 8x H200 2 CPUs"


def test_one_off_columns_are_read_in_any_order():
    rows = [row[::-1] if len(row) > 2 else row for row in grid("one-off beside monthly, each and in all")]
    assert read("\n".join("\t".join(row) for row in rows)).total == 1_567_500


def test_a_heading_takes_nothing_from_the_item_under_it():
    quote = read(f"{HEAD}Phase 1,,,\nCompute,,,\n{LINES}")
    assert "GPU server" in quote.items[0].description and quote.items[1].description == "Switch"


@pytest.mark.parametrize(
    ("name", "tax"), [("tax inside the lines", 117_000), ("a rate of tax on each line", 61_000)]
)
def test_tax_that_is_taken_out_of_the_lines_is_kept_as_tax(name, tax):
    quote = untidy(name)
    assert [(line.unit_price, line.amount) for line in quote.items] == [(300_000, 600_000), (50_000, 50_000)]
    assert sum(each.amount for each in quote.taxes) == tax


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (f'Total,"$2,900.00"\n{HEAD}{LINES}', "stated as 2900.00"),
        (f"{HEAD}{LINES}VAT,,,300.00\nTotal,,,2300.00\n", "include tax"),
        (
            f"{HEAD.replace('Amount', 'Monthly total')}{LINES}Contract value,,,80000.00\n",
            "stated as 80000.00",
        ),
        ("Description,Qty,Unit price,Amount (USD),Gesamt\nServer,2,50.50,101.00,303.00\n", "3 times"),
        (f"{HEAD}Server,2,110.00,220.00\nServer,8,100.00,800.00\n", "two quantities"),
        (
            "Item,Qty,List price,Extended list\nServer,2,500.00,1000.00\nBid price,,,800.00\n",
            "a difference of 200.00",
        ),
    ],
)
def test_a_figure_that_nothing_explains_is_flagged(text, flag):
    assert flag in " ".join(read(text).differences)


def test_a_share_of_everything_with_no_known_name_is_in_doubt():
    assert "tax" in read(f"{HEAD}{LINES}State and local 8%,,,184.00\nTotal,,,2484.00\n").items[-1].doubt


def test_a_total_of_something_else_above_the_table_is_no_check():
    assert read(f'Total power,"10,200"\nTotal list price,"$9,000.00"\n{HEAD}{LINES}').reconciled is None


def test_a_fee_among_monthly_lines_is_paid_once_if_the_terms_total_says_so():
    quote = read(f"{HEAD}{LINES}Onboarding,1,500.00,500.00\nTotal for 24 months,,,55700.00\n")
    assert ([line.amount for line in quote.items], quote.reconciled) == ([48_000, 7_200, 500], True)


def test_a_credit_without_its_sign_is_subtracted_if_the_total_does_so():
    quote = read(f"{HEAD}{LINES}Subtotal,,,2300.00\nLess trade-in,,,120.00\nTotal,,,2180.00\n")
    assert (quote.total, quote.reconciled) == (2180, True)


def test_a_lead_time_takes_its_unit_from_the_title():
    assert untidy("a network estimate").lead_time_days == 70


@pytest.mark.parametrize("is_first", [True, False])
def test_prices_beside_token_prices_are_named(is_first):
    found = read(HEAD + LINES + TOKENS if is_first else TOKENS + HEAD + LINES)
    assert any("GPU server" in warning and "Switch" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    ("letter", "files", "named"),
    [
        ("Our API is $0.20 per 1M input tokens.", {"q.csv": HEAD + LINES}, "token prices"),
        ("Both are attached.", {"q.csv": HEAD + LINES, "api.csv": TOKENS}, "api.csv"),
        ("A dedicated node is $15,000 a month.", {"api.csv": TOKENS}, "dedicated node"),
    ],
)
def test_a_mail_with_both_kinds_of_price_says_what_is_not_read(letter, files, named):
    mail = EmailMessage()
    mail["From"] = "sales@example.com"
    mail.set_content(letter)
    for name, text in files.items():
        mail.add_attachment(text.encode(), "text", "csv", filename=name)
    warnings = " ".join(read_file("offer.eml", bytes(mail)).warnings)
    assert named in warnings and "q.csv" not in warnings
