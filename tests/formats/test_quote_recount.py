"""Invented quotes whose labels mislead. Each total is worked out by hand."""

import pytest

from formats.reading import read_file
from tests.formats.test_quote_doubts import HEAD, read
from tests.formats.test_quote_layouts import COMPUTE, ITEMS, NETWORK, book, pdf

TITLES = "Description,Qty,Unit price,Amount\n"
RENTS = "Description,Qty,Monthly price,Monthly amount\nNode,3,15000,45000\nStorage,1,2200,2200\n"
PROVEN = {
    "a box beside the terms": (
        f"{HEAD},,Subtotal,616000\nTerms,,Taxable,600000\nNet 30,,Tax rate,0.05\nNo returns,,Tax due,30000\n"
        ",,TOTAL,646000",
        616_000,
    ),
    "a box on its side": (
        f"{HEAD}Itens,Desconto,Total dos itens,Frete,Total da proposta\n2,3300,616000,1450,614150",
        614_150,
    ),
    "a box from the list price": (
        f"{HEAD},,Mercadoria,700000\n,,Descontos comerciais,-84000\n,,Portes,350\n"
        ",,IVA,61635\n,,Total,677985",
        616_350,
    ),
    "sums carried over": (
        f"{HEAD}Ersatz,1,900,(900)\nÜbertrag,,,616000\nÜbertrag,,,616000\nSwitch,2,700,1400\n"
        "Summe,,,617400\nMwSt,,,117306\nGesamtbetrag,,,734706",
        617_400,
    ),
    "chapters with a heading and a total": (
        f"{TITLES}Cableado,1,7048,7048\nFibra,420,5,2100\nToma,2,2474,4948\nTotal 01,1,7048,7048\n"
        "Armarios,1,9000,9000\nRack,6,1000,6000\nPDU,12,250,3000\nTotal 02,1,9000,9000\nTotal,,,16048",
        16_048,
    ),
    "a total that names a discount": (f"{HEAD}Total bid (discount applied),,,616000", 616_000),
    "an untitled column beside a price": (
        "Service,Annual price,Prorated\nCare A,1960,2545.32\nCare B,486,444.72\nTotal,,2990.04",
        "2990.04",
    ),
    "parts in a table of their own": (
        "Component,Qty/node,Unit,Per node\nBarebone,1,1890,1890\nCPU,2,2745,5490\nMemory,16,88,1408\n"
        "Price per node,,,8788\nNumber of nodes,,,10\nCompute total,,,87880\n"
        "Infrastructure,Qty,Unit,Total\nCable,9,200,1800\nCluster total,,,89680\nTotal cores,640",
        89_680,
    ),
    "a count in each subtotal": (
        "Component,Qty,Unit cost,Cost / node,Nodes,Cluster total\nChassis,1,1640,1640\nCPU,2,2490,4980\n"
        "Node subtotal,,,6620,24,158880\nSwitch,,19800,,,19800\nTotal,,,,,178680",
        178_680,
    ),
    "a pivot table": (
        "Row Labels,Sum of Qty,Sum of Ext Price\nCompute,20,129100\nSled,16,117440\nEnclosure,4,11660\n"
        "Storage,1,46780\nShelf,1,46780\nGrand Total,21,175880",
        175_880,
    ),
    "a shop beside each price": (
        "Type,Item,Price\nCPU,Ryzen,$548.99 @ Shop\nGPU,RTX,$1749.00 @ Mart\n,Total,2297.99",
        "2297.99",
    ),
    "discounted items side by side": (
        ",Server,Switch,Total\nQuantity,4,2\nUnit price,260000,35000\nDiscount,10%,5%\n"
        "Amount,936000,66500,1002500\nFreight,,,11280\nTotal,,,1013780",
        1_013_780,
    ),
    "a term's rent, then a charge": (
        f"{RENTS}Monthly total,,,47200\nRecurring charges for 24 months,,,1132800\nSetup,,,7500\n"
        "Subtotal,,,1140300\nVAT 16%,,,182448\nTotal,,,1322748",
        1_140_300,
    ),
    "a row that counts the months": (
        f"{RENTS}Monthly subtotal,,,47200\nTerm (months),,,24\nSubtotal for 24 months,,,1132800\n"
        "Onboarding,,,7500\nContract value,,,1140300",
        1_140_300,
    ),
    "a term that only the contract's value shows": (
        "Description,Qty,Unit price,Amount\nNode,4,27740 / month,110960 / month\nSetup,1,4000,4000\n"
        "Total contract value,,,669760",
        669_760,
    ),
    "discounts with no percent sign": (
        "Artigo,Descrição,Qtd.,Pr. Unitário,Desc.,Valor\nA,Servidor,3.00,31480.00,4.00,90662.40\n"
        "B,Comutador,2.00,7890.00,4.00,15148.80\n,Total,,,,105811.20",
        "105811.20",
    ),
    "prices on the rows under each item": (
        "Description,Qty,Rate,Value\nGPU,16\nGross price,,33400,534400\nCustomer discount,,,64128\n"
        "Bridge,4\nGross price,,1450,5800\nItems total,,,476072\nFreight,,,612\nOutput tax,,,0\n"
        "Final amount,,,476684",
        476_684,
    ),
    "a month's sum under the term's lines": (
        "Service,Qty,Monthly price,Months,Amount\nNode,3,15000,12,540000\nStorage,1,2200,12,26400\n"
        "Total monthly fees,,,,47200\nRecurring fees,,,,566400\nOnboarding,,,,7500\nTotal,,,,573900",
        573_900,
    ),
    "contract values that hold the setup": (
        "Description,Qty,Setup (each),Monthly (each),Months,Contract total\nNode,3,1500,14900,36,1613700\n"
        "Firewall,1,2200,875,36,33700\n,,,Monthly recurring total,,45575\n,,,One-time total,,6700\n"
        ",,,Contract subtotal,,1647400\n,,,First month free,,-45575\n,,,Total commitment,,1601825",
        1_601_825,
    ),
    "a tax that only its rate names": (
        f"{HEAD}Pago,% IVA,Base,Cuota,TOTAL\nTransferencia,21,616000,129360,745360",
        616_000,
    ),
    "a column of setup fees in Spanish": (
        "Servicio,Uds.,Cuota de alta,Cuota mensual\nRack,2,3600,12900\nFibra,4,600,280\n"
        "Totales,,4200,13180\nImporte total del contrato (36 meses),,,478680",
        478_680,
    ),
    "a year's sum under the term's lines": (
        "Service,Qty,Monthly price,Months,Amount\nNode,3,15000,24,1080000\nStorage,1,2200,24,52800\n"
        "Monthly charge,,,,47200\nAnnual charge,,,,566400\nTotal,,,,1132800",
        1_132_800,
    ),
    "an item that is marked as not included": (
        "Description,Qty,Unit price,Amount,Included?\nNode,2,9000,18000,Yes\nSpares,1,700,700,No\n"
        "Total,,,18000",
        18_000,
    ),
    "a count that only a row's words give": (
        f"{HEAD}Price per server,,,616000\nx 2 servers,,,1232000\nShipping,,,679\nTotal,,,1232679",
        1_232_679,
    ),
    "a net price for the whole line": (
        "Product,Qty,List,Disc.,Net Price\nCare A,6,20000,25%,90000\nCare B,4,3000,25%,9000\nTotal,,,,99000",
        99_000,
    ),
    "a column of months beside a ramp": (
        "Service,GPUs,$/GPU/hr,Monthly charge,Months,Period total\nRamp,64,2.6,121472,3,364416\n"
        "Steady,128,2.6,242944,9,2186496\nTotal contract value,,,,,2550912",
        2_550_912,
    ),
    "items side by side": (
        ",Head node,Compute,Total\nUnit price,9120,8465\nQuantity,1,28,29\n"
        "Delivery,,,5200\nQuote total,,,251340",
        251_340,
    ),
}


