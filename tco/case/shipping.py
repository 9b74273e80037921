"""What it takes to bring an offer across a border."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import Country, Currency, Money, Sourced
from tco.case.tariffs import CreditMonths, Days, RegionPrice, Tariff
from tco.records import About, Key, Record, Share, refuse, repeated, rule
from tco.words import say

Amount = Annotated[Money, Field(ge=0)]


class OwnRate(Sourced):
    charge: Annotated[Key, About("Charge", help="Its short name under Import taxes, such as br-icms.")]
    rate: Annotated[Share, About("Rate", "share", "From your broker, for this tariff line or state.")]


class Shipping(Sourced):
    ships_from: Annotated[
        Country | None, About("Ships from", help="Goods already in the country pay its VAT, and no duty.")
    ] = None
    mode: Annotated[Literal["air", "sea", "land"] | None, About("Travels by")] = None
    freight: Annotated[
        Amount | None, About("Main freight", "{currency}", "Write 0 if it costs you nothing.")
    ] = None
    origin_charges: Annotated[
        Amount | None, About("Charges at origin", "{currency}", "Carriage, export clearance and loading.")
    ] = None
    destination_charges: Annotated[
        Amount | None, About("Charges on arrival", "{currency}", "Terminal, broker and carriage to the site.")
    ] = None
    per: Annotated[Literal["order", "unit"], About("These amounts are per")] = "order"
    currency: Annotated[Currency | None, About("Currency", help="The RFP's, unless given.")] = None
    insurance: Annotated[Share | None, About("Cargo insurance", "share", "Of the price of the goods.")] = None
    transit_days: Annotated[
        Days | None, About("Time in transit", "days", "If the delivery date is the day that it ships.")
    ] = None
    customs_days: Annotated[
        Days | None, About("Time in customs", "days", "Write 0 if the delivery date allows for it.")
    ] = None
    regimes: Annotated[
        tuple[Key, ...],
        Field(max_length=50),
        About("Special regimes", help="Their short names under Import taxes, such as br-redata."),
    ] = ()
    rates: Annotated[
        tuple[OwnRate, ...], Field(max_length=50), About("Rates that differ from the catalog's")
    ] = ()
    credit_months: Annotated[CreditMonths, About("Wait for tax credits", "months", roles=("structure",))] = 3
    no_credits: Annotated[
        bool, About("Unable to use tax credits?", help="As for a buyer whose own sales carry no VAT.")
    ] = False
    duty_rate: Annotated[
        Share | None, About("Import duty", "share", "For a country that is not under Import taxes.")
    ] = None
    vat_rate: Annotated[
        Share | None, About("VAT", "share", "For a country that is not under Import taxes.")
    ] = None
    taxes_in_lines: Annotated[bool, About("Are duties and taxes already among the price lines?")] = False
    billed_from_abroad: Annotated[
        bool | None,
        About(
            "Billed from abroad?",
            help="For cloud and API offers. Either answer adds the taxes of the buyer's country.",
        ),
    ] = None

    @rule
    def _one_rate_each(self) -> None:
        if index := repeated(names := [own.charge for own in self.rates]):
            raise refuse(say("{0} has two rates. Keep one.", names[index]), f"rates.{index}.charge")


class ImportFacts(Record):
    tariffs: tuple[Tariff, ...] = ()
    prices: tuple[RegionPrice, ...] = ()

    def tariff(self, country: str | None) -> Tariff | None:
        return next((tariff for tariff in self.tariffs if tariff.country == country), None)
