"""What an evaluation answers. Stored as JSON, so that it can be explained after the method changes."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypeVar

from tco.records import Record
from tco.runs import Metric
from tco.trace import Figure, Trace

State = Literal["pass", "conditional", "unknown", "fail"]
STATES: tuple[State, ...] = ("pass", "conditional", "unknown", "fail")
"""Best first."""
Owner = Literal["procurement", "vendor", "engineering", "facilities", "security", "finance", "legal"]

GATES = {
    "service_level": "Service level",
    "capacity": "Capacity",
    "memory": "Memory",
    "availability": "Availability",
    "delivery": "Delivery",
    "validity": "Validity",
    "facility": "Facility",
    "software": "Software",
    "security": "Security",
    "export": "Export",
}

CATEGORIES = {
    "hardware": "Hardware or cloud rate",
    "financing": "Financing",
    "network": "Network",
    "storage": "Storage",
    "energy": "Power and cooling",
    "facility": "Facility",
    "software": "Licences",
    "support": "Support",
    "engineering": "Engineering",
    "migration": "Migration",
    "logistics": "Freight and customs",
    "tax": "Duties and taxes",
    "repair": "Repair of rejected replies",
    "downtime": "Downtime",
    "commitment": "Commitment past the horizon",
    "bridge": "Bought elsewhere",
    "lateness_floor": "Floor for lateness",
    "other": "Other",
    "residual": "Resale value",
}

NO_PASS_RATE, NO_LOAD_TEST, NO_CONVERGENCE = "quality pass rate", "tokens in time", "success rate"
"""Entries of `Option.not_assessed`."""

METRICS: dict[Metric, str] = {
    "ttft_ms": "time to first token",
    "tpot_ms": "time per output token",
    "e2e_ms": "end-to-end time",
}


class Check(Record):
    """One finding of a gate."""

    state: State
    reason: str
    fix: str = ""
    """What would change the answer."""
    owner: Owner | None = None
    """Who can supply the fix."""
    name: str = ""


class Gate(Record):
    state: State
    reason: str
    fix: str = ""
    checks: tuple[Check, ...] = ()
    outcome: str | None = None
    """The export gate's alone."""

    @classmethod
    def of(cls, checks: Iterable[Check], outcome: str | None = None) -> Self:
        """The worst finding decides, and a gate that has checked nothing is unknown."""
        found = tuple(checks) or (Check(state="unknown", reason="Not assessed."),)
        state = max((check.state for check in found), key=STATES.index)
        deciding = [check for check in found if check.state == state]
        reason = " ".join(dict.fromkeys(check.reason for check in deciding))
        fix = " ".join(dict.fromkeys(check.fix for check in deciding if check.fix))
        return cls(state=state, reason=reason, fix=fix, checks=found, outcome=outcome)


class Answer(Record):
    """One way to supply what an offer lacks."""

    id: str
    label: str
    changes: dict[str, Any]
    """To the offer's fields, merged into them record by record."""


class Ask(Record):
    """Something that an option must state before it is ranked."""

    topic: str
    reason: str
    fix: str
    owner: Owner
    outlook: str = ""
    leads_at: float | None = None
    """The least share, or the most present cost, at which the option would lead."""
    unit: str = ""
    answers: tuple[Answer, ...] = ()


class Doubt(Record):
    """Something that no simulated draw covers, and the cost per result if it proved true."""

    topic: Literal["opening_burst", "price", "unchecked_price", "credit"]
    cost_per_result: float


class Point(Record):
    """One load step of a sweep. Repeats of a load give their median."""

    offered_load: float | None
    """Concurrency or requests a second, as the sweep's `load_kind` says."""
    output_tokens_per_s: float | None
    latency_ms: dict[Metric, float]
    """The limited latencies, at the service level's percentile or the one that stood in for it."""
    passes: bool
    unusable: str | None = None
    place: str = ""


class Sweep(Record):
    label: str
    accelerator_count: int | None
    load_kind: Literal["concurrency", "rate", "unstated"]
    points: tuple[Point, ...]
    rate_tokens_per_s: float | None = None
    """R, of one replica. None when no run passes."""
    latency_at_rate_ms: dict[Metric, float] = {}
    interpolated: bool = False
    binding: Metric | None = None
    present_cost: float | None = None
    chosen: bool = False


class Serving(Record):
    """The sweeps that an inference option was sized from."""

    percentile: float
    limits_ms: dict[Metric, float]
    sweeps: tuple[Sweep, ...]


