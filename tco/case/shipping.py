"""What it takes to bring an offer across a border."""

from tco.case.sourced import Sourced
from tco.records import Record


class Shipping(Sourced):
    pass


class ImportFacts(Record):
    pass