@pytest.mark.parametrize("name", PROVEN)
def test_the_sums_prove_what_the_labels_do_not(name):
    text, total = PROVEN[name]
    quote = read(text)
    assert (float(quote.total), quote.reconciled) == (float(total), True)


@pytest.mark.parametrize("name", PROVEN)
@pytest.mark.parametrize("mistake", [-270, 270])
def test_with_a_mistake_in_its_total_none_is_reconciled(name, mistake):
    text = PROVEN[name][0]
    body, counted, rest = text.partition("\nTotal cores")
    start, _, figure = body.rpartition(",")
    assert not read(f"{start},{float(figure) + mistake:.2f}{counted}{rest}").reconciled


@pytest.mark.parametrize(
    "box",
    [
        "Subtotal,,,616000\nInstallation,,,5000\nTax 5%,,,30800\nTotal,,,646800",
        "Subtotal,,,616000\nShipping,,,35\nTax 5%,,,30800\nTotal,,,646800",
        "Subtotal,,,616000\nDiscount,,,6000\nTotal,,,616000",
        "Total list,,,616000\nDiscount,,0.6,-369600\nCustomer price,,,246000",
        "Net amount,,,941000",
    ],
)
def test_no_figure_is_dropped_to_make_a_total_come_out(box):
    quote = read(HEAD + box)
    assert not quote.reconciled
    assert quote.differences or any(line.doubt for line in quote.items)


