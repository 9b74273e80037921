"""What the stages ask of an award."""

from procurement.models import Rfp
from procurement.vendors import sealing, standing


def blockers(rfp: Rfp) -> list[str]:
    found = ["An amendment is in hand. Publish or drop it."] if rfp.amending else []
    found += [
        f"{offer} has not been reconfirmed since the rules were amended. Have it confirmed, or withdraw it."
        for offer in standing.unconfirmed(rfp)
    ]
    vendors = dict.fromkeys(bid.bidder.name for bid in sealing.unopened(rfp))
    return found + [f"A file from {name} has never been opened. Open it on the Bids tab." for name in vendors]
