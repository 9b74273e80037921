"""Quotes whose plain sum is not their price. Each figure is worked out by hand."""

from decimal import Decimal
from email.message import EmailMessage

import pytest
import weasyprint

from formats.quotes.keeping import unread_sheets
from formats.reading import read_file
from formats.source import Source

HEAD = (
    "Currency: USD\nDescription,Qty,Unit price,Amount,Notes\nGPU server,2,300000,600000\nRack,1,16000,16000\n"
)


def read(text, name="q.csv"):
    return read_file(name, text.encode())


def page(*tables):
    rows = ("".join("<tr><td>" + row.replace("|", "<td>") for row in table) for table in tables)
    style = "<style>table { width: 100% } td { padding: 6pt }</style>"
    return f"{style}<p>Currency: USD" + "".join(f"<table>{each}</table>" for each in rows)


def mail(text):
    message = EmailMessage()
    message["From"] = "sales@example.com"
    message.set_content(text)
    return bytes(message)


@pytest.mark.parametrize(
    ("rows", "total", "reconciled"),
    [
        ("Spare tray,1,42000,42000,Optional - not in total", 616_000, None),
        ("Spare tray,1,42000,42000,Optional\nTotal,,,616000", 616_000, True),
        ("Spare tray,1,42000,42000,Optional\nTotal,,,658000", 658_000, True),
        ("Spare tray,1,42000,42000,Optional rails included", 658_000, None),
        ("Support 3 years prepaid,,,16000", 632_000, None),
        ("Deposit due with order (30%),,,184800", 616_000, None),
        ("Subtotal,,,616000\nIVA 16%,,,98560\nRet. ISR,,,1600\nTotal,,,712960", 616_000, True),
        ("Switch,2,10000,19000,5%\nTotal,,,635000", 635_000, True),
        ("Less deposit,,,-100000\nBalance due,,,516000", 616_000, True),
        ("Total,,,616000\nAmount paid,,,-100000\nBalance due,,,516000", 616_000, True),
        ("Total,,,616000\nAmount paid,,,100000\nBalance due,,,516000", 616_000, True),
        ("Total,,,616000\nAmount paid,1,-100000,-100000\nBalance due,,,516000", 616_000, True),
        ("Total,,,616000\nAmount paid,,,-100000\nBalance due,,,517000", 616_000, False),
        ("Total,,,616000\nAmount paid,,,616000\nBalance due,,,0", 616_000, True),
        ("Total,,,616000\nSinal pago,,,-100000\nSaldo a pagar,,,516000", 616_000, True),
        ("Amount paid,,,-100000", 616_000, None),
        ("Total,,,616000\nWire 12 Dec,,,-100000\nBalance due,,,516000", 616_000, True),
        ("Total,,,616000\nTrade-in,,,-6000\nTotal due,,,610000", 610_000, True),
        ("Trade-in allowance,,,7000\nDelivery,,,1000\nTotal,,,610000", 610_000, True),
        ("Subtotal,,,616000\nYou saved,,,9000\nShipping,,,150\nTotal,,,616150", 616_150, True),
        ("Subtotal,,,616000\nIVA 21%,,,129360\nPercepción IIBB 3%,,,18480\nTotal,,,763840", 616_000, True),
    ],
)
def test_only_the_price_is_counted(rows, total, reconciled):
    quote = read(HEAD + rows)
    assert (quote.total, quote.reconciled) == (total, reconciled)
    assert not any(line.doubt for line in quote.items)


@pytest.mark.parametrize(
    ("rows", "doubted"),
    [
        ("Deposit due,,,100000", "Deposit due"),
        ("Due at signing 20%,,,123200", "Due at signing 20%"),
        ("Amount paid,,,100000", "Amount paid"),
        ("Subtotal,,,616000\nRef 88121,,,-100000\nBalance due,,,516000", "Ref 88121"),
        ("Early payment 2%,,,-12320\nTotal,,,603680", "Early payment 2%"),
        ("Subtotal,,,616000\nIVA 21%,,,129360\nSellos 1%,,,6160\nTotal,,,751520", "Sellos 1%"),
        ("Subtotal,,,616000\nIVA 19%,,,117040\nReteICA,,,6000\nTotal,,,727040", "ReteICA"),
        ("Bundle,1,70000,70000\nBoard,1,50000,50000\nChassis,1,20000,20000", "Bundle"),
    ],
)
def test_a_row_that_may_be_no_part_of_the_price_is_flagged(rows, doubted):
    assert [line.description for line in read(HEAD + rows).items if line.doubt] == [doubted]


@pytest.mark.parametrize(
    ("sentence", "reconciled"),
    [
        ("Special price agreed with your account manager: $590000.00", False),
        ("A rebate of $5000.00 applies to this order.", False),
        ("Prices include a discount of $5000.00.", True),
        ("A deposit of $400000.00 of the total is due with the order.", True),
    ],
)
def test_a_sentence_that_changes_the_price_is_flagged(sentence, reconciled):
    assert read(f"{HEAD}Total,,,616000\n{sentence}").reconciled is reconciled


