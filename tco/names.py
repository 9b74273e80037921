"""The gates, the categories of cost and what may go unstated. A member's value is its key in JSON."""

from enum import StrEnum
from typing import Self

from tco.words import say, spelled


class Labelled(StrEnum):
    label: str
    meaning: str

    def __new__(cls, value: str, label: str = "", meaning: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label, member.meaning = value, label or spelled(value), meaning
        return member


class GateName(Labelled):
    """In reading order."""

    SERVICE_LEVEL = (
        "service_level",
        say("Service level"),
        say("Does it answer fast enough and well enough, on evidence that fits your work?"),
    )
    CAPACITY = (
        "capacity",
        say("Capacity"),
        say("Are there enough units for your busiest moment, or to meet your deadline?"),
    )
    MEMORY = (
        "memory",
        say("Memory"),
        say("Do the model and its longest requests fit in the accelerators' memory?"),
    )
    AVAILABILITY = (
        "availability",
        say("Availability"),
        say("Has the vendor shown that it can supply this many, where you need them?"),
    )
    DELIVERY = "delivery", say("Delivery"), say("Will it be working by the day that you need it?")
    VALIDITY = "validity", say("Validity"), say("Does the quoted price still hold?")
    FACILITY = "facility", say("Facility"), say("Can your site power, cool and hold it?")
    SOFTWARE = "software", say("Software"), say("Will your software run on it, and after how much work?")
    SECURITY = (
        "security",
        say("Security"),
        say("Does the vendor meet your security and support requirements?"),
    )
    EXPORT = "export", say("Export"), say("Do export rules allow the sale, and has legal cleared it?")


class CostCategory(Labelled):
    """In reading order."""

    HARDWARE = "hardware", say("Hardware or cloud rate")
    FINANCING = "financing", say("Financing")
    NETWORK = "network", say("Network")
    STORAGE = "storage", say("Storage")
    ENERGY = "energy", say("Power and cooling")
    FACILITY = "facility", say("Facility")
    SOFTWARE = "software", say("Licences")
    SUPPORT = "support", say("Support")
    ENGINEERING = "engineering", say("Engineering")
    MIGRATION = "migration", say("Migration")
    LOGISTICS = "logistics", say("Freight and customs")
    TAX = "tax", say("Duties and taxes")
    REPAIR = "repair", say("Repair of rejected replies")
    DOWNTIME = "downtime", say("Downtime")
    COMMITMENT = "commitment", say("Commitment past the horizon")
    BRIDGE = "bridge", say("Bought elsewhere")
    LATENESS_FLOOR = "lateness_floor", say("Floor for lateness")
    OTHER = "other", say("Other")
    RESIDUAL = "residual", say("Resale value")


class Omission(Labelled):
    """Something that a case may leave unstated, which is then not assessed, missing or asked for."""

    PASS_RATE = "quality pass rate"
    LOAD_TEST = "tokens in time"
    CACHE_WRITES = "price of cache writes"
    LONG_PROMPTS = "prices for long prompts"
    MINIMUM_SPEND = "minimum spend"
    CONVERGENCE = "success rate"
    REPAIR = "repair of rejected replies"
    TRAINING_FAILURES = "failures and checkpoints"
    SPEED_AT_SCALE = "loss of speed at scale"
    PIPELINE_BUBBLE = "the pipeline bubble"
    ATTENTION = "attention's share of the work"
    IMPORT_COSTS = "freight and import taxes"
    ORIGIN_CHARGES = "charges at origin"
    ARRIVAL_CHARGES = "broker and arrival charges"
    UNIT_FAILURES = "failures of one unit"
    ONE_OFF_TERM = "term of a one-off price"
    RENT_TERM = "term of the rent"
    GEAR_POWER = "power of network and storage gear"
    ENERGY_PER_RUN = "energy per run"
    SPARES = "spares"
    DOWNTIME = "downtime"
    FAILURE_RATE = "failure rate"
    REPLACEMENT_TIME = "replacement time"
    USEFUL_LIFE = "useful life"
    RESALE_VALUE = "resale value"
    EGRESS = "egress"
    EXIT_FEE = "exit fee"
    REPRICING = "repricing"
    SUBLETTING = "subletting"
    RENEWAL = "renewal"
    LEASE = "lease"
    QUANTITY = "quantity"
    CREDIT = "credit"
    PORTING = "porting"
    CLOUD_TAXES = "cloud taxes"
    LOCAL_TAXES = "local taxes"
    TAX_CREDITS = "tax credits"
    FREIGHT = "freight"
    CARGO_INSURANCE = "cargo insurance"
    DELIVERY_DATE = "delivery date"
    CUSTOMS_TIME = "customs time"
    INSTALLATION_TIME = "installation time"
    LICENCE_WAIT = "licence wait"


Lack = CostCategory | Omission
"""Leaves an option without a price for a part of its cost."""