D = TypeVar("D", bound=Record)


class Detailed(Record):
    details: dict[str, dict[str, Any]] = {}
    """Further findings, by the name of their record type."""

    def detail(self, kind: type[D]) -> D | None:
        stored = self.details.get(kind.__name__)
        return None if stored is None else kind.load(stored)

    def with_detail(self, detail: Record) -> Self:
        return self.model_copy(update={"details": self.details | {type(detail).__name__: detail.dump()}})


class Option(Detailed):
    """One offer, at one site or region, serving one workload."""

    offer: str
    vendor: str
    workload: str
    site: str | None
    """The site's id or the region's name; None for a purchase in an RFP that has no site yet."""
    system: str
    result_name: str
    """`accepted million tokens` or `completed run`."""
    figures: dict[str, Figure] = {}
    """An option that could be priced has `units`, `present_cost`, `cost_per_result`, `cash_cost_per_result`
    and `full_load_cost_per_result`, and the steps of its kind of workload, in reading order."""
    categories: dict[str, Figure] = {}
    """Present cost, in the order of `CATEGORIES`. They add up to `present_cost`."""
    monthly_costs: dict[str, int] = {}
    """By category, the trace's node that holds the row of undiscounted costs."""
    rows: dict[str, int] = {}
    """Other rows of the trace: `cost`, `capital`, `results`, `discount`, `busy_share`, maybe `tax_saved`."""
    missing: tuple[str, ...] = ()
    """Costs that are neither priced, included nor waived. Figures are then "at least"."""
    stated: dict[str, float] = {}
    """By topic of `tco.silence`, what the offer states that costs it."""
    silent: tuple[str, ...] = ()
    """The topics that apply to it, and that it says nothing on."""
    unsaid: tuple[str, ...] = ()
    """Those of them on which a complete rival states a cost. Figures are then "at least" too."""
    asks: tuple[Ask, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    gates: dict[str, Gate]
    rank: int | None = None
    warnings: tuple[str, ...] = ()
    not_assessed: tuple[str, ...] = ()
    """Optional inputs that were absent, and so added no cost and no delay."""
    serving: Serving | None = None
    trace: Trace = Trace()

    @property
    def complete(self) -> bool:
        return not (self.missing or self.unsaid)

    @property
    def provisional(self) -> bool:
        return self.rank is not None and any(gate.state != "pass" for gate in self.gates.values())

    def gates_in(self, state: State) -> list[str]:
        return [name for name, gate in self.gates.items() if gate.state == state]

    def value(self, figure: str) -> float | None:
        return self.figures[figure].value if figure in self.figures else None

    def summary(self) -> dict[str, Any]:
        """The keys that outside scripts rely on."""
        units = self.value("units")
        return {
            "offer": self.offer,
            "workload": self.workload,
            "site": self.site,
            "units": None if units is None else int(units),
            "present_cost": self.value("present_cost"),
            "cost_per_result": self.value("cost_per_result"),
            "cash_cost_per_result": self.value("cash_cost_per_result"),
            "full_load_cost_per_result": self.value("full_load_cost_per_result"),
            "present_cost_by_category": {name: figure.value for name, figure in self.categories.items()},
            "complete": self.complete,
            "missing": [*self.missing, *self.unsaid],
            "asks": [ask.model_dump(mode="json") for ask in self.asks],
            "rank": self.rank,
            "provisional": self.provisional,
            "gates": {
                name: gate.model_dump(include={"state", "reason", "fix", "outcome"}, exclude_none=True)
                for name, gate in self.gates.items()
            },
            "warnings": list(self.warnings),
            "not_assessed": list(self.not_assessed),
            "details": self.details,
            "steps": {name: figure.value for name, figure in self.figures.items()},
        }


class Result(Detailed):
    method: int
    """The version of the arithmetic that gave these figures."""
    case_sha256: str
    currency: str
    options: tuple[Option, ...]
    """By workload, then offer, then site, each in the case's order."""
    headlines: dict[str, str]
    """By workload: who leads, by how much, and what is still open, in one sentence."""

    def of_workload(self, workload: str) -> list[Option]:
        return [option for option in self.options if option.workload == workload]

    def ranking(self, workload: str) -> list[Option]:
        """A workload's options, best first, with the unranked ones last."""
        return sorted(self.of_workload(workload), key=lambda option: (option.rank is None, option.rank))
