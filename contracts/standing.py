"""A contract as it stands: its rows, put together for the arithmetic."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet
from django.utils import timezone

from catalog.rates.lookup import Rates
from catalog.rates.models import RateSheet
from contracts.models import Contract, Entry, Trial, Verdict
from core.memo import kept
from core.models import User
from formats.actuals.tally import Tally
from procurement.legal.export.standing import standings
from procurement.records import access
from tco.contract import acceptance
from tco.contract.acceptance import Assessment, Finding
from tco.contract.periods import BEFORE, months_after
from tco.contract.promise import Promise
from tco.contract.records import HEADS, Cost, Head, Outage, Work
from tco.contract.review import WHOLE_MONTH, Actuals, Review, review
from tco.numbers import money, number, percent
from tco.words import say

_TOTALS = ("output_tokens", "input_tokens", "requests")
_MOST_NAMED = 5


def visible_to(user: User) -> QuerySet[Contract]:
    rows = Contract.objects.filter(rfp__in=access.rfps_of(user).values("pk"))
    return rows.select_related("rfp", "award__proposal")


def work_of(tally: Tally, month: str, *, whole: bool = False) -> Work:
    counts = tally.counts[month]
    hours = None if whole or not month else tally.hours(month)
    return Work.load({name: counts.get(name) for name in _TOTALS} | {"counts": counts, "hours": hours})


def rate_in(month: str, currency: str, into: str) -> float | None:
    """The catalog's, at the end of the month. A stale one is none."""
    day = months_after(datetime.date.fromisoformat(f"{month}-01"), 1) - datetime.timedelta(days=1)
    quote = Rates.on(day).quote(currency, into)
    return float(quote.rate) if quote and not quote.stale_on(day) else None


@kept(30, key=lambda contract: (contract.pk, contract.created_at))
def _awarded(contract: Contract) -> Promise:
    evaluation = contract.evaluation
    return Promise.of(evaluation.case(), evaluation.outcome.skimmed(), contract.lots)


