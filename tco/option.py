"""Works one option out: size the fleet, cost it, ask the gates, and record how."""

from functools import partial

from tco.endpoint import size_endpoint
from tco.expression import Expr, Recorder, added, step, total
from tco.fabric.scorecard import assess_fabric
from tco.fleet import Fleet, Sizing
from tco.gates.judge import judge
from tco.gates.subject import Subject
from tco.kinds import KINDS
from tco.landed.appendix import assess_countries
from tco.money.costing import Costing, cost
from tco.money.hourly import hourly_figures
from tco.money.months import SOURCE, Months
from tco.proof.checklist import assess_proof
from tco.results import CATEGORIES, Option
from tco.situation import Notes, Situation
from tco.timeline import timeline


def work_out(situation: Situation, *, appendices: bool = True) -> Option:
    """The option, not yet ranked. It never looks at another offer.

    The appendices on fabric, proof and other countries change no cost and no gate, so a search skips them.
    """
    kind = KINDS[situation.workload.kind]
    unit = f"{situation.currency}/{kind.result_unit}"
    months, sizing = _sized(situation)
    schedule = timeline(situation)
    at_demand = partial(_at_demand, situation, months)
    notes = Notes()
    costing = None
    if fleet := sizing.fleet:
        schedule = timeline(situation, int(float(fleet.units)))
        costing = at_demand(fleet)
        full_load = cost(situation, fleet, fleet.at_full_load, months, schedule)
        notes.figures |= {
            "cost_per_result": costing.per_result(f"Cost per {kind.result_name}", unit),
            "cash_cost_per_result": costing.cash_per_result(unit),
            "full_load_cost_per_result": full_load.per_result("Cost per result at full load", unit),
            **{
                name: at_demand(other).per_result(label, unit)
                for name, (label, other) in sizing.alternatives.items()
            },
            "present_cost": costing.present_cost,
            "capital_cost": step("Capex", total(costing.capital), situation.currency, SOURCE),
            "units": fleet.units,
            "working_units": fleet.working_units,
        }
        if situation.offer.kind != "api":
            per_result = (notes.figures[name] for name in ("cost_per_result", "full_load_cost_per_result"))
            notes.figures |= hourly_figures(costing, fleet, *per_result)
        if (after_tax := costing.after_tax_cost) is not None:
            notes.figures["after_tax_cost"] = after_tax
            label = "Cost per result after tax"
            notes.figures["after_tax_cost_per_result"] = costing.per_result(label, unit, after_tax)
    notes.take(sizing.notes)
    if costing:
        notes.take(costing.bill.notes)
    subject = Subject(situation, sizing, schedule, notes)
    gates = judge(subject)
    if situation.offer.kind == "api":
        for name in ("units", "working_units", "full_load_cost_per_result"):
            notes.figures.pop(name, None)
    elif appendices:
        assess_fabric(subject)
        assess_proof(subject)
    if appendices:
        assess_countries(subject, costing.bill if costing else None, gates["export"])
    recorder = Recorder()
    present, monthly = (costing.present, costing.monthly) if costing else ({}, {})
    if "bridge" in present and not schedule.bridged:
        # An order that is on time buys nothing elsewhere until its inputs change.
        present = {name: amount for name, amount in present.items() if name != "bridge"}
    rows = _rows(costing, fleet, situation.currency) if costing and fleet else {}
    return Option(
        offer=situation.offer.id,
        vendor=situation.offer.vendor,
        workload=situation.workload.id,
        site=situation.place,
        system=situation.system_name,
        result_name=kind.result_name,
        figures={name: recorder.figure(expr) for name, expr in notes.figures.items()},
        categories={name: recorder.figure(present[name]) for name in CATEGORIES if name in present},
        monthly_costs={name: recorder.position(monthly[name]) for name in CATEGORIES if name in monthly},
        rows={name: recorder.position(row) for name, row in rows.items()},
        missing=tuple(dict.fromkeys(notes.missing)),
        gates=gates,
        warnings=tuple(dict.fromkeys(notes.warnings)),
        not_assessed=tuple(dict.fromkeys(notes.not_assessed)),
        serving=sizing.serving,
        details={type(detail).__name__: detail.dump() for detail in notes.details},
        trace=recorder.trace(),
    )


def cost_per_result(situation: Situation) -> float | None:
    """That figure alone, for a search: no gate is asked and no trace is kept."""
    months, sizing = _sized(situation)
    return float(_at_demand(situation, months, sizing.fleet).per_result("", "")) if sizing.fleet else None


def _sized(situation: Situation) -> tuple[Months, Sizing]:
    schedule = timeline(situation)
    latest = schedule.months_late if schedule.bridged else 0
    if situation.site and situation.site.retrofits:
        latest = situation.case.rfp.months  # The work, and so the delay, depends on a fleet not yet sized.
    months = Months.of(situation, latest)
    size = size_endpoint if situation.offer.kind == "api" else KINDS[situation.workload.kind].size
    return months, size(situation, months, lambda f: float(_at_demand(situation, months, f).present_cost))


def _at_demand(situation: Situation, months: Months, fleet: Fleet) -> Costing:
    return cost(situation, fleet, fleet.at_demand, months, timeline(situation, int(float(fleet.units))))


def _rows(costing: Costing, fleet: Fleet, currency: str) -> dict[str, Expr]:
    months = costing.months
    costs = list(costing.monthly.values()) or [0 * months.number]
    return {
        "cost": step("Cost, by month", added(costs), currency, SOURCE),
        "capital": costing.capital,
        **({} if costing.tax_saved is None else {"tax_saved": costing.tax_saved}),
        "results": costing.results,
        "discount": months.discount,
        "busy_share": step(
            "Busy share, by month", fleet.at_demand.busy_share * months.running, "share", SOURCE
        ),
    }
