"""What a search or a branch settled, and so which changes a figure in the workbook does not survive."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from tco.case import Case, InferenceEvidence
from tco.facility.works import retrofits_for
from tco.figures import FigureName
from tco.records import Role
from tco.results import Option
from tco.serving import Sweep
from tco.situation import Situation
from tco.trace import Node
from tco.words import say

RESULTS: tuple[FigureName, ...] = (
    "cost_per_result",
    "cash_cost_per_result",
    "full_load_cost_per_result",
    "after_tax_cost_per_result",
    "present_cost",
    "units",
)
_SIZES_TRIED = 24


@dataclass(frozen=True)
class Limit:
    """The figure stops holding when any of these nodes leaves its value."""

    reason: str
    nodes: list[int]
    keeps_figure: bool = False
    """The figure is still right for the setup that was chosen, though another may now be chosen."""
    between: tuple[int, int] | None = None
    """The values that its steps may take. Without it, only their own."""


def costed(option: Option) -> Iterator[Node]:
    """The inputs that its results rest on."""
    return (option.trace.nodes[index] for index in _inputs(option, RESULTS))


def is_frozen(node: Node, costed_keys: set[str]) -> bool:
    """An input that no formula turns into money acts through a gate, a date or a search."""
    return node.key not in costed_keys or "structure" in node.roles


def limits(case: Case, option: Option) -> list[Limit]:
    return [
        limit for limit in (_fleet_limits(option) if option.sharing else _limits(case, option)) if limit.nodes
    ]


def _fleet_limits(option: Option) -> Iterator[Limit]:
    """Its size came from a search over the work, and its sweeps from the workloads' own options."""
    nodes = option.trace.nodes
    sized_by = option.trace.inputs(option.rows["busy_share"]) + option.trace.inputs(
        option.figures["units"].node
    )
    searched = [at for at in sized_by if nodes[at].belongs_to != "rfp"]
    yield Limit(say("The fleet was sized for other inputs."), sorted(set(searched)))
    yield Limit(say("Other benchmark runs may now be chosen."), _inputs(option, RESULTS), keeps_figure=True)


def _limits(case: Case, option: Option) -> Iterator[Limit]:
    trace = option.trace
    offer = case.offer(option.offer)
    workload = case.workload(option.workload)
    everything = _inputs(option, RESULTS)

    def having(role: Role) -> list[int]:
        return [index for index in everything if role in trace.nodes[index].roles]

    if workload.kind == "training":
        searched = _inputs(option, ["hours_per_completed_run", "working_accelerators", "training_memory_gb"])
        yield Limit(say("The training fleet was sized for other inputs."), searched + having("demand"))
    if workload.bridge_price is not None and (porting := option.figures.get("porting_weeks")):
        yield Limit(say("The ready date was worked out for another porting time."), [porting.node])
    site = next((site for site in case.sites if site.id == option.site), None)
    if site and site.retrofits and offer.region is None:
        sizes = _same_site_work(Situation(case, offer, workload, site), int(option.figures["units"].value))
        fleet = [option.figures["units"].node, *having("site_work")]
        yield Limit(say("The site work was chosen for another fleet."), fleet, between=sizes)
    if offer.proof and offer.proof.soak:
        yield Limit(say("The soak test was read against other power figures."), having("unit_power"))
    if offer.endpoint and offer.endpoint.context_tiers:
        lengths = [index for index in having("picks_runs") if trace.nodes[index].unit == "tokens"]
        yield Limit(say("The share of long prompts was worked out for other lengths."), lengths)
    if option.serving:
        evidence = offer.evidence.get(option.workload)
        by_path = isinstance(evidence, InferenceEvidence) and bool(evidence.quality_checks)
        per_unit = Situation(case, offer, workload, None).system.accelerators
        nodes = having("picks_runs") if _always_cheapest(option, per_unit, by_path) else everything
        yield Limit(say("Other benchmark runs may now be chosen."), nodes, keeps_figure=True)


def _same_site_work(situation: Situation, units: int) -> tuple[int, int]:
    """The nearby sizes of fleet that need the same retrofits."""
    needed = retrofits_for(situation, units)

    def reach(sizes: range) -> int:
        return [units, *takewhile(lambda size: retrofits_for(situation, size) == needed, sizes)][-1]

    return reach(range(units - 1, 0, -1)[:_SIZES_TRIED]), reach(range(units + 1, units + _SIZES_TRIED))


def _inputs(option: Option, figures: Iterable[FigureName]) -> list[int]:
    nodes = (option.figures[name].node for name in figures if name in option.figures)
    return sorted({index for node in nodes for index in option.trace.inputs(node)})


def _always_cheapest(option: Option, per_unit: int | None, pass_rates_differ: bool) -> bool:
    """Whether the chosen sweep needs no more units, and keeps them no busier, at any demand and price."""
    sweeps = [each for each in (option.serving.sweeps if option.serving else ()) if each.rate_tokens_per_s]
    if not (others := [each for each in sweeps if not each.chosen]):
        return True
    chosen = next((each for each in sweeps if each.chosen), None)
    if chosen is None or per_unit is None or (chosen.accelerator_count or 1) > per_unit:
        return False
    # The other sweeps' accepted share is not stored, so they are granted all of their tokens.
    kept = (option.value("attainment") or 0) * (
        option.value("quality_pass_rate") or 0 if pass_rates_differ else 1
    )

    def of_one(sweep: Sweep) -> float:
        return (sweep.rate_tokens_per_s or 0) / (sweep.accelerator_count or 1)

    in_use = 1 - per_unit % (chosen.accelerator_count or 1) / per_unit
    return all(of_one(chosen) * kept * in_use >= of_one(other) for other in others)
