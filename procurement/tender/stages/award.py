"""What the stages ask of an award."""

from procurement.intake.receipts import accounting, standing
from procurement.models import Rfp
from tco.words import say


def blockers(rfp: Rfp) -> list[str]:
    found = [say("An amendment is in hand. Publish or drop it.")] if rfp.amending else []
    found += [
        say(
            "{0} has not been reconfirmed since the rules were amended. Have it confirmed, or withdraw it.",
            offer,
        )
        for offer in standing.unconfirmed(rfp)
    ]
    return found + unaccounted(rfp)


def unaccounted(rfp: Rfp) -> list[str]:
    """These stop a proposal and a sign-off too."""
    return [
        say(
            "Receipt {0} of {1} is not accounted for. Import it, or set it aside with a reason, on "
            "the Bids tab.",
            bid.number,
            bid.bidder,
        )
        for bid in accounting.waiting(rfp)
    ]