def test_a_mistake_in_the_total_is_no_reason_to_read_a_part_of_the_price():
    quote = read(
        "Description,Qty,Unit cost,Eligible cost,Total cost\nPoint,10,500,5000,5000\n"
        "Switch,2,3000,6000,6000\n"
        "Rack,3,900,2700,2700\nLicence,4,250,850,1000\nTotal,,,14550,14970"
    )
    assert (quote.total, quote.reconciled) == (14_700, False)


@pytest.mark.parametrize(
    ("word", "total"), [("omaggio", 616_000), ("N/A", 616_000), ("TBD", None), ("#REF!", None)]
)
def test_a_word_for_a_price_is_a_blank_unless_it_promises_one(word, total):
    quote = read(f"{HEAD}Transport,1,{word},{word}\nTotal,,,616000")
    assert quote.total == total
    assert all(line.amount != 0 for line in quote.items)


@pytest.mark.parametrize("label", ["Quote net amount", "Total ex GST"])
def test_a_total_at_the_top_is_checked(label):
    assert [read(f"{label},{x}\n{HEAD}").reconciled for x in (616_000, 615_730)] == [True, False]


def test_a_summarys_total_needs_no_name():
    sheets = book(A=COMPUTE, B=NETWORK, Overview=["Compute|660000", "Network|85000", "Solution price|745000"])
    assert read_file("q.xlsx", sheets).total == 745_000


def test_a_pdfs_box_may_end_with_its_tax():
    quote = pdf(
        ITEMS, ["Importe|Portes|Base|IVA", "616,000.00|120.00|616,120.00|61,612.00"], ["Total|$677,732.00"]
    )
    assert (quote.total, quote.reconciled) == (616_120, True)


def test_sheets_with_unknown_titles_are_all_seen():
    site = ["Modell|Menge|Preis|Betrag", "Switch|2|11840|23680", "Gateway|3|7215|21645", "Summe|||45325"]
    other = [site[0], "Switch|2|1500|3000", "Optik|4|395|1580", "Summe|||4580"]
    quote = read_file("q.xlsx", book(Nord=site, Ost=other))
    assert any("“Ost” comes to 4580" in text for text in quote.differences)


def test_a_small_freight_in_the_summary_counts():
    assert read(f"Products,616000\nFreight,86.4\nQuote total,616086.4\n{HEAD}").reconciled


def test_an_estimate_that_mixes_a_term_with_a_month_is_flagged():
    quote = read(
        "Description,Service,Upfront,Monthly,First 12 months total,Currency,Configuration summary\n"
        "gpu,Compute,18420,0,18420,USD,1yr All Upfront\nlogin,Compute,0,140,1680,USD,On-Demand"
    )
    assert quote.differences == (
        "The total adds a reservation's whole term to one month of the other lines.",
    )


def test_a_charge_after_the_terms_rent_is_never_passed_over():
    quote = read(f"{RENTS}Monthly total,,,47200\nRecurring charges for 24 months,,,1132800\nSetup,,,7500")
    assert (quote.total, quote.reconciled) == (1_140_300, False)


def test_a_box_on_its_side_keeps_its_figures_when_its_total_is_wrong():
    quote = read(f"{HEAD}Subtotal,Discount,Freight,VAT 10%,Total\n616000,6000,2000,61200,682200")
    assert (quote.total, [x.amount for x in quote.taxes]) == (612_000, [61_200])
    [gap] = quote.differences
    assert gap.endswith("673200 with tax, a difference of 9000.")


