"""What traces, training logs, fabric tests and soak tests are kept as."""

from tco.case.sourced import Sourced


class Traffic(Sourced):
    pass


class TimeToQuality(Sourced):
    pass


class CollectiveTest(Sourced):
    pass


class Soak(Sourced):
    pass
