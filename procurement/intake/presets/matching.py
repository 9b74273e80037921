"""Pairs offers that have no evidence with the runs made on their accelerator, of the workload's model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, cast

from catalog import current
from catalog.published import sweeps
from core.models import User
from procurement.intake.presets.public import attach_public
from procurement.intake.presets.questions import Matching
from procurement.models import Offer, Rfp, Workload
from procurement.models.senders import senders_of
from procurement.records import offers
from procurement.records.editing import as_editor
from tco.case import InferenceWorkload
from tco.case.senders import closed_to, same_vendor
from tco.datasheets import find_accelerator
from tco.inference.selection import family_key, model_key
from tco.problems import BadInput
from tco.runs import Run
from tco.words import joined, say

PRECISIONS = ("bf16", "fp16", "fp8", "int8", "fp4", "int4")
"""Most exact first."""


@dataclass(frozen=True)
class Match:
    offer: Offer
    accelerator: str
    runs: list[tuple[str, Run]]
    """Each with the name of its file."""
    unclaimed: tuple[str, ...] = ()
    """Files that would suit rival offers alike, and are left out until someone says whose they are."""
    vendors_own: frozenset[str] = frozenset()
    public: sweeps.PublishedSweep | None = None
    """Offered where the buyer has no run of this model on this accelerator."""

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.runs))

    def evidence(self) -> dict[str, Any]:
        """With no pass rate, which only a check of the replies can give."""
        (first, *more), run = self.files, self.runs[0][1]
        where = {name: getattr(run, name) for name in ("model", "hardware", "precision")}
        return {"file": first, "where": where} | ({"files": more} if more else {})


@dataclass(frozen=True)
class Proposal:
    workload: Workload
    matches: list[Match]
    precision: str | None
    """One for all, since a coarser precision is faster and answers differently."""
    precisions: list[str]

    @property
    def found(self) -> list[Match]:
        return [match for match in self.matches if match.runs or match.public]


def propose(rfp: Rfp, workloads: Iterable[Workload], precision: str | None = None) -> list[Proposal]:
    chips, systems = current.accelerators(), {system.id: system.accelerator for system in current.systems()}

    @cache
    def chip(name: str) -> str:
        known = find_accelerator(name, chips)
        return known.id if known else name.casefold()

    family = cache(family_key)
    runs = [(benchmark.name, run) for benchmark in rfp.benchmarks.all() for run in benchmark.record().runs]
    live = list(rfp.offers.filter(withdrawn=False))
    sold = {
        offer: chip(system.accelerator or systems.get(system.catalog or "") or "")
        for offer in live
        if (system := offer.record().system)
    }
    senders = senders_of(rfp)
    claimed = {sender.file for sender in senders}

    def open_to(offer: Offer, work: InferenceWorkload) -> Match:
        record, model = offer.record(), work.model
        own, closed, vendor = sold[offer], closed_to(record, senders), record.vendor
        suited = [
            (name, run)
            for name, run in runs
            if name not in closed and own == chip(run.hardware or "?")
            if run.model and family(run.model) == family(model)
        ]
        contested = any(its == own and not same_vendor(vendor, o.record().vendor) for o, its in sold.items())
        unclaimed = {name for name, _ in suited if contested} - claimed
        sent = frozenset(x.file for x in senders if x.vendor and x.shares_with(record))
        public = [] if suited or work.cached_share else sweeps.matching(work, find_accelerator(own, chips))
        usable = [pair for pair in suited if pair[0] not in unclaimed]
        return Match(offer, own, usable, (*sorted(unclaimed),), sent, next(iter(public), None))

    return [_proposal(workload, live, open_to, precision) for workload in workloads]


def _proposal(
    workload: Workload,
    live: list[Offer],
    open_to: Callable[[Offer, InferenceWorkload], Match],
    precision: str | None,
) -> Proposal:
    work = cast(InferenceWorkload, workload.record())
    model, bare, in_use = work.model, [], set()
    for offer in live:
        if evidence := offer.spec.get("evidence", {}).get(workload.key):
            in_use.add(evidence.get("where", {}).get("precision", "").casefold())
        elif offer.record().system:
            bare.append(open_to(offer, work))
    reach = {name: sum(bool(_narrowed(match, model, name).runs) for match in bare) for name in PRECISIONS}
    offered = [name for name in PRECISIONS if reach[name]]
    # A public sweep at another precision than the rivals' evidence would not be like for like.
    public = {match.public.precision for match in bare if match.public}
    offered = offered or [name for name in PRECISIONS if name in public and (in_use - {""}) <= {name}]
    best = max(offered, key=lambda name: (name in in_use, reach[name]), default=None)
    chosen = work.precision or precision or best
    matches = [_narrowed(match, model, chosen) for match in bare]
    return Proposal(workload, matches, chosen, [] if work.precision else offered)


def proposals(rfp: Rfp, precision: str | None = None) -> list[Proposal]:
    """For each inference workload that an offer still needs evidence for."""
    served = [workload for workload in rfp.workloads.all() if workload.kind == "inference"]
    return [each for each in propose(rfp, served, precision) if each.matches]


def attach(actor: User, rfp: Rfp, answers: dict[str, Any]) -> list[Offer]:
    """Evidence that an offer already has is never replaced."""
    with as_editor(actor, rfp):
        said = Matching.load(answers)
        workload = rfp.workloads.filter(key=said.workload).first()
        if workload is None or workload.kind != "inference":
            raise BadInput("workload", say("This RFP has no inference workload called {0}.", said.workload))
        (proposal,) = propose(rfp, [workload], said.precision)
        if not (found := proposal.found):
            if names := joined(sorted({name for match in proposal.matches for name in match.unclaimed})):
                raise BadInput(
                    "", say("Say who sent these files first, since they suit rival offers: {0}.", names)
                )
            raise BadInput("", say("No benchmark run matches an offer that still needs evidence."))
        return [
            attach_public(actor, match.offer, workload, match.public)
            if match.public
            else offers.set_evidence(actor, match.offer, workload, match.evidence())
            for match in found
        ]


def _narrowed(match: Match, model: str, precision: str | None) -> Match:
    """To one precision and one release of the model: the workload's own, if it was run."""
    runs = [pair for pair in match.runs if (pair[1].precision or "?").casefold() == precision]
    keys = [model_key(run.model or "") for _, run in runs]
    wanted = model_key(model) if model_key(model) in keys else min(keys, default="")
    kept = [pair for pair, key in zip(runs, keys, strict=True) if key == wanted]
    # The fastest sweep sizes an offer, so a public one would hide that the vendor's own system is slower.
    kept = [pair for pair in kept if pair[0] in match.vendors_own] or kept
    return replace(
        match,
        runs=kept,
        public=match.public if match.public and match.public.precision == precision else None,
    )
