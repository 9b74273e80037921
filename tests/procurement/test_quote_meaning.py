"""An offer means what its quote meant."""

from decimal import Decimal

import pytest

from procurement.records.offers import unpriced
from tco.problems import BadInput
from tests.engine import small
from tests.procurement.quoting import HEAD, PLACE, cost, imported, line_of, preview

SERVERS = "8x H200 server,4,300000,1200000\n"
MONTHLY = HEAD + '"8x H100 node, per month, 12 months",2,15000,30000\n'
HOURLY = HEAD + '"8x H100 node, per hour, 12 months",2,20,40\n'
BESIDE = "Switch,1,50000,50000\nSupport 36 months,4,10000,40000\n"


@pytest.mark.parametrize(
    ("name", "units", "months", "total", "at_start"),
    [
        ("discount-for-eight.csv", 8, None, "2571000", "2571000"),
        ("order-form-commitment.xlsx", 3, 36, "2491344", "622836"),
        ("bundle-and-discount.xlsx", 4, None, "1223052.75", "1223052.75"),
        ("installation-hours.csv", 16, None, "7974200", "7974200"),
        ("prepaid-reservation.csv", 2, 36, "1240000", "1240000"),
        ("per-gpu-hour.csv", 8, 1, "100112", "0"),  # 64 x 2.10 x 730 + 2,000
        ("order-form-included.xlsx", 4, 36, "1934064", "0"),
        ("summary-then-skus.xlsx", 3, None, "1791900", "1791900"),
        ("cotizacion.csv", 2, None, "18077400.50", "18077400.50"),
    ],
)
def test_with_every_default_the_offer_costs_what_the_quote_does(rfp, name, units, months, total, at_start):
    draft = preview(rfp, name)
    [value] = draft.values
    assert (value.units, value.months, value.paid_at_start) == (units, months, Decimal(at_start))
    assert value.quote_total == value.offer_total == Decimal(total)
    unsaid = name in ("prepaid-reservation.csv", "per-gpu-hour.csv")
    assert (draft.flags, [x.place for x in draft.problems]) == ([], ["region", "country"] * unsaid)
    offer = imported(rfp, name, **PLACE if unsaid else {})
    assert (cost(offer, units, months or 1), offer.record().quoted_units) == (Decimal(total), units)


def test_one_server_takes_an_eighth_of_the_discount_for_eight(rfp):
    offer = imported(rfp, "discount-for-eight.csv")
    assert cost(offer, 1, category="hardware") == 310_000 - 50_000
    assert "row 5: Special bid discount" in line_of(offer, "XE9680").terms.inputs["discount"].source
    prepaid, labour = line_of(offer, "3 years prepaid"), line_of(offer, "Consultoría")
    assert (prepaid.every, prepaid.terms.term_months, labour.per, labour.every) == (
        "once",
        36,
        "order",
        "once",
    )


def test_an_order_form_keeps_its_commitment_and_prepayment(rfp):
    record = imported(rfp, "order-form-commitment.xlsx").record()
    [line] = record.lines
    assert (line.amount, line.per, line.every) == (Decimal("3.95"), "accelerator", "hour")
    assert (line.terms.term_months, line.terms.upfront_share, record.region.country) == (36, 0.25, "BR")
    assert (record.kind, record.quoted_units, record.fewer_allowed) == ("cloud", 3, False)
    assert imported(rfp, "order-form-commitment.xlsx", fewer_allowed=True).record().fewer_allowed


def test_parts_of_a_server_close_no_gap(rfp):
    assert unpriced(imported(rfp, "bundle-and-discount.xlsx")) == ["network", "storage", "software"]
    parts = (
        "Disco de arranque NVMe,8,200,1600\nTarjeta de red 400G,32,Incluido,Incluido\niDRAC licence,4,0,0\n"
        "NVMe storage,8,0,0\n"
    )
    assert preview(rfp, HEAD + SERVERS + parts).left_out[:3] == ["network", "storage", "software"]
    whole = "InfiniBand switch,1,0,0\nNVMe storage array,1,90000,90000\n"
    assert preview(rfp, HEAD + SERVERS + whole).left_out[0] == "software"


