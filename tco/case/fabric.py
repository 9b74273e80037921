"""An offer's network between accelerators."""

from typing import Annotated

from tco.case.measurements import CollectiveTest
from tco.case.sourced import Sourced
from tco.records import About


class Fabric(Sourced):
    tests: Annotated[tuple[CollectiveTest, ...], About("Collective tests", hidden=True)] = ()
