"""A whole RFP as one frozen value, and the checks that span its records."""

import hashlib
import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from tco.case.criteria import Criteria, Panel, scoring_problems
from tco.case.evidence import EVIDENCE
from tco.case.export import Legal
from tco.case.facts import Facts
from tco.case.history import History
from tco.case.inference import Acceptance, Benchmark, InferenceEvidence
from tco.case.offers import Offer
from tco.case.rfp import Buyer, Rfp
from tco.case.security import Requirement, named_once
from tco.case.senders import Sender
from tco.case.sites import Site
from tco.case.split import SplitTerms
from tco.case.supply import Sourcing
from tco.case.workloads import Workload
from tco.problems import BadInput, Problem
from tco.records import About, Entered, Record, canonical_json, refuse

FORMAT = 1


def _known_format(version: int) -> int:
    if version != FORMAT:
        raise refuse(f"This release reads case format {FORMAT}, not {version}. Upgrade Quotient.")
    return version


class Case(Entered):
    format: Annotated[int, AfterValidator(_known_format)]
    rfp: Rfp
    buyer: Buyer = Buyer()
    sourcing: Annotated[Sourcing | None, About("Data residency and availability", advanced=True)] = None
    split: Annotated[SplitTerms | None, About("Limits on a split award", advanced=True)] = None
    requirements: Annotated[
        tuple[Requirement, ...],
        Field(max_length=200),
        AfterValidator(named_once),
        About("Security and support requirements", hidden=True),
    ] = ()
    criteria: Annotated[Criteria | None, About("Scoring criteria", hidden=True)] = None
    sites: Annotated[tuple[Site, ...], Field(max_length=50)] = ()
    workloads: Annotated[tuple[Workload, ...], Field(max_length=50)] = ()
    offers: Annotated[tuple[Offer, ...], Field(max_length=500)] = ()
    acceptances: Annotated[
        tuple[Acceptance, ...], About("Accepted differences in evidence", hidden=True)
    ] = ()
    panel: Annotated[Panel, About("Evaluators and their agreed scores", hidden=True)] = Panel()
    benchmarks: dict[str, Benchmark] = {}
    """By the name that evidence gives as its `file`."""
    senders: Annotated[tuple[Sender, ...], About("Who sent each file of evidence", hidden=True)] = ()
    facts: Facts = Facts()
    legal: Legal = Legal()
    """Legal's decisions and the screening results, as they stood when the case was frozen."""
    history: Annotated[History | None, About("The record of rules and bids", hidden=True)] = None

    @classmethod
    def load(cls, data: object) -> Self:
        case = super().load(data)
        if problems := list(case.problems()):
            raise BadInput.of(problems)
        return case

    def canonical(self) -> str:
        return canonical_json(self.dump())

    def offer(self, key: str) -> Offer:
        return next(offer for offer in self.offers if offer.id == key)

    def workload(self, key: str) -> Workload:
        return next(workload for workload in self.workloads if workload.id == key)

    def digest(self) -> str:
        return hashlib.sha256(self.canonical().encode()).hexdigest()

    def problems(self) -> Iterator[Problem]:
        """What is wrong between records. Each record has already checked itself."""
        for name in ("sites", "workloads", "offers"):
            seen = set()
            for index, record in enumerate(getattr(self, name)):
                if record.id in seen:
                    yield Problem(f"{name}.{index}.id", f"{record.id} is used twice. Give each its own name.")
                seen.add(record.id)
                for place, code in _currencies(record, f"{name}.{index}"):
                    if code != self.rfp.currency and code not in self.rfp.fx:
                        fix = f"Add it to the RFP's rates (rfp.fx), as {self.rfp.currency} for 1 {code}."
                        yield Problem(place, f"There is no exchange rate for {code}. {fix}")
        for index, offer in enumerate(self.offers):
            for problem in self._offer_problems(offer):
                yield Problem(f"offers.{index}.{problem.place}", problem.message)
        for index, sender in enumerate(self.senders):
            if sender.file not in self.benchmarks and not re.fullmatch("[0-9a-f]{64}", sender.file):
                message = f"No evidence names the file {sender.file}. Write it as the evidence does."
                yield Problem(f"senders.{index}.file", message)
        workloads, offers = [one.id for one in self.workloads], [one.id for one in self.offers]
        yield from scoring_problems(self.criteria, self.panel, workloads, offers)

    def _offer_problems(self, offer: Offer) -> Iterator[Problem]:
        sites = [site.id for site in self.sites]
        if offer.site is not None and offer.site not in sites:
            known = f"The sites are: {', '.join(sites)}." if sites else "Add the site first."
            yield Problem("site", f"There is no site {offer.site}. {known}")
        kinds = {workload.id: workload.kind for workload in self.workloads}
        for name, evidence in offer.evidence.items():
            place = f"evidence.{name}"
            if name not in kinds:
                known = f"The workloads are: {', '.join(kinds)}." if kinds else "Add the workload first."
                yield Problem(place, f"There is no workload {name}. {known}")
            elif alien := evidence.model_fields_set - EVIDENCE[kinds[name]].model_fields.keys():
                yield Problem(
                    f"{place}.{min(alien)}", f"Does not apply to a {kinds[name]} workload. Remove it."
                )
            elif isinstance(evidence, InferenceEvidence):
                for file in evidence.file_names():
                    if file not in self.benchmarks:
                        yield Problem(f"{place}.file", f"There is no benchmark file {file}. Add it first.")


def _currencies(value: object, place: str) -> Iterator[tuple[str, str]]:
    """Every `currency` stated at any depth, so that no price can escape the check for a rate."""
    if isinstance(value, Record):
        value = {name: getattr(value, name) for name in sorted(value.model_fields_set)}
    if isinstance(value, tuple):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, item in value.items():
            if key == "currency" and isinstance(item, str):
                yield f"{place}.currency", item
            elif isinstance(item, (dict, tuple, Record)):
                yield from _currencies(item, f"{place}.{key}")
