"""What a soak test says about a system."""

from tco.case import Offer, System


def with_soak(system: System, offer: Offer) -> System:
    return system
