"""What an offer puts into the hall besides its units."""

from tco.case.sourced import Sourced


class Installation(Sourced):
    pass