def test_goods_of_any_name_are_goods(rfp):
    lines = imported(rfp, "summary-then-skus.xlsx").record().lines
    assert [line.category for line in lines] == ["hardware", "network", "storage"]
    draft = preview(rfp, HEAD + SERVERS + "Zephyr QX-9,1,80000,80000\nHandling fee,1,90,90")
    assert [line.category for line in draft.lines] == ["hardware", "hardware", "other"]


def test_egress_is_a_price_for_each_gigabyte(rfp):
    record = imported(rfp, "per-gpu-hour.csv", **PLACE).record()
    assert (record.contract.egress_price, len(record.lines), record.system.accelerators) == (0.05, 2, 8)
    assert imported(rfp, "order-form-included.xlsx").record().contract.egress_price == 0


@pytest.mark.parametrize(
    ("rows", "for_four", "for_one"),
    [
        (BESIDE + "Discount,1,-129000,-129000", 1_161_000, 324_000),
        (BESIDE + "Descuento 10%,,,", 1_161_000, 324_000),
        (BESIDE + "Desconto comercial,,,10%", 1_161_000, 324_000),
        (BESIDE + "End of quarter discount,1,129000,129000", 1_161_000, 324_000),
        (BESIDE + "Promo 5%,1,-60000,-60000", 1_230_000, 345_000),  # 5% of the servers alone
        (BESIDE + "Discount on support,1,-20000,-20000", 1_270_000, 355_000),
        (BESIDE + "Descuento 50% en soporte,,,", 1_270_000, 355_000),
        ("Rabatt,4,-25000,-100000\n" + BESIDE + "Goodwill,1,-119000,-119000", 1_071_000, 301_500),
        ("Installation (Stunden),80,150,12000", 1_212_000, 312_000),
        ("Installation per hour,120,200,24000", 1_224_000, 324_000),
        ("Ingeniería (horas),800,100,80000", 1_280_000, 380_000),
        ('"Suporte anual, três anos antecipado",4,9000,36000', 1_236_000, 309_000),
    ],
)
def test_a_purchase_scales_with_its_servers(rfp, rows, for_four, for_one):
    offer = imported(rfp, HEAD + SERVERS + rows)
    assert (cost(offer, 4, 36), cost(offer, 1, 36)) == (for_four, for_one)


@pytest.mark.parametrize(
    ("text", "units", "months", "total", "at_start"),
    [
        (HEAD + '"8x H100 instance, 1 year reserved, no upfront",2,180000,360000', 2, 12, 360_000, 0),
        (HEAD + '"Reserva 8x H100, 2 años, 50% anticipo",1,400000,400000', 1, 24, 400_000, 200_000),
        (HEAD + '"8x H100 node, per GPU hour, 12 months",3,2,420480', 3, 12, 420_480, 0),
        (HEAD + '"8x H100 node, per hour, 12 months",2,20,345600', 2, 12, 345_600, 0),  # 720 hours
        (HEAD + '"H100 GPU hours reserved, 12 months",140160,2,280320', 2, 12, 280_320, 0),
        (HEAD + '"Cluster of 128 H100 GPUs, per month, 24 months",1,200000,200000', 16, 24, 4_800_000, 0),
        (HEAD + '"1024x H100, per GPU hour",1024,2,2048', 128, 1, 1_495_040, 0),
        ("Vendor: A\nTerm: 2 years\nItem,GPUs,USD rate per GPU hour\nH100 SXM,64,2", 8, 24, 2_242_560, 0),
        (MONTHLY + "Discount 10%,1,-3000,-3000", 2, 12, 324_000, 0),
        (MONTHLY + "One-time credit,1,-6000,-6000", 2, 12, 354_000, 0),
        (HOURLY + "Expert time per hour,16,200,3200", 2, 12, 353_600, 3200),
        (
            "Proveedor: Nube\nPlazo: 24 meses\nPago: 30% por adelantado\n"
            "Descripción;Cantidad;Precio por GPU hora (USD);Cuota mensual\nNodo 8x H200;16;2,50;29200",
            2,
            24,
            700_800,
            210_240,
        ),
        (
            "Vendor: A\nItem,Qty,Term (years),Monthly fee (USD),TCV\n"
            "8x B200 node,2,2,60000,1440000\nSetup,1,,,5000",
            2,
            24,
            1_445_000,
            5000,
        ),
    ],
)
def test_reservations_in_other_words(rfp, text, units, months, total, at_start):
    draft = preview(rfp, text, **PLACE)
    assert (draft.terms.kind, draft.problems, draft.flags) == ("cloud", [], [])
    [value] = draft.values
    assert (value.units, value.months, value.offer_total, value.paid_at_start) == (
        units,
        months,
        total,
        at_start,
    )


