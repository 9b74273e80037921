"""Where and when an offer can be had."""

from tco.case.sourced import Sourced
from tco.records import Record


class Supply(Sourced):
    pass


class Sourcing(Sourced):
    pass


class SupplyFacts(Record):
    pass
