"""How often an offer's units fail, and how soon they are replaced."""

from tco.case.sourced import Sourced


class Reliability(Sourced):
    pass
