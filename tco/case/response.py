"""What a vendor answered and attached with its prices."""

from tco.case.sourced import Sourced


class Response(Sourced):
    pass
