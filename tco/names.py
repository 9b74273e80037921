"""The gates, the categories of cost and what may go unstated. A member's value is its key in JSON."""

from enum import StrEnum
from typing import Self


class Labelled(StrEnum):
    label: str
    meaning: str

    def __new__(cls, value: str, label: str = "", meaning: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label, member.meaning = value, label, meaning
        return member


class GateName(Labelled):
    """In reading order."""

    SERVICE_LEVEL = (
        "service_level",
        "Service level",
        "Does it answer fast enough and well enough, on evidence that fits your work?",
    )
    CAPACITY = (
        "capacity",
        "Capacity",
        "Are there enough units for your busiest moment, or to meet your deadline?",
    )
    MEMORY = "memory", "Memory", "Do the model and its longest requests fit in the accelerators' memory?"
    AVAILABILITY = (
        "availability",
        "Availability",
        "Has the vendor shown that it can supply this many, where you need them?",
    )
    DELIVERY = "delivery", "Delivery", "Will it be working by the day that you need it?"
    VALIDITY = "validity", "Validity", "Does the quoted price still hold?"
    FACILITY = "facility", "Facility", "Can your site power, cool and hold it?"
    SOFTWARE = "software", "Software", "Will your software run on it, and after how much work?"
    SECURITY = "security", "Security", "Does the vendor meet your security and support requirements?"
    EXPORT = "export", "Export", "Do export rules allow the sale, and has legal cleared it?"


class CostCategory(Labelled):
    """In reading order."""

    HARDWARE = "hardware", "Hardware or cloud rate"
    FINANCING = "financing", "Financing"
    NETWORK = "network", "Network"
    STORAGE = "storage", "Storage"
    ENERGY = "energy", "Power and cooling"
    FACILITY = "facility", "Facility"
    SOFTWARE = "software", "Licences"
    SUPPORT = "support", "Support"
    ENGINEERING = "engineering", "Engineering"
    MIGRATION = "migration", "Migration"
    LOGISTICS = "logistics", "Freight and customs"
    TAX = "tax", "Duties and taxes"
    REPAIR = "repair", "Repair of rejected replies"
    DOWNTIME = "downtime", "Downtime"
    COMMITMENT = "commitment", "Commitment past the horizon"
    BRIDGE = "bridge", "Bought elsewhere"
    LATENESS_FLOOR = "lateness_floor", "Floor for lateness"
    OTHER = "other", "Other"
    RESIDUAL = "residual", "Resale value"


class Omission(Labelled):
    """Something that a case may leave unstated, which is then not assessed, missing or asked for."""

    PASS_RATE = "quality pass rate", "quality pass rate"
    LOAD_TEST = "tokens in time", "tokens in time"
    CONVERGENCE = "success rate", "success rate"
    REPAIR = "repair of rejected replies", "repair of rejected replies"
    TRAINING_FAILURES = "failures and checkpoints", "failures and checkpoints"
    SPEED_AT_SCALE = "loss of speed at scale", "loss of speed at scale"
    PIPELINE_BUBBLE = "the pipeline bubble", "the pipeline bubble"
    ATTENTION = "attention's share of the work", "attention's share of the work"
    IMPORT_COSTS = "freight and import taxes", "freight and import taxes"
    ORIGIN_CHARGES = "charges at origin", "charges at origin"
    ARRIVAL_CHARGES = "broker and arrival charges", "broker and arrival charges"
    UNIT_FAILURES = "failures of one unit", "failures of one unit"
    ONE_OFF_TERM = "term of a one-off price", "term of a one-off price"
    RENT_TERM = "term of the rent", "term of the rent"
    GEAR_POWER = "power of network and storage gear", "power of network and storage gear"
    ENERGY_PER_RUN = "energy per run", "energy per run"
    SPARES = "spares", "spares"
    DOWNTIME = "downtime", "downtime"
    FAILURE_RATE = "failure rate", "failure rate"
    REPLACEMENT_TIME = "replacement time", "replacement time"
    USEFUL_LIFE = "useful life", "useful life"
    RESALE_VALUE = "resale value", "resale value"
    EGRESS = "egress", "egress"
    RENEWAL = "renewal", "renewal"
    LEASE = "lease", "lease"
    QUANTITY = "quantity", "quantity"
    CREDIT = "credit", "credit"
    PORTING = "porting", "porting"
    CLOUD_TAXES = "cloud taxes", "cloud taxes"
    LOCAL_TAXES = "local taxes", "local taxes"
    TAX_CREDITS = "tax credits", "tax credits"
    FREIGHT = "freight", "freight"
    CARGO_INSURANCE = "cargo insurance", "cargo insurance"
    DELIVERY_DATE = "delivery date", "delivery date"
    CUSTOMS_TIME = "customs time", "customs time"
    INSTALLATION_TIME = "installation time", "installation time"
    LICENCE_WAIT = "licence wait", "licence wait"


Lack = CostCategory | Omission
"""Leaves an option without a price for a part of its cost."""
