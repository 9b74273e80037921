"""What every kind of workload has."""

from typing import Annotated

from pydantic import Field

from tco.case.reliability import Uptime
from tco.case.shapes import ModelShape
from tco.case.software import Software
from tco.case.sourced import Sourced
from tco.case.usage import Usage
from tco.records import About, Key, Text, advanced

PeakToMean = Annotated[float, Field(ge=1, le=1000)]


class BaseWorkload(Sourced):
    id: Annotated[Key, About("Short name", help="Such as chat. It names the workload in reports.")]
    usage: Usage | None = advanced("Daily profile and egress")
    software: Software | None = advanced("Software to carry over")
    uptime: Uptime | None = advanced("Availability and downtime")


class ModelWorkload(BaseWorkload):
    model: Annotated[Text, About("Model", help="Such as Llama 3.3 70B Instruct.")]
    shape: ModelShape | None = advanced(
        "Model shape", help="From its config.json. Common open models are built in."
    )
