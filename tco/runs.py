"""One load level of an inference benchmark, in the same units whichever tool wrote it."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from tco.numbers import percent
from tco.records import Record, refuse, rule
from tco.words import say

Metric = Literal["ttft_ms", "tpot_ms", "e2e_ms"]
Amount = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=0)]
Percentiles = dict[Annotated[float, Field(gt=0, le=100)], Amount]
"""Percentile (50 is the median) to milliseconds."""


class Requests(Record):
    """One entry for each request that succeeded. A latency that the tool did not record is None."""

    output_tokens: list[Count]
    ttft_ms: list[Amount] | None = None
    tpot_ms: list[Amount] | None = None
    """(latency − first token) ÷ (output tokens − 1), and 0 for a reply of one token."""
    e2e_ms: list[Amount] | None = None

    @rule
    def _same_length(self) -> None:
        count = len(self.output_tokens)
        for name in METRICS:
            if (values := getattr(self, name)) is not None and len(values) != count:
                raise refuse(say("Has {0} entries for {1} requests.", len(values), count), name)


class Run(Record):
    """What the file does not state is None."""

    file: str = ""
    place: str = ""
    """Where in the file: `row 12`, `line 3`."""
    tool: str = ""
    date: datetime.date | None = None
    model: str | None = None
    hardware: str | None = None
    """Lower case, without an engine or cluster suffix: `b200`."""
    engine: str | None = None
    engine_version: str | None = None
    precision: str | None = None
    layout: str | None = None
    """Whatever else separates one deployment from another: parallelism, speculation, offloading."""
    accelerator_count: Annotated[int, Field(ge=1)] | None = None
    """All that must be paid for, prefill accelerators included."""
    input_tokens: Amount | None = None
    output_tokens: Amount | None = None
    cached_share: Annotated[float, Field(ge=0, le=1)] | None = None
    """Of the input, what repeats an earlier prompt. A cache that overflows may serve less."""
    concurrency: Count | None = None
    """The configured cap, not a measured average."""
    request_rate_per_s: Amount | None = None
    """The offered rate; None when it was unlimited or is not stated."""
    output_tokens_per_s: Amount | None = None
    """Of the whole deployment, output tokens only."""
    completed: Count | None = None
    failed: Count | None = None
    invalid: str | None = None
    """Why the run cannot be used at all, when it cannot."""
    ttft_ms: Percentiles = Field(default_factory=dict)
    tpot_ms: Percentiles = Field(default_factory=dict)
    e2e_ms: Percentiles = Field(default_factory=dict)
    requests: Requests | None = None
    scores: dict[str, float] | None = None
    """The benchmark's own accuracy scores by name. They are shown, and never taken for a pass rate."""

    def unusable(self, max_failed_share: float = 0.01) -> str | None:
        """Why this run says nothing about capacity, or None when it does."""
        if self.invalid:
            return self.invalid
        if self.output_tokens_per_s is None:
            return say("it states no output token rate")
        if self.output_tokens_per_s == 0 or self.completed == 0:
            return say("it produced no tokens, so its latencies mean nothing")
        if self.failed and self.completed is None:
            return say("{0} requests failed, out of a number that it does not state", self.failed)
        sent = (self.failed or 0) + (self.completed or 0)
        if self.failed and self.failed / sent > max_failed_share:
            allowed = percent(max_failed_share)
            return say("{0} of {1} requests failed, more than the {2} allowed", self.failed, sent, allowed)
        return None


METRICS: dict[Metric, str] = {
    "ttft_ms": say("time to first token"),
    "tpot_ms": say("time per output token"),
    "e2e_ms": say("end-to-end time"),
}