@pytest.mark.parametrize("extra", ["con soporte anual incluido", "with multi-instance GPU, 5 year warranty"])
def test_what_comes_with_a_server_does_not_make_it_rented(rfp, extra):
    draft = preview(rfp, HEAD + f'"Server 8x H200 {extra}",2,300000,600000')
    assert (draft.terms.kind, draft.main.every, draft.main.term_months) == ("purchase", "once", None)


def test_a_price_for_peaks_is_not_paid_on_the_reserved_hours(rfp):
    offer = imported(rfp, HOURLY + '"On-demand 8x H100 node, per hour",1,32,32', **PLACE)
    assert cost(offer, 2, 12) == 2 * 20 * 8760


def test_accelerators_that_fill_no_whole_unit_are_a_question(rfp):
    text = HEAD + '"H100 reserved, 20 GPUs, per GPU hour",20,2,40'
    assert [x.place for x in preview(rfp, text, **PLACE).problems] == ["accelerators"]
    assert [x.place for x in preview(rfp, text, **PLACE, accelerators=8).problems] == ["units"]
    assert preview(rfp, text, **PLACE, accelerators=8, units=3).values[0].difference == 4 * 2 * 730
    assert imported(rfp, text, **PLACE, accelerators=4).record().quoted_units == 5


def test_a_difference_must_be_settled(rfp):
    hourly = {"lines": {10: {"every": "hour"}}}
    with pytest.raises(BadInput, match=r"and the quote to USD 7,974,200\.00"):
        imported(rfp, "installation-hours.csv", **hourly)
    assert imported(rfp, "installation-hours.csv", **hourly, confirmed=True)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (HEAD + SERVERS + '"Annual support, 3 years",4,9000,36000', "one period of its term"),
        (HEAD + '"8x H100 instance, 3 years, partial upfront",1,600000,600000', "gives no single share"),
        (HEAD + SERVERS + "Support per month,36,1000,36000", "taken for a number of months"),
        (HOURLY + '"8x H100 node, per hour, 36 months",2,16,32', "If it is an alternative"),
        (HEAD + "8x H100 reserved instance,1,200000,200000", "names no term"),
        (HEAD + SERVERS + "Discount,1,-2000000,-2000000", "takes off more"),
        (HEAD + '"8x H100 node, per hour, 12 months",2,20,300000', "confirm the difference of 50,400.00"),
    ],
)
def test_what_has_two_meanings_is_flagged(rfp, text, flag):
    assert flag in " ".join(preview(rfp, text, **PLACE).flags)


def test_stated_tax_is_counted_only_on_the_buyers_word(rfp):
    record = imported(rfp, "cotizacion.csv").record()
    assert (record.incoterm, record.shipping) == (None, None)
    offer = imported(rfp, "bundle-and-discount.xlsx", count_tax=True)
    assert (cost(offer, 4), offer.record().incoterm) == (Decimal("1323954.60"), "DDP")
    assert cost(imported(rfp, "bundle-and-discount-rev-b.xlsx"), 4) == Decimal("1349934.60")
    assert imported(rfp, HEAD + SERVERS + "Import taxes,1,90000,90000").record().shipping.taxes_in_lines


@pytest.mark.parametrize(
    ("terms", "incoterm"),
    [
        ("Prices exclude duties. DDP available on request.", None),
        ("Prices are not DDP", None),
        ("DDP (opcional)", None),
        ("Incoterms: FOB Miami; DDP on request", "FOB"),
        ("DAP Monterrey (duties not included)", "DAP"),
        ("Net 30 - DDP Queretaro", "DDP"),
    ],
)
def test_an_incoterm_that_is_only_on_offer_is_not_the_quotes(rfp, terms, incoterm):
    assert preview(rfp, f"{terms},,,\n{HEAD}{SERVERS}").terms.incoterm == incoterm


