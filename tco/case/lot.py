"""What every kind of workload has."""

from typing import Annotated

from tco.case.reliability import Uptime
from tco.case.shapes import ModelShape
from tco.case.software import Software
from tco.case.sourced import Sourced
from tco.case.usage import Usage
from tco.records import About, Key, Text


class BaseWorkload(Sourced):
    id: Annotated[Key, About("Short name", help="Such as chat. It names the workload in reports.")]
    usage: Annotated[Usage | None, About("Daily profile and egress", advanced=True)] = None
    software: Annotated[Software | None, About("Software to carry over", advanced=True)] = None
    uptime: Annotated[Uptime | None, About("Availability and downtime", advanced=True)] = None


class ModelWorkload(BaseWorkload):
    model: Annotated[Text, About("Model", help="Such as Llama 3.3 70B Instruct.")]
    shape: Annotated[
        ModelShape | None,
        About("Model shape", help="From its config.json. Common open models are built in.", advanced=True),
    ] = None
