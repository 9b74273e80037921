"""What an RFP requires of security and support, and each vendor's answers."""

from tco.case.sourced import Sourced


class Requirement(Sourced):
    pass


class Answer(Sourced):
    pass
