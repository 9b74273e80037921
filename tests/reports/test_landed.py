from catalog.facts import builtin
from reports.cells import Cells
from reports.document import Table
from reports.sections import landed, latin_america
from tco.case import Case
from tco.evaluation import evaluate
from tests.engine.small import case_data


def tables(section, **offer):
    case = builtin(Case.load(case_data(offer=offer) | {"buyer": {"country": "MX", "parent_country": "MX"}}))
    blocks = section.build(Cells(case, evaluate(case))).blocks
    return [
        [[getattr(cell, "text", cell).replace("\xa0", " ") for cell in row] for row in block.rows]
        for block in blocks
        if isinstance(block, Table)
    ]


def test_cash_at_the_border_stands_apart_from_the_cost():
    summary, charges, _ = tables(landed, incoterm="CIP")
    assert summary[0][2:] == ["USD 200,000", "USD 33,856", "USD 32,256", "USD 201,600"]
    assert charges[2] == ["VAT (IVA)", "201,600.00", "16%", "32,256.00", "32,256.00", "partly unconfirmed"]


def test_missing_freight_makes_every_amount_a_floor():
    assert all(cell.startswith("at least") for cell in tables(landed, incoterm="FCA")[0][0][2:])


def test_the_appendix_compares_a_ddp_quote_without_taxing_it_twice_at_home():
    across, hubs, *countries = tables(latin_america)
    assert across[0][2:4] == ["Duty paid by the seller", "USD 200,000"]
    assert across[1][:2] == ["Brazil", "Licence required"]
    assert across[2][3] == "about USD 212,000"
    assert hubs[3] == ["Colombia", "0.2", "120 / 208, 440, 480", "60", "2,548", "286"]
    assert any(row[0] == "brazilsouth" and row[2].startswith("USD") for rows in countries for row in rows)
