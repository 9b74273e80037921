"""What the stages ask of an award."""

from procurement.intake.receipts import accounting, standing
from procurement.models import Rfp


def blockers(rfp: Rfp) -> list[str]:
    found = ["An amendment is in hand. Publish or drop it."] if rfp.amending else []
    found += [
        f"{offer} has not been reconfirmed since the rules were amended. Have it confirmed, or withdraw it."
        for offer in standing.unconfirmed(rfp)
    ]
    return found + unaccounted(rfp)


def unaccounted(rfp: Rfp) -> list[str]:
    """These stop a proposal and a sign-off too."""
    return [
        f"Receipt {bid.number} of {bid.bidder} is not accounted for. "
        "Import it, or set it aside with a reason, on the Bids tab."
        for bid in accounting.waiting(rfp)
    ]