def test_a_zero_for_what_others_must_supply_closes_no_gap(rfp):
    rows = (
        "Storage (customer supplied),1,0,0\nNetwork switches - by others,1,0,0\nSoftware TBD,1,0,0\n"
        "Soporte no incluido,1,0,0\nInstalação por conta do cliente,1,0,0\nPower cable C19,24,20,480\n"
    )
    offer = imported(rfp, HEAD + SERVERS + rows)
    assert unpriced(offer) == ["network", "storage", "software", "support", "engineering"]
    assert cost(offer, 4) == 1_200_480


@pytest.mark.parametrize("words", ["committed use 3 years", "savings plan 36 months"])
def test_a_cloud_commitment_for_one_sum_is_no_purchase(rfp, words):
    record = imported(rfp, f"{HEAD}a3-highgpu-8g (8x H100) {words},2,720000,1440000\n", **PLACE).record()
    assert (record.kind, record.lines[0].amount, record.lines[0].every) == ("cloud", 20_000, "month")


@pytest.mark.parametrize(
    ("credit", "amount"),
    [
        ("First two months free", 60_000),
        ("First month free", 30_000),
        ("Sign-up credit", 9000),
        ("Rebate", 45_000),
    ],
)
def test_a_credit_beside_a_rent_is_given_once(rfp, credit, amount):
    offer = imported(rfp, f"{MONTHLY}{credit},1,-{amount},-{amount}\n", **PLACE)
    assert cost(offer, 2, 12) == 360_000 - amount
    assert cost(offer, 1, 12) == (360_000 - amount) / 2


def test_a_quantity_of_server_years_is_not_paid_every_year(rfp):
    offer = imported(rfp, f"{HEAD}{SERVERS}Annual support (years 1-3),12,9000,108000\n")
    assert cost(offer, 4, 36, "support") == 108_000
    [flag] = preview(rfp, f"{HEAD}{SERVERS}Annual support,12,9000,108000\n").flags
    assert "may be a number of months or years" in flag


@pytest.mark.parametrize(("corrections", "expected"), [({6: {"upfront_share": 0}}, 8.510), ({}, 8.857)])
def test_a_small_demand_bears_the_whole_commitment_and_its_prepayment(rfp, corrections, expected):
    # 69,204 and 7,000 a month and 100,000 a year in advance, for 10B tokens a month, at 13%. Paying a quarter
    # of 36 months at once, where they are worth 29.985, adds 6.9204 x 0.25 x (36 / 29.985 - 1).
    record = imported(rfp, "order-form-commitment.xlsx", lines=corrections).record().dump()
    own = [small.line(7000, "order", "month", "storage"), small.line(100_000, "order", "year", "engineering")]
    terms = {name: record[name] for name in ("kind", "region", "quoted_units")}
    found = small.option(
        rfp={"months": 36, "discount_rate": 0.13},
        workload={"accepted_tokens_per_month": 10**10},
        offer=terms | {"lines": [*record["lines"], *own], "included": ["network", "software", "support"]},
    )
    assert (found.value("units"), round(found.value("cost_per_result"), 3)) == (3, expected)


def test_a_purchases_deposit_is_paid_by_the_start_with_the_rest(rfp):
    draft = preview(rfp, f"Payment: 30% deposit with the order\n{HEAD}{SERVERS}")
    assert draft.values[0].paid_at_start == 1_200_000
    assert any("asks for a deposit" in note for note in draft.notes)


@pytest.mark.parametrize(
    ("described", "name"),
    [
        ("Acme R9680 server with 8x H200 SXM", "Acme R9680 server with 8x H200 SXM"),
        ("NVIDIA DGX H200, 8x H200 SXM", None),
    ],
)
def test_a_catalog_system_that_stands_in_does_not_lend_its_brand(rfp, described, name):
    system = imported(rfp, f'{HEAD}"{described}",2,300000,600000\n').record().system
    assert (system.catalog, system.name) == ("dgx-h200", name)
