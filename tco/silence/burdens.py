"""What an option states on each topic that it could stay silent on. None of this looks at a rival.

A burden is None where the topic applies and the option is silent. It is 0 where the topic does not apply
or costs nothing, and otherwise the stated value, put so that more costs more.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tco.case import Offer, TrainingEvidence
from tco.case.contracts import Contract
from tco.costing import Costing
from tco.facility.footprint import installation_of
from tco.figures import FigureName
from tco.landed.costs import taxing_country
from tco.landed.terms import BUYER_PAYS, basis, shipping
from tco.names import CostCategory, Omission
from tco.situation import Situation
from tco.sized import SizedOption
from tco.timeline import Wait
from tco.training.hours import success_rate


@dataclass(frozen=True)
class Costed:
    sized: SizedOption
    costing: Costing

    @property
    def situation(self) -> Situation:
        return self.sized.situation

    @property
    def offer(self) -> Offer:
        return self.sized.situation.offer

    def unassessed(self, name: Omission) -> bool:
        return name in self.sized.notes.not_assessed

    def figure(self, name: FigureName, otherwise: float) -> float:
        found = self.sized.notes.figures.get(name)
        return otherwise if found is None else float(found)

    def present(self, *categories: CostCategory) -> float:
        return sum(float(self.costing.present[name]) for name in categories if name in self.costing.present)


Burden = Callable[[Costed], float | None]


def rejected_replies(option: Costed) -> float | None:
    return None if option.unassessed(Omission.PASS_RATE) else 1 - option.figure("quality_pass_rate", 1)


def late_tokens(option: Costed) -> float | None:
    return None if option.unassessed(Omission.LOAD_TEST) else 1 - option.figure("attainment", 1)


def cache_writes(option: Costed) -> float | None:
    """What a write costs above plain input, as a share of that."""
    endpoint = option.offer.endpoint
    if endpoint is None or not option.figure("cached_share", 0):
        return 0
    if getattr(option.situation.workload, "cache_write_share", None) == 0:
        return 0
    if endpoint.cache_write_price is None:
        return None
    return endpoint.cache_write_price / endpoint.input_price - 1 if endpoint.input_price else 0


def long_prompts(option: Costed) -> float | None:
    if option.offer.endpoint is None:
        return 0
    return option.figure("long_prompt_share", 0) if option.offer.endpoint.context_tiers else None


def minimum_spend(option: Costed) -> float | None:
    if option.offer.endpoint is None:
        return 0
    return None if option.offer.endpoint.minimum_spend is None else option.figure("unused_minimum", 0)


def cloud_taxes(option: Costed) -> float | None:
    if option.offer.kind == "purchase":
        return 0
    return None if option.unassessed(Omission.CLOUD_TAXES) else option.present(CostCategory.TAX)


def local_taxes(option: Costed) -> float | None:
    if option.unassessed(Omission.LOCAL_TAXES):
        return None
    # With no VAT, a rival's tax is import duty, which says nothing of a local invoice.
    return 0 if shipping(option.offer).vat_rate == 0 else option.present(CostCategory.TAX)


def import_costs(option: Costed) -> float | None:
    if option.offer.kind != "purchase":
        return 0
    if option.unassessed(Omission.IMPORT_COSTS):
        return None
    return option.present(CostCategory.TAX, CostCategory.LOGISTICS)


def freight(option: Costed) -> float | None:
    charged = any(line.category == "logistics" and line.is_charge for line in option.offer.lines)
    local = basis(option.offer, taxing_country(option.situation)) == "domestic"
    if option.unassessed(Omission.FREIGHT) and not charged:
        # A local supplier's price is a delivered one, unless its quote has an Incoterm that says otherwise.
        return 0 if local else None
    return option.present(CostCategory.LOGISTICS)


def shipping_charge(name: str) -> Burden:
    def burden(option: Costed) -> float | None:
        if option.offer.kind != "purchase" or name not in BUYER_PAYS.get(option.offer.incoterm or "", ()):
            return 0
        terms = shipping(option.offer)
        stated = getattr(terms, name)
        if stated is None or name == "insurance":
            return None if stated is None else float(stated)
        situation = option.situation
        rate = situation.case.rfp.fx.get(terms.currency or "")
        units = float(option.costing.bill.orders.first.units) if terms.per == "unit" else 1
        return float(stated) * units * (rate.rate if rate else 1)

    return burden


def lost_tax_credits(option: Costed) -> float | None:
    if shipping(option.offer).no_credits:
        return option.present(CostCategory.TAX)
    return None if option.figure("landed_credits", 0) else 0


def spares(option: Costed) -> float | None:
    if option.offer.pays_as_it_goes:
        return 0
    fleet = option.costing.bill.fleet
    return None if option.unassessed(Omission.SPARES) else float(fleet.units) - float(fleet.working_units)


def downtime(option: Costed) -> float | None:
    if option.offer.kind == "api":
        return 0
    if option.sized.notes.figures.get("share_in_repair") is None:
        return None
    return option.figure("share_in_repair", 0) if option.present(CostCategory.DOWNTIME) else 0


def worse_than_assumed(name: str) -> Burden:
    """The workload's assumption fills a blank, and must not flatter beside a rival that admits to worse."""

    def burden(option: Costed) -> float | None:
        uptime = option.situation.workload.uptime
        assumed = getattr(uptime and uptime.unless_stated, name, None)
        sizes_spares = option.offer.spare_units is None and not option.offer.pays_as_it_goes
        costs = option.present(CostCategory.DOWNTIME) or (sizes_spares and uptime and uptime.target)
        if assumed is None or option.offer.kind == "api" or not costs:
            return 0
        stated: float | None = getattr(option.offer.reliability, name, None)
        return stated if stated is None or stated > assumed else 0

    return burden


