"""The published load sweeps that ship with Quotient, and which of them suit a purchase."""

import calendar
import datetime
import hashlib
from collections.abc import Iterable
from functools import cache

from catalog.builtin import seed
from tco.case import Benchmark, InferenceWorkload
from tco.datasheets import Accelerator, find_accelerator
from tco.inference.selection import COMPARABLE_LENGTH, family_key, length_gap
from tco.records import Key, Record
from tco.runs import Run
from tco.words import say


class PublishedSweep(Record):
    id: Key
    publisher: str
    licence: str
    url: str
    month: str
    model: str
    hardware: str
    engine: str
    precision: str
    accelerator_count: int
    input_tokens: int
    output_tokens: int
    loads: tuple[tuple[int, float, float, float], ...]
    """Requests at once, output tokens a second, and the p99 of first token and of each token in ms."""

    @property
    def credit(self) -> str:
        return say("{0}, {1} ({2}), {3}", self.publisher, self.month, self.licence, self.url)

    @property
    def latest_day(self) -> datetime.date:
        """Only the month is known."""
        year, month = map(int, self.month.split("-"))
        return datetime.date(year, month, calendar.monthrange(year, month)[1])

    @property
    def best_tokens_per_s_per_accelerator(self) -> float:
        return max(load[1] for load in self.loads) / self.accelerator_count

    def runs(self) -> tuple[Run, ...]:
        shared = self.model_dump(include=Run.model_fields.keys() & type(self).model_fields.keys())
        return tuple(
            Run(
                place=say("{0} requests at once", requests),
                layout=f"TP{self.accelerator_count}",
                concurrency=requests,
                output_tokens_per_s=rate,
                ttft_ms={99: ttft_ms},
                tpot_ms={99: tpot_ms},
                **shared,
            )
            for requests, rate, ttft_ms, tpot_ms in self.loads
        )

    def benchmark(self) -> Benchmark:
        return Benchmark(sha256=hashlib.sha256(self.model_dump_json().encode()).hexdigest(), runs=self.runs())


@cache
def published() -> tuple[PublishedSweep, ...]:
    shipped = seed("published.yaml")
    return tuple(PublishedSweep.load(shipped["credit"] | sweep) for sweep in shipped["sweeps"])


def matching(workload: InferenceWorkload, accelerator: Accelerator | None) -> list[PublishedSweep]:
    """Of this model on this accelerator, at lengths near enough to be comparable."""
    offered: Iterable[Accelerator] = [accelerator] if accelerator else []
    return [
        sweep
        for sweep in published()
        if family_key(sweep.model) == family_key(workload.model)
        and find_accelerator(sweep.hardware, offered)
        and (gap := length_gap(sweep.runs()[0], workload)) is not None
        and gap <= COMPARABLE_LENGTH
    ]
