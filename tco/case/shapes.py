"""A model's architecture, as far as memory and arithmetic depend on it."""

from tco.case.sourced import Sourced


class ModelShape(Sourced):
    pass
