"""The first order on its way to the border: the goods, their carriage, and the customs value."""

from dataclasses import dataclass

from tco.expression import Expr, added
from tco.landed.cascade import SOURCE
from tco.landed.terms import BUYER_PAYS, BY_SEA, of_shipping, shipping
from tco.money.bill import Bill
from tco.money.one_off import DURABLE, one_off_total
from tco.names import Omission
from tco.words import say

_OPTIONAL = {
    "origin_charges": Omission.ORIGIN_CHARGES,
    "insurance": Omission.CARGO_INSURANCE,
    "destination_charges": Omission.ARRIVAL_CHARGES,
}
NO_GOODS = say("The offer has no one-off price for hardware, so its customs value is not known. Add one.")


@dataclass(frozen=True)
class Shipment:
    goods: Expr
    customs_value: Expr
    carriage: Expr | None
    """What the buyer pays beyond the offer's lines."""
    delivered: Expr
    """The goods with all their carriage, before taxes."""
    by_sea: bool | None
    sea_freight: Expr | None
    gaps: tuple[str, ...]
    not_assessed: tuple[Omission, ...]
    warnings: tuple[str, ...]


def shipment(bill: Bill) -> Shipment | None:
    """None when no goods are priced."""
    offer = bill.situation.offer
    goods = one_off_total(bill, DURABLE, say("Goods in the first order"), first=True)
    if goods is None:
        return None
    terms, owed = shipping(offer), BUYER_PAYS.get(offer.incoterm or "", ())
    stated = _stated(bill, goods)
    logistics = one_off_total(bill, {"logistics"}, say("Freight among the offer's lines"), first=True)
    in_lines = [] if logistics is None else [logistics]
    charged = ("logistics", "once") in {(line.category, line.every) for line in offer.lines if line.is_charge}
    paid = {name: amount for name, amount in stated.items() if name in owed}
    gaps, warnings = [], []
    if "freight" in owed and "freight" not in paid and not charged:
        gaps.append(
            say("Under {0} you pay the freight. Give it in the offer's shipping details.", offer.incoterm)
        )
    if "freight" in paid and charged:
        warnings.append(
            say("Freight is both a price line and a shipping detail. Both count: check for overlap.")
        )
    if offer.incoterm and len(paid) < len(stated):
        warnings.append(say("Shipping costs that the seller pays under {0} are not added.", offer.incoterm))
    to_border = [amount for name, amount in paid.items() if name != "destination_charges"]
    by_sea = terms.mode == "sea" if terms.mode else True if offer.incoterm in BY_SEA else None
    return Shipment(
        goods,
        bill.amount(say("Customs value"), added([goods, *in_lines, *to_border]), SOURCE),
        bill.amount(say("Freight, insurance and handling"), added(paid.values()), SOURCE) if paid else None,
        bill.amount(say("Goods and carriage"), added([goods, *in_lines, *paid.values()]), SOURCE),
        by_sea,
        stated.get("freight", logistics if charged else None) if by_sea else None,
        tuple(gaps),
        tuple(label for name, label in _OPTIONAL.items() if name in owed and name not in paid),
        tuple(warnings),
    )


def _stated(bill: Bill, goods: Expr) -> dict[str, Expr]:
    situation = bill.situation
    inputs, terms = of_shipping(situation), shipping(situation.offer)
    stated = {}
    for name in ("origin_charges", "freight", "destination_charges"):
        if (amount := inputs.maybe(name)) is not None:
            amount = situation.converted(amount, terms.currency)
            stated[name] = amount * bill.orders.first.units if terms.per == "unit" else amount
    if (share := inputs.maybe("insurance")) is not None:
        stated["insurance"] = bill.amount(say("Cost of cargo insurance"), goods * share, SOURCE)
    return stated
