"""What export rules ask about an offer, and what legal has decided."""

from tco.case.sourced import Sourced
from tco.records import Record


class ExportTerms(Sourced):
    pass


class ExportFacts(Record):
    pass


class Legal(Record):
    pass
