"""What a person may say about a quote. Whatever is left out is taken as proposed."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from tco.case.contracts import Term
from tco.case.lines import Category, Every, Per, RequiredCategory
from tco.case.rfp import Day
from tco.case.sourced import AtLeastOne, Country, Currency, Money, Positive
from tco.records import About, Entered, Key, Share, Text
from tco.units import Incoterm

MAX_ADDED = 60

Column = Literal[
    "name", "description", "part", "category", "quantity", "unit_price", "net_price", "list_price",
    "discount", "amount", "currency", "per", "every", "months", "monthly", "upfront",
]  # fmt: skip

Clearable = Literal["revises", "site", "catalog", "valid_until", "delivery", "incoterm"]


class LineAnswers(Entered):
    counted: Annotated[bool | None, About("Counted")] = None
    category: Annotated[Category | None, About("Category")] = None
    amount: Annotated[Money | None, About("Price")] = None
    quantity: Annotated[Annotated[Decimal, Field(gt=0, le=10**9)] | None, About("Quantity")] = None
    per: Annotated[Per | None, About("Per")] = None
    every: Annotated[Every | None, About("Every")] = None
    term_months: Annotated[Term | None, About("Months covered")] = None
    renewal_amount: Annotated[Money | None, About("Price after the term")] = None
    upfront_share: Annotated[Share | None, About("Share paid up front")] = None


class AddedLine(Entered):
    description: Annotated[Text, About("Description")]
    quantity: Annotated[Annotated[Decimal, Field(gt=0, le=10**9)], About("Quantity")]
    unit_price: Annotated[
        Annotated[Decimal, Field(ge=-(10**9), le=10**12, decimal_places=12)], About("Unit price")
    ]


class QuoteAnswers(Entered):
    sheet: Annotated[Text | None, About("Sheet")] = None
    header_row: Annotated[
        Annotated[int, Field(ge=0, le=10**7)] | None, About("Row of the header", help="0 if it has none.")
    ] = None
    columns: Annotated[dict[Column, int] | None, About("Columns", help="Counted from 0.")] = None
    currency: Annotated[Currency | None, About("Currency", help="For prices that name none.")] = None
    decimal_mark: Annotated[Literal[".", ","] | None, About("Decimal mark")] = None
    alternative: Annotated[Text | None, About("Alternative")] = None
    revises: Annotated[Key | None, About("Import as")] = None
    keep_lines: Annotated[bool, About("Add to the revised offer's quoted lines, and don't replace them")] = (
        False
    )
    id: Annotated[
        Key | None, About("Short name", help="Such as b200-buy. It names the offer in reports.")
    ] = None
    vendor: Annotated[Text | None, About("Vendor")] = None
    kind: Annotated[Literal["purchase", "cloud"] | None, About("Kind")] = None
    site: Annotated[Key | None, About("Site", help="For a purchase. Leave it blank to try every site.")] = (
        None
    )
    region: Annotated[Text | None, About("Cloud region", help="For a cloud offer.")] = None
    country: Annotated[Country | None, About("Country of the region", help="Two letters, such as BR.")] = None
    catalog: Annotated[
        Text | None, About("Catalog system", help="It gives the power and cooling figures.")
    ] = None
    accelerator: Annotated[Text | None, About("Accelerator", help="Such as b200 or h100-sxm.")] = None
    accelerators: Annotated[AtLeastOne | None, About("Accelerators per unit")] = None
    units: Annotated[AtLeastOne | None, About("Units quoted", help="Servers, racks or instances.")] = None
    fixed: Annotated[bool, About("Buy exactly these units, and don't size the fleet to demand")] = False
    fewer_allowed: Annotated[bool, About("The vendor allows a smaller reservation than it quoted")] = False
    count_tax: Annotated[bool, About("Count the quote's tax as a cost, since we can't recover it")] = False
    taxes_in_lines: Annotated[bool, About("All import duties and taxes are among these prices")] = False
    valid_until: Annotated[Day | None, About("Quote valid until")] = None
    delivery: Annotated[Day | None, About("Delivery date")] = None
    incoterm: Annotated[Incoterm | None, About("Incoterm")] = None
    exchange_rate: Annotated[Positive | None, About("Exchange rate")] = None
    included: Annotated[tuple[RequiredCategory, ...] | None, About("Included in the prices above")] = None
    not_applicable: Annotated[tuple[RequiredCategory, ...] | None, About("Not needed")] = None
    lines: Annotated[dict[int, LineAnswers], About("Corrections, by the line's row in the file")] = {}
    added: Annotated[
        dict[Annotated[int, Field(ge=1, le=MAX_ADDED)], AddedLine],
        About("Lines that were not read, numbered from 1"),
    ] = {}
    keep: Annotated[
        dict[int, bool], About("Whether to keep each of your own lines, by its index in the revised offer")
    ] = {}
    cleared: Annotated[tuple[Clearable, ...], About("Left blank, whatever is proposed")] = ()
    confirmed: Annotated[bool, About("I have checked the flagged prices")] = False
