"""What it takes to bring an offer across a border."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import Country, Currency, Money, Sourced
from tco.case.tariffs import CreditMonths, Days, RegionPrice, Tariff
from tco.records import About, Key, Record, Share, optional, refuse, repeated, rule
from tco.words import say

Amount = Annotated[Money, Field(ge=0)]


class OwnRate(Sourced):
    charge: Annotated[Key, About("Charge", help="Its short name under Import taxes, such as br-icms.")]
    rate: Annotated[Share, About("Rate", "share", "From your broker, for this tariff line or state.")]


class Shipping(Sourced):
    ships_from: Country | None = optional(
        "Ships from", help="Goods already in the country pay its VAT, and no duty."
    )
    mode: Literal["air", "sea", "land"] | None = optional("Travels by")
    freight: Amount | None = optional("Main freight", "{currency}", "Write 0 if it costs you nothing.")
    origin_charges: Amount | None = optional(
        "Charges at origin", "{currency}", "Carriage, export clearance and loading."
    )
    destination_charges: Amount | None = optional(
        "Charges on arrival", "{currency}", "Terminal, broker and carriage to the site."
    )
    per: Literal["order", "unit"] = optional("These amounts are per", default="order")
    currency: Currency | None = optional("Currency", help="The RFP's, unless given.")
    insurance: Share | None = optional("Cargo insurance", "share", "Of the price of the goods.")
    transit_days: Days | None = optional(
        "Time in transit", "days", "If the delivery date is the day that it ships."
    )
    customs_days: Days | None = optional(
        "Time in customs", "days", "Write 0 if the delivery date allows for it."
    )
    regimes: Annotated[tuple[Key, ...], Field(max_length=50)] = optional(
        "Special regimes", help="Their short names under Import taxes, such as br-redata.", default=()
    )
    rates: tuple[OwnRate, ...] = optional("Rates that differ from the catalog's", default=(), max_length=50)
    credit_months: CreditMonths = optional("Wait for tax credits", "months", default=3, roles=("structure",))
    no_credits: bool = optional(
        "Unable to use tax credits?", help="As for a buyer whose own sales carry no VAT.", default=False
    )
    duty_rate: Share | None = optional(
        "Import duty", "share", "For a country that is not under Import taxes."
    )
    vat_rate: Share | None = optional("VAT", "share", "For a country that is not under Import taxes.")
    taxes_in_lines: bool = optional("Are duties and taxes already among the price lines?", default=False)
    billed_from_abroad: bool | None = optional(
        "Billed from abroad?",
        help="For cloud and API offers. Either answer adds the taxes of the buyer's country.",
    )

    @rule
    def _one_rate_each(self) -> None:
        if index := repeated(names := [own.charge for own in self.rates]):
            raise refuse(say("{0} has two rates. Keep one.", names[index]), f"rates.{index}.charge")


class ImportFacts(Record):
    tariffs: tuple[Tariff, ...] = ()
    prices: tuple[RegionPrice, ...] = ()

    def tariff(self, country: str | None) -> Tariff | None:
        return next((tariff for tariff in self.tariffs if tariff.country == country), None)