def test_a_box_of_sums_may_share_the_items_lines():
    quote = pdf(
        [
            "GPU server|$540,000.00|Subtotal|$575,000.00",
            "Qty 2 × $270,000.00||Shipping|$1,800.00",
            "Switch|$35,000.00|Tax|$46,000.00",
            "Qty 1 × $35,000.00||Order total|$622,800.00",
        ]
    )
    assert ([x.amount for x in quote.items], quote.reconciled) == ([540_000, 35_000, 1_800], True)


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        (f"Initial term (months),36\n{RENTS}Total,,,47200", 1_699_200),
        (f"Term: 2 years\n{RENTS}Installation,1,900,900\nTotal,,,48100", 1_133_700),
        (f"Term,MRC,Contract value\n36 months,47200,1699200\n{RENTS}Total monthly,,,47200", 1_699_200),
        (
            "Servicio,Uds.,Alta (pago único),Cuota unitaria/mes,Cuota mensual\nRack,2,2400,890,1780\n"
            "Fibra,3,300,60,180\nTOTAL,,2700,,1960\nDuración del contrato: 24 meses.",
            49_740,
        ),
    ],
)
def test_a_quote_that_adds_up_one_month_commits_to_its_term(rows, total):
    quote = read(rows)
    assert (quote.total, quote.reconciled) == (total, True)


def test_a_letter_in_a_workbook_may_put_each_price_under_its_words():
    rows = ["One GPU server", "768 GB of memory", "|61480", "Carriage|120", "Total excluding VAT|61600"]
    quote = read_file("q.xlsx", book(Letter=rows))
    assert (quote.items[0].description, quote.total) == ("One GPU server, 768 GB of memory", 61_600)


def test_a_currency_for_each_is_a_unit_price():
    assert read("Desc,QTY,USD/ea\nServer,3,84500\nSwitch,1,6200").total == 259_700


def test_a_forms_rate_runs_over_its_term_beside_a_fee():
    fields = ["Instance type|8x B200", "Number of nodes|4", "Total GPUs|32", "Term (months)|12"]
    fields += ["Price per GPU per hour|3", "One-time fee|4500", "Total order value|845460"]
    quote = read_file("q.xlsx", book(Order=fields))
    assert ([x.amount for x in quote.items], quote.reconciled) == ([840_960, 4_500], True)


def test_a_seller_that_every_row_names_is_no_description():
    quote = read("SELLER,ITEM_TXT,QTY,UNIT_PRICE\nHelix Supply,A cable,3,90\nHelix Supply,An optic,4,700")
    assert [x.description for x in quote.items] == ["A cable", "An optic"]


@pytest.mark.parametrize(("total", "reconciled"), [(603_500, True), (601_000, False)])
def test_a_summary_may_hold_the_only_total_of_the_sections(total, reconciled):
    quote = read(
        f"Strategic discount,-15000\nFreight,2500\nTotal investment,{total}\n{TITLES}Server,2,300000,600000\n"
        "Compute total,,,600000\nSwitch,2,8000,16000\nNetwork total,,,16000"
    )
    assert (quote.reconciled, quote.total == 603_500) == (reconciled, reconciled)


@pytest.mark.parametrize("rest", ["", "\n,Contractwaarde,,,262590"])
def test_a_second_column_of_charges_is_flagged_in_any_language(rest):
    quote = read(
        "Aantal,Omschrijving,Prijs,Maandelijks,Eenmalig\n2,Rack,1150,2300,4800\n80,Vermogen,238,19040,0\n"
        f"2,Kabel,55,110,390\n,Totaal,,21450,5190{rest}"
    )
    assert any("5190" in text for text in quote.differences)
    assert any("262590" in text for text in quote.differences) == bool(rest)


def test_a_share_with_a_garbled_name_may_be_a_tax():
    quote = read(f"{TITLES}Server,2,2410.15,4820.30\nSubtotal,,,4820.30\ncece,,,469.98\nTotal,,,5290.28")
    assert quote.reconciled is False
    assert "If it is a tax" in quote.items[-1].doubt


def test_a_place_to_sign_is_no_line():
    assert read(f"{HEAD}Accepted by: ________,,Date:,________").total == 616_000


def test_with_no_total_a_long_run_of_unpriced_rows_is_flagged_as_parts():
    quote = read(HEAD + "".join(f"Part {letter},2,,\n" for letter in "ABCDEFG"))
    assert quote.total == 616_000
    assert quote.differences == ("7 rows have no price, and are taken for parts of the line above them.",)


def test_a_rate_of_tax_is_not_taken_for_a_sum_of_it():
    quote = read("Description,Qty,Unit price,Amount,VAT\nCable,64,109.0008,6976,0.2\nTotal,,,6976")
    assert quote.total == 6976