def test_the_price_now_is_the_price():
    assert read("Product,Was,Now,Qty\nGPU,$7299.00,$5499.00,4\nRiser,$450.00,$391.00,4").total == 23_560


def test_a_short_terms_total_is_not_taken_for_a_month():
    text = "Service,Qty,Monthly unit price,Monthly total,{}\nNode,2,15000,30000,180000\nTotal,,,30000,180000"
    assert read(text.format("Term total")).total == 180_000
    assert read(text.format("Total")).total == 180_000
    assert read(text.format("Commitment")).reconciled is False


def test_freight_in_a_sentence_is_flagged():
    total = HEAD + "Total,,,616000\n"
    assert read(total + "Shipping of $8500.00 will be added to the invoice.").reconciled is False
    assert read(total + "Free shipping on orders over $500.00.").reconciled


@pytest.mark.parametrize("title", ["{} months", "Monthly price ({} months)", "Precio {} meses"])
def test_each_terms_column_is_an_alternative(title):
    titles = ",".join(title.format(months) for months in (12, 24, 36))
    quote = read(
        f"Currency: USD\nDescription,Qty,{titles}\nNode,8,12500,11200,10000\nDisk,1,5000,4600,4000\n"
    )
    assert quote.total is None
    assert [Decimal(one.facts()["total"]) for one in quote.alternatives] == [105_000, 94_200, 84_000]


def test_each_term_is_checked_against_its_own_total():
    rows = "Description,Qty,Monthly 12 months,Monthly 36 months\nNode,2,12000,10000\nTotal,,24000,20000\n"
    assert read(f"Currency: USD\n{rows}").reconciled


def test_a_total_of_every_column_is_no_item():
    quote = read("Currency: USD\nDescription,Qty,Unit price\nNode,8,12500\nDisk,1,5000\nTotal,9,17500\n")
    assert quote.total == 105_000


def test_warranties_beside_a_price_are_no_alternatives():
    quote = read(
        "Currency: USD\nDescription,Qty,Unit price,Care 3 years,Care 5 years\nServer,2,9000,500,800\n"
    )
    assert (quote.total, quote.alternatives) == (18_000, ())


def test_a_row_of_totals_checks_the_monthly_and_the_one_off_column():
    quote = read(
        "Currency: USD\nService,Qty,MRC,NRC\nCabinet,1,11500,9000\nLink,1,550,1200\nTotal,,12050,10200\n"
    )
    assert (quote.total, quote.reconciled) == (22_250, True)


def test_charges_in_a_narrow_box_of_sums_are_lines():
    items = [
        "SKU|Description|Qty|Unit price|Amount",
        "A1|GPU|12|7,850.00|94,200.00",
        "A2|Cable|12|31.00|372.00",
    ]
    box = ["Merchandise|94,572.00", "Freight|3,600.00", "Sales tax|7,565.76", "Order total|105,737.76"]
    quote = read(page(items, box), "q.html")
    assert (quote.total, quote.reconciled) == (98_172, True)


def test_a_table_captioned_optional_is_not_counted():
    text = page(
        ["Description|Qty|Unit price|Amount", "GPU server|2|330,000.00|660,000.00", "Total|||660,000.00"],
        ["Description|Qty|Unit price|Amount", "Support for two more years, on site|2|14,000.00|28,000.00"],
    ).replace("</table><table>", "</table><p>Optional items (not included)</p><table>")
    quote = read_file("q.pdf", weasyprint.HTML(string=text).write_pdf())
    assert (quote.total, quote.reconciled) == (660_000, True)


def test_later_tables_need_only_name_their_amounts():
    text = page(
        ["Description|Qty|Unit price|Amount", "GPU server|2|330,000.00|660,000.00"],
        ["Subscription|GPUs|Years|Per GPU per year|Amount", "Scheduler|16|3|1,250.00|60,000.00"],
        ["Service|Days|Day rate|Amount", "Deployment|6|2,500.00|15,000.00", "Total|||735,000.00"],
    )
    quote = read_file("q.pdf", weasyprint.HTML(string=text).write_pdf())
    assert [line.amount for line in quote.items] == [660_000, 60_000, 15_000] and quote.reconciled


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("We can do 4 of the H200 boxes at USD 295,000 each, down from USD 310,000.", 1_180_000),
        ("4 servidores a USD 290,000.00 c/u\n1 switch: USD 25,000.00\nFlete USD 6,000.00\n", 1_191_000),
    ],
)
def test_prices_in_a_hurried_mail(text, total):
    assert read_file("q.eml", mail(text)).total == total


def test_a_mail_that_gives_no_quote_can_still_be_seen():
    [sheet] = unread_sheets(Source("q.eml", mail("About 300k a box.")))
    assert sheet["remarks"] == [["About 300k a box."]]
