"""What the memory gate needs to know of the sweep that an option was sized from."""

from tco.inference.volume import Plan
from tco.records import Record
from tco.words import Said


class Deployment(Record):
    accelerators: int
    layout: Said | None
    precision: str | None
    requests_at_peak: float | None
    """In progress on one replica, on average. None when the runs do not show how long a request stays."""


def deployment_of(plan: Plan) -> Deployment:
    run, seconds = plan.point.sweep.sample, _seconds_per_token(plan)
    per_replica = float(plan.figures["peak_generated_tokens_per_s"]) / float(plan.figures["replicas"])
    return Deployment(
        accelerators=int(float(plan.replica.accelerators)),
        layout=run.layout,
        precision=run.precision,
        requests_at_peak=None if seconds is None else per_replica * seconds,
    )


def _seconds_per_token(plan: Plan) -> float | None:
    """That a request stays for each token of its reply. Times the rate, it gives requests (Little)."""
    point = plan.point
    low, high = point.passing, point.failing or point.passing
    if point.sweep.load_kind == "concurrency" and low.load and high.load:
        return (low.load + point.weight * (high.load - low.load)) / float(plan.replica.rate_tokens_per_s)
    stated = high.runs[0].tpot_ms
    tpot_ms = stated[min(stated)] if stated else point.latency_ms().get("tpot_ms")
    return None if tpot_ms is None else tpot_ms / 1000
