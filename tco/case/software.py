"""The software that a workload runs on, and how well each platform supports it."""

from tco.case.sourced import Sourced
from tco.records import Record


class Software(Sourced):
    pass


class SoftwareFacts(Record):
    pass