def training_failures(option: Costed) -> float | None:
    evidence = option.situation.evidence
    if not isinstance(evidence, TrainingEvidence):
        return 0
    return None if evidence.accelerator_mtbf_hours is None else 1 / evidence.accelerator_mtbf_hours


def speed_lost_at_scale(option: Costed) -> float | None:
    if option.unassessed(Omission.SPEED_AT_SCALE):
        return None
    return max(1 - option.figure("scaling_efficiency", 1), 0)


def failed_attempts(option: Costed) -> float | None:
    situation = option.situation
    if situation.workload.kind != "training":
        return 0
    if option.unassessed(Omission.CONVERGENCE):
        return None
    return float(situation.of_workload("success_rate")) - float(success_rate(situation))


def refreshes(option: Costed) -> float | None:
    if option.offer.kind != "purchase":
        return 0
    life_months = (option.offer.contract or Contract()).useful_life_months
    return None if life_months is None else max(option.situation.case.rfp.months - life_months, 0)


def exit_fee(option: Costed) -> float | None:
    if option.offer.kind == "purchase":
        return 0
    situation = option.situation
    fee = situation.of_contract.maybe("exit_fee")
    return None if fee is None else float(situation.converted(fee, situation.of_contract.currency))


def repricing(option: Costed) -> float | None:
    return (option.offer.contract or Contract()).repricing_cap if option.offer.kind == "purchase" else 0


def expiring_lines(offer: Offer) -> list[int]:
    """One-off prices for something that runs out: support, a licence, or rent paid in advance."""
    categories = {"support", "software"} | ({"hardware"} if offer.kind == "cloud" else set())
    return [
        index
        for index, line in enumerate(offer.lines)
        if line.every == "once" and line.category in categories and line.amount > 0
    ]


def renewals(option: Costed) -> float | None:
    terms = [option.offer.lines[index].terms for index in expiring_lines(option.offer)]
    if not all(each and each.term_months for each in terms):
        return None
    horizon = option.situation.case.rfp.months
    return max([0, *(horizon - each.term_months for each in terms if each and each.term_months)])


def months_of_rent(option: Costed) -> float | None:
    """One sum with no term would otherwise rent the units for any horizon."""
    rents = [line for line in option.offer.lines if line.category == "hardware" and line.amount > 0]
    if option.offer.kind == "purchase":
        return 0
    if rents and all(line.every == "once" and not (line.terms and line.terms.term_months) for line in rents):
        return None
    return option.situation.case.rfp.months


def gear_power(option: Costed) -> float | None:
    if option.offer.kind != "purchase":
        return 0
    installation = installation_of(option.situation)
    if not installation.gear:
        return 0 if installation.no_gear else None
    costs = option.present(CostCategory.ENERGY, CostCategory.FACILITY)
    return sum(each.kw * each.quantity for each in installation.gear) if costs else 0


def porting(option: Costed) -> float | None:
    if option.offer.kind == "api" or option.situation.workload.software is None:
        return 0
    quoted = any(line.category == "migration" and line.is_charge for line in option.offer.lines)
    if option.unassessed(Omission.PORTING) and not quoted:
        return None
    months = option.costing.months
    upkeep = option.figure("upkeep_per_year", 0) / 12 * float(months.present(months.running))
    return option.present(CostCategory.MIGRATION) + upkeep


def lateness(option: Costed) -> float | None:
    if option.sized.timeline.ready is None:
        return 0 if option.offer.pays_as_it_goes else None
    return option.sized.timeline.months_late if option.sized.timeline.bridged else 0


def wait(name: Wait) -> Burden:
    """A wait costs an option only while that option is late."""

    def burden(option: Costed) -> float | None:
        timeline, situation = option.sized.timeline, option.situation
        stage = next(stage for stage in timeline.stages if stage.wait == name)
        if name == "customs" and basis(option.offer, taxing_country(situation)) != "imported":
            return 0  # The vendor's date is then that of arrival at the site.
        if stage.unassessed:
            return None
        return stage.delay_days if timeline.bridged else 0

    return burden
