"""Lines priced for a whole order: what each discount is for, and which sums scale with the units."""

from tco.case import Line, Offer

_CHARGED_ELSEWHERE = ("energy", "facility", "logistics", "tax")
"""The site or the border may charge for these without a line."""


def spread_over(offer: Offer) -> dict[int, list[int]]:
    """By position, each discount on a quoted order, and the lines that it discounts."""
    found = {}
    for at, credit in _order_credits(offer):
        if offer.quoted_units and credit.terms is None:
            charges = [each for each, line in enumerate(offer.lines) if _discounts(credit, line)]
            own = [each for each in charges if offer.lines[each].category == credit.category]
            goods = [each for each in charges if offer.lines[each].category not in _CHARGED_ELSEWHERE]
            if targets := own or ([] if credit.category in _CHARGED_ELSEWHERE else goods):
                found[at] = targets
    return found


def lump_sums(offer: Offer) -> list[int]:
    """By position, the hardware's prices, where none of them is for a unit or an accelerator."""
    charges = {at: x for at, x in enumerate(offer.lines) if x.category == "hardware" and x.amount > 0}
    return list(charges) if offer.kind != "api" and all(x.per == "order" for x in charges.values()) else []


def pro_rata(offer: Offer) -> list[int]:
    """By position, the sums for the quoted order of which each unit bears its share."""
    if not offer.quoted_units:
        return []
    lumps, spread = lump_sums(offer), spread_over(offer)
    scaling = {
        line.category
        for at, line in enumerate(offer.lines)
        if line.amount > 0 and (line.per != "order" or at in lumps)
    }
    credits = [(at, line) for at, line in _order_credits(offer) if at not in spread]
    return [*lumps, *(at for at, line in credits if category_of(offer, line) in scaling)]


def _order_credits(offer: Offer) -> list[tuple[int, Line]]:
    return [(at, line) for at, line in enumerate(offer.lines) if not line.is_charge and line.per == "order"]


def _discounts(credit: Line, line: Line) -> bool:
    """The vendor cannot discount the buyer's own estimates."""
    return line.amount > 0 and line.every == credit.every and line.grade not in ("estimated", "assumed")


def category_of(offer: Offer, line: Line) -> str:
    """A credit in a category that nothing charges for comes off the main price."""
    if line.is_charge or line.category in _CHARGED_ELSEWHERE:
        return line.category
    charged = any(other.category == line.category and other.amount > 0 for other in offer.lines)
    return line.category if charged else "hardware"


def credits_for_no_quantity(offer: Offer) -> list[int]:
    """Discounts on the order that may have been given for another size of order."""
    if offer.quoted_units or offer.units or offer.kind == "api":
        return []
    return [at for at, line in _order_credits(offer) if line.category not in _CHARGED_ELSEWHERE]
