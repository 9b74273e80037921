from typing import Any

from catalog.published.sweeps import PublishedSweep, published
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, shape

_listed = {
    name: (field.annotation, field) for name, field in PublishedSweep.model_fields.items() if name != "loads"
}
SweepShown = shape("PublishedSweep", **_listed, runs=list[Json])


def shown(sweep: PublishedSweep) -> dict[str, Any]:
    runs = [run.dump() for run in sweep.runs()]
    return sweep.model_dump(mode="json", exclude={"loads"}) | {"runs": runs}


class PublishedList(Endpoint, at="published-benchmarks/", name="api-published"):
    @describe(Page(SweepShown))
    def get(self) -> Json:
        """Public load sweeps, each with its publisher and licence."""
        return self.page(published(), shown)
