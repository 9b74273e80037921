"""From files to what they say of each month, or of the delivery."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from contracts.standing import Standing, rate_in, work_of
from formats.actuals.bills import Billing, Charge, Sum
from formats.actuals.metrics import Metrics
from formats.actuals.tally import Tally
from formats.actuals.usage import Usage
from formats.base import Reading, abridged
from formats.inference.benchmark import InferenceBenchmark
from formats.measurements.collectives import CollectiveReading
from formats.measurements.soak import TelemetryReading
from formats.measurements.training import TrainingReading
from formats.quotes.records import Quote
from formats.reading import joined as joined_readings
from formats.reading import read_file
from tco.contract import acceptance
from tco.contract.acceptance import Finding
from tco.contract.records import BilledLine, Cost, Sending, Testing, Work
from tco.contract.served import models_by_workload
from tco.names import CostCategory
from tco.numbers import money
from tco.problems import BadInput
from tco.words import joined, say

Upload = tuple[str, bytes]
MOST_LINES = 500
"""Of a month's bill, the largest. They are kept for checking rates, and the sum is of all."""


@dataclass
class Months:
    entries: dict[tuple[str, str, str], list[dict[str, Any]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """By month, kind and part."""
    warnings: list[str] = field(default_factory=list)

    def add_work(self, month: str, workload: str, work: Work) -> None:
        """A rate alone, such as a pass rate, is laid over the month's counts and does not replace them."""
        counted = (work.output_tokens, work.accepted_tokens, work.completed) != (None,) * 3
        if self.entries[key := (month, "work" if counted else "rates", workload)]:
            raise BadInput("", say("{0} is listed twice. Keep one row.", month))
        self.entries[key].append(work.dump())


def citation(uploads: Sequence[Upload]) -> str:
    named = (f"{name} (SHA-256 {hashlib.sha256(content).hexdigest()[:16]})" for name, content in uploads)
    return str(abridged(list(named)))


def readings(uploads: Sequence[Upload]) -> list[Reading]:
    """One for each kind, and for each invoice."""
    if not uploads:
        raise BadInput("files", say("Choose at least one file."))
    kinds: dict[str, dict[str, Reading]] = defaultdict(dict)
    seen: set[bytes] = set()
    for at, (name, content) in enumerate(dict.fromkeys(uploads)):
        one = read_file(name, content)
        if isinstance(one, TrainingReading) and content in seen:  # A copy of a log is no second run.
            continue
        seen.add(content)
        same = kinds[hashlib.sha256(content).hexdigest() if isinstance(one, Quote) else one.kind]
        same[f"{name} ({at})" if name in same else name] = one
    return [
        next(iter(parts.values()))
        if len(parts) == 1 or isinstance(next(iter(parts.values())), Quote)
        else joined_readings(say("The upload"), parts)
        for parts in kinds.values()
    ]


def workload_of(standing: Standing, named: str | None, *kinds: str) -> str:
    promise = standing.promise
    names = [name for name in promise.present_costs if not kinds or promise.case.workload(name).kind in kinds]
    if not names:
        raise BadInput("workload", say("This contract has no workload of that kind."))
    if named in names or (not named and len(names) == 1):
        return named or names[0]
    raise BadInput("workload", say("Must be one of: {0}.", joined(names)))


def models_of(
    standing: Standing, named: str | None, kind: str, models: Collection[str | None]
) -> dict[str, set[str]]:
    """By workload, those of a file's models that count for it."""
    if not (own := {model for model in models if model is not None}):
        return {}
    case = standing.promise.case
    names = [name for name in standing.promise.present_costs if case.workload(name).kind == kind]
    if named or not names:
        names = [workload_of(standing, named, kind)]
    return models_by_workload(case, standing.contract.terms, names, own)


def left_out(models: Iterable[str | None], counted: dict[str, set[str]]) -> list[str]:
    others = sorted({model for model in models if model}.difference(*counted.values()))
    return [say("Other models are left out: {0}.", abridged(others))] if others else []


def cost_of(
    standing: Standing, month: str, amount: Decimal, currency: str | None, rate: float | None, **more: Any
) -> dict[str, Any]:
    own = standing.promise.case.rfp.currency
    rate = 1 if (currency or own) == own else rate or rate_in(month, currency or own, own)
    return Cost.load({"amount": f"{amount:.6f}", "currency": currency or own, "rate": rate, **more}).dump()


def _month(stated: Sending) -> str:
    if stated.month is None:
        raise BadInput("month", say("The files do not say which month they are for. Give the month."))
    return stated.month


def months_in(
    standing: Standing, uploads: Sequence[Upload], stated: Sending, *, work_only: bool = False
) -> Months:
    found = Months()
    for one in readings(uploads):
        found.warnings += one.warnings
        if isinstance(one, Billing) and not work_only:
            _bill(standing, one, stated, found)
        elif isinstance(one, Quote) and not work_only:
            _invoice(standing, one, stated, found)
        elif isinstance(one, Metrics | Usage):
            _counts(standing, one, stated, found)
        elif isinstance(one, TrainingReading):
            _runs(standing, one, stated, found)
        else:
            raise BadInput("files", say("Reads as {0}, which is not taken here.", one.format))
    if not found.entries:
        raise BadInput(
            "files", joined((say("The files hold nothing for this contract."), *found.warnings), " ")
        )
    return found


def _runs(standing: Standing, reading: TrainingReading, stated: Sending, found: Months) -> None:
    if all(run.status is None for run in reading.runs):
        raise BadInput("files", say("The runs do not say whether they succeeded."))
    runs = [(run.setup.benchmark or "", run.status == "success") for run in reading.runs]
    counted = models_of(standing, stated.workload, "training", dict(runs))
    for name, models in counted.items():
        found.add_work(_month(stated), name, Work(completed=sum(done for x, done in runs if x in models)))
    found.warnings += left_out(dict(runs), counted)


def _counts(standing: Standing, reading: Metrics | Usage, stated: Sending, found: Months) -> None:
    for (month, name), work in reading.months.items() if isinstance(reading, Usage) else ():
        kinds = (
            ("training", "batch")
            if work.completed is not None
            else ("inference",)
            if work.output_tokens or work.accepted_tokens
            else ()
        )
        found.add_work(month, workload_of(standing, name or stated.workload, *kinds), work)
    for month, counts in reading.tally.counts.items():
        if "energy_kwh" in counts:
            found.entries[month or _month(stated), "power", ""].append({"kwh": counts["energy_kwh"]})
    counted, restarts = models_of(standing, stated.workload, "inference", reading.by_model), 0
    for name, models in counted.items():
        tally = Tally.of(reading.by_model[model] for model in sorted(models))
        restarts += tally.restarts
        if isinstance(reading, Usage):  # An export has no row for a day on which a model was idle.
            tally.spans = reading.tally.spans
        for month in (month for month, counts in tally.counts.items() if "output_tokens" in counts):
            found.add_work(month or _month(stated), name, work_of(tally, month, whole=stated.whole))
    found.warnings += left_out(reading.by_model, counted)
    if restarts := restarts if counted else reading.tally.restarts:
        found.warnings.append(
            say("Restarts: {0}. Work between a scrape and a restart is not counted.", restarts)
        )


def _with_tax(standing: Standing) -> bool:
    """Only where the promise holds it. Otherwise it is taken to be recovered, as the award took it."""
    promise = standing.promise
    taxed = any(order.option.categories.get(CostCategory.TAX) for order in promise.orders)
    return taxed and promise.head(CostCategory.TAX) == "vendor"


def _invoice(standing: Standing, invoice: Quote, stated: Sending, found: Months) -> None:
    if invoice.total is None or invoice.currency is None or invoice.reconciled is False:
        raise BadInput(
            "files", say("The invoice's total or currency cannot be read with certainty. Type the month.")
        )
    total = invoice.total + (sum(tax.amount or 0 for tax in invoice.taxes) if _with_tax(standing) else 0)
    lines = [
        BilledLine(item=line.description, unit="", quantity=line.quantity, cost=line.amount)
        for line in invoice.items
        if line.quantity and line.amount and line.state == "priced"
    ]
    month = _month(stated)
    found.entries[month, stated.head, ""].append(
        cost_of(standing, month, total, invoice.currency, stated.rate, lines=lines)
    )


def _own(standing: Standing, bill: Billing) -> Iterator[tuple[Charge, Sum]]:
    terms = standing.contract.terms
    accounts, tags = (
        {part.strip() for part in (text or "").split(",")} - {""} for text in (terms.accounts, terms.tags)
    )
    tags = {"=".join(side.strip() for side in tag.split("=", 1)) for tag in tags}
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for charge, each in bill.charges.items():
        sums[charge.account] += each.cost
    if not (accounts or tags) and len(sums) > 1:
        largest = sorted(sums, key=sums.__getitem__, reverse=True)
        raise BadInput(
            "files",
            say(
                "Choose the contract's accounts or tags in its terms first. The bill has: {0}.",
                abridged(largest),
            ),
        )
    for charge, each in bill.charges.items():
        if (not accounts or accounts & {"*", charge.account}) and (not tags or tags & charge.tags):
            yield charge, each


def _is_part(standing: Standing, bill: Billing, month: str) -> bool:
    """By the whole bill's usage, since taxes and fees are dated for the month from its first day."""
    period = next((each for each in standing.promise.periods if each.name == month), None)
    used = [
        x for c, x in bill.charges.items() if c.month == month and "usage" in c.category and x.first <= x.last
    ]
    if period is None or not used:
        return False
    slack = datetime.timedelta(days=1)
    return min(x.first for x in used) > period.first + slack or max(x.last for x in used) < period.end - slack


def _bill(standing: Standing, bill: Billing, stated: Sending, found: Months) -> None:
    groups: dict[tuple[str, str, str], dict[tuple[str, str], Sum]] = defaultdict(lambda: defaultdict(Sum))
    taxes: dict[str, Decimal] = defaultdict(Decimal)
    with_tax = _with_tax(standing)
    for charge, each in _own(standing, bill):
        if charge.category == "tax" and not with_tax:
            taxes[charge.currency] += each.cost
        else:
            groups[charge.month or _month(stated), charge.corrected_in, charge.currency][
                charge.item, charge.unit
            ].add(each)
    for currency, amount in taxes.items():
        if amount:
            found.warnings.append(
                say(
                    "Tax of {0} is left out, as it is in the promise.",
                    money(float(amount), currency, places=2),
                )
            )
    for (month, corrected_in, currency), items in groups.items():
        largest = sorted(items.items(), key=lambda pair: -abs(pair[1].cost))[
            : 0 if corrected_in else MOST_LINES
        ]
        lines = [
            BilledLine(
                item=item[:300].replace("\0", ""),
                unit=unit[:60].replace("\0", ""),
                quantity=Decimal(f"{x.quantity:.9f}"),
                cost=Decimal(f"{x.cost:.9f}"),
            )
            for (item, unit), x in largest
        ]
        part = not (stated.whole or corrected_in) and _is_part(standing, bill, month)
        total = sum((each.cost for each in items.values()), Decimal(0))
        cost = cost_of(standing, month, total, currency, stated.rate, part_month=part, lines=lines)
        found.entries[month, stated.head, corrected_in].append(cost)


def findings_in(standing: Standing, uploads: Sequence[Upload], stated: Testing) -> dict[str, Finding]:
    promise, found = standing.promise, dict[str, Finding]()
    typed = stated.speed or stated.quality_pass_rate
    for one in readings(uploads) if uploads or not typed else ():
        if isinstance(one, InferenceBenchmark):
            found |= acceptance.from_runs(
                promise, workload_of(standing, stated.workload, "inference"), one.runs, stated
            )
        elif isinstance(one, CollectiveReading):
            found |= acceptance.from_collectives(promise, one.tests)
        elif isinstance(one, TelemetryReading):
            found |= acceptance.from_soak(promise, one.soak)
        elif isinstance(one, TrainingReading):
            runs = max(one.sets, key=lambda each: each.setup.accelerator_count or 0)
            setup, name = runs.setup, workload_of(standing, stated.workload, "training")
            count, chip = (
                setup.accelerator_count or stated.accelerator_count,
                setup.accelerator or stated.accelerator,
            )
            found |= acceptance.from_training(
                promise, name, runs.mean("tokens_per_s"), count, chip, setup.benchmark
            )
        else:
            raise BadInput("files", say("Reads as {0}, which is not taken here.", one.format))
    if stated.quality_pass_rate:
        found[f"quality:{workload_of(standing, stated.workload, 'inference')}"] = Finding(
            value=stated.quality_pass_rate
        )
    if stated.speed:  # A rate of tokens means nothing without its latencies, so it needs a file.
        found[f"speed:{workload_of(standing, stated.workload, 'training', 'batch')}"] = Finding(
            value=stated.speed
        )
    return found