@dataclass
class Gathered:
    actuals: Actuals
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By period."""


@dataclass
class Standing:
    contract: Contract

    @cached_property
    def promise(self) -> Promise:
        promise, start = _awarded(self.contract), self.contract.terms.start
        return replace(promise, start=start) if start else promise

    def period_of(self, month: str) -> str | None:
        """None after the term."""
        names = [each.name for each in self.promise.periods[1:]]
        return BEFORE if month < names[0] else month if month in names else None

    @cached_property
    def history(self) -> dict[tuple[str, str, str], list[Entry]]:
        found = defaultdict(list)
        for entry in self.contract.entries.all():
            found[entry.month, entry.kind, entry.part].append(entry)
        return dict(sorted(found.items()))

    @property
    def entries(self) -> list[Entry]:
        return [rows[-1] for rows in self.history.values() if rows[-1].spec]

    @cached_property
    def gathered(self) -> Gathered:
        costs: dict[str, dict[Head, list[Cost]]] = defaultdict(dict)
        work: dict[str, dict[str, Work]] = defaultdict(dict)
        notes: dict[str, list[str]] = defaultdict(list)
        pushed: dict[str, Tally] = defaultdict(Tally)
        own: dict[str, dict[str, Tally]] = defaultdict(dict)
        for meter in self.contract.meters.all():
            tally = Tally(**meter.tally)
            pushed[meter.workload].take(tally)
            own[meter.workload][meter.name] = tally
        for name, tally in pushed.items():
            for month, counts in tally.counts.items():
                if "output_tokens" in counts:
                    work[month][name] = work_of(tally, month)
                    notes[month] += self._quiet(own[name], month, tally.hours(month))
                if "energy_kwh" in counts:
                    notes[month].append(say("The accelerators drew {0} kWh.", number(counts["energy_kwh"])))
        for entry in sorted(self.entries, key=lambda each: each.kind == "rates"):
            if (period := self.period_of(entry.month)) is None:
                continue
            if sum(bool(each.spec) for each in self.history[entry.month, entry.kind, entry.part]) > 1:
                notes[period].append(say("Replaces an earlier entry."))
            if entry.kind in HEADS:
                self._add_costs(entry, costs[period], notes[period])
            elif entry.kind == "power":
                notes[period].append(say("The accelerators drew {0} kWh.", number(entry.spec[0]["kwh"])))
            elif period != BEFORE:
                before = work[period].get(entry.part)
                if before and entry.kind == "work":
                    notes[period].append(say("Counted in place of the pushed scrapes."))
                under = before.dump() if before and entry.kind == "rates" else {}
                work[period][entry.part] = Work.load(under | entry.spec[0])
        outages = [Outage.load(each.spec) for each in self.contract.incidents.all()]
        measures = Assessment.load(self.verdict.assessment).measures if self.verdict and self.accepted else ()
        speeds = {
            m.key.partition(":")[2]: m.measured for m in measures if m.key.startswith("speed") and m.measured
        }
        return Gathered(Actuals(dict(costs), dict(work), outages, speeds), dict(notes))

    def _quiet(self, servers: dict[str, Tally], month: str, hours: float) -> list[str]:
        """The others hide a server's gap. It may have been switched off, so the month still counts."""
        days = next((each.days for each in self.promise.periods if each.name == month), 0)
        return [
            say("The counts for {0} cover {1} of the month.", name, percent(own / days / 24, 2))
            for name, tally in sorted(servers.items())
            if 0 < (own := tally.hours(month)) < hours - (1 - WHOLE_MONTH) * days * 24 and days
        ][:_MOST_NAMED]

    def _add_costs(self, entry: Entry, costs: dict[Head, list[Cost]], notes: list[str]) -> None:
        currency, head = self.promise.case.rfp.currency, cast(Head, entry.kind)
        for cost in map(Cost.load, entry.spec):
            amount = money(float(cost.amount), cost.currency, places=2)
            rate = cost.rate or rate_in(entry.month, cost.currency, currency)
            if cost.currency != currency and rate:
                notes.append(say("{0} at a rate of {1}.", amount, number(rate, 6)))
            if entry.part:
                notes.append(say("Corrected by {0} on the bill of {1}.", amount, entry.part))
            if head in costs or not entry.part:  # A correction alone is no bill.
                costs.setdefault(head, []).append(cost.model_copy(update={"rate": rate}))

    @cached_property
    def review(self) -> Review:
        return _reviewed(self)

    @cached_property
    def verdict(self) -> Verdict | None:
        return self.contract.verdicts.last()

    @property
    def accepted(self) -> datetime.date | None:
        if self.verdict:
            return None if self.verdict.outcome == "rejected" else timezone.localdate(self.verdict.created_at)
        return self.contract.terms.accepted

    @cached_property
    def trials(self) -> list[Trial]:
        """Since the last verdict: after a rejection, everything is tested again."""
        return list(self.contract.trials.filter(pk__gt=self.verdict.last_trial if self.verdict else 0))

    @cached_property
    def assessment(self) -> Assessment:
        if self.verdict and self.accepted:
            return Assessment.load(self.verdict.assessment)
        findings = {key: Finding.load(one) for trial in self.trials for key, one in trial.findings.items()}
        return acceptance.assess(self.promise, findings, self.contract.terms.tolerance)

    @cached_property
    def legal_hold(self) -> str:
        """Why legal's clearance does not stand today. The award has already drawn on any licence."""
        contract = self.contract
        offer = contract.rfp.offers.filter(key=contract.offer).first()
        found = (
            {each.place: each for each in standings([contract.rfp], offer, withdrawn=True)} if offer else {}
        )
        for place in dict.fromkeys(lot.site or "" for lot in contract.lots):
            one = found.get(place)
            if one is None or one.ruling is None or one.ruling.decision == "blocked":
                return say(
                    "{0} {1}",
                    say("Legal has no clearance in force for this shipment."),
                    one.reopened if one else "",
                )
            if one.needs_licence and not one.valid_licences:
                return say("No export licence is valid for this shipment.")
            for name, state, why in one.screened:
                if state in ("conditional", "fail"):
                    return say("{0}: {1}", name, why)
        return ""


def _state(standing: Standing) -> Any:
    contract = standing.contract
    return (
        contract.pk,
        contract.created_at,
        contract.changes,
        RateSheet.objects.values_list("pk").order_by("pk").last(),
        RateSheet.objects.count(),
    )


@kept(500, key=_state)
def _reviewed(standing: Standing) -> Review:
    gathered = standing.gathered
    found = review(standing.promise, standing.contract.terms, gathered.actuals)
    months = tuple(
        row.model_copy(
            update={"notes": tuple(dict.fromkeys((*row.notes, *gathered.notes.get(row.month, ()))))}
        )
        for row in found.months
    )
    return found.model_copy(update={"months": months})
