"""Decides one transaction from the rules in force on its date."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from tco.case.export_rules import RELIEFS, Effect, Item, Policy, Rule, RulePack, words
from tco.export.citations import cite, staleness
from tco.export.transaction import Matcher, Transaction
from tco.records import Record
from tco.words import Said, joined, listed, say

Outcome = Literal[
    "no_advanced_computing_licence",
    "on_the_books_not_enforced",
    "excluded_if_reported",
    "licence_required",
    "embargo",
    "undetermined",
]
OUTCOMES: dict[str, str] = {
    "no_advanced_computing_licence": say("No advanced-computing licence needed"),
    "on_the_books_not_enforced": say("Licence on the books, not enforced"),
    "excluded_if_reported": say("Excluded if reported monthly"),
    "licence_required": say("Licence required"),
    "embargo": say("Embargo"),
    "undetermined": say("Undetermined"),
}
POLICIES: dict[str, str] = {
    "presumption_of_approval": say("Presumption of approval"),
    "case_by_case": say("Case by case"),
    "presumption_of_denial": say("Presumption of denial"),
}
EXCEPTIONS = {
    "none": say("Neither NAC nor ACA"),
    "ACA": say("ACA may apply"),
    "NAC": say("NAC may apply"),
    "undetermined": say("Ask counsel whether NAC or ACA applies"),
}
"""After `none`, the least demanding first."""
_FINDINGS = {
    "no_advanced_computing_licence": say(
        "The advanced-computing rules require no licence. Other controls may."
    ),
    "on_the_books_not_enforced": say("The rules' text requires a licence, but it is not being enforced."),
    "excluded_if_reported": say("No licence is required provided that the shipper files monthly reports."),
}
CAUTION = say("These are flags for counsel under US export rules. They never say that a shipment is lawful.")


def outcome_label(outcome: str, *, unknown: bool) -> str:
    """A missing fact, such as the end use, can lift no requirement. It leaves any milder answer open."""
    return OUTCOMES["undetermined" if unknown and outcome not in ("licence_required", "embargo") else outcome]


class Decision(Record):
    outcome: Outcome
    review_policy: Policy | None
    nac_aca: str
    basis: Said
    items: tuple[Item, ...]
    fired: tuple[Rule, ...]
    requiring: tuple[str, ...]
    """The citations of the fired rules that require a licence and are not lifted."""
    missing: tuple[Said, ...]
    questions: tuple[Said, ...]
    """Facts that nobody has given, and that could change the answer."""
    warnings: tuple[Said, ...]

    @property
    def label(self) -> str:
        return outcome_label(self.outcome, unknown=bool(self.missing))

    @property
    def policy_label(self) -> str:
        return POLICIES.get(self.review_policy or "", "")

    @property
    def exception_label(self) -> str:
        return EXCEPTIONS[self.nac_aca] if self.requiring else ""

    @property
    def needs_authorisation(self) -> bool:
        return self.outcome == "embargo" or bool(self.requiring)

    def summary(self) -> dict[str, Any]:
        shown = {"id", "title", "citation", "status", "effect", "note"}
        return self.model_dump(mode="json", exclude={"requiring"}) | {
            "fired": [rule.model_dump(mode="json", include=shown) for rule in self.fired]
        }


def decide(pack: RulePack, deal: Transaction, unknown: Iterable[str] = ()) -> Decision:
    """`unknown` names facts that the caller knows to be missing."""
    matcher = Matcher(pack, deal)
    in_force = [rule for rule in pack.rules if rule.in_force(deal.date)]
    lacks = [(rule, matcher.lacks(rule)) for rule in in_force]
    met = [rule for rule, lacking in lacks if lacking == []]
    licences = [rule for rule in met if rule.effect == "licence"]

    def relieves(relief: Rule, rule: Rule) -> bool:
        foreign = [code for code in matcher.parties_in(rule.parties) if not matcher.is_destination(code)]
        return rule.id in words(relief.relieves) and not (relief.local_parties_only and foreign)

    def reliefs(rule: Rule, *effects: Effect) -> list[Rule]:
        return [relief for relief in met if relief.effect in effects and relieves(relief, rule)]

    def matters(rule: Rule) -> bool:
        return rule.effect not in RELIEFS or any(relieves(rule, other) for other in licences)

    standing = [rule for rule in licences if not reliefs(rule, "exclusion", "exemption")]
    fired = sorted(filter(matters, met), key=lambda rule: get_args(Effect).index(rule.effect))
    open_rules = [(rule, lacking) for rule, lacking in lacks if lacking and matters(rule)]
    missing = [*matcher.gaps(), *unknown]
    questions = [rule.question for rule, _ in open_rules if rule.question]
    for rule, lacking in open_rules:
        if rule.question is None and rule.effect not in (*RELIEFS, "notice") and not standing:
            missing += lacking
        elif rule.question is None:
            questions += [
                say("Not known, and it bears on {0}: {1}.", rule.citation, name) for name in lacking
            ]

    outcome = _outcome({rule.effect for rule in fired}, bool(standing), bool(missing))
    policies = [(reliefs(rule, "eased_policy") or [rule])[0].review_policy for rule in standing]
    strictest = max(filter(None, policies), key=get_args(Policy).index, default=None)
    exceptions = [{relief.exception for relief in reliefs(rule, "exception")} for rule in standing]
    licensed = outcome == "licence_required"
    groups = [group for group in pack.groups if group.in_force(deal.date)]
    warnings = list(staleness([*in_force, *groups], deal.date))
    if matcher.understated:
        doubt = say("The chip's figures are above what {0} covers. The stricter class is used.", deal.eccn)
        warnings.insert(0, doubt)
    deciding = [rule for rule in fired if rule.effect != "notice"]
    checked = [rule for rule in in_force if rule.effect == "licence" and rule.destinations]
    return Decision(
        outcome=outcome,
        review_policy=strictest if licensed else None,
        nac_aca=_exception(exceptions) if licensed else "none",
        basis=_basis(deciding, checked, missing),
        items=matcher.items,
        fired=tuple(fired),
        requiring=tuple(dict.fromkeys(rule.citation for rule in standing)),
        missing=tuple(dict.fromkeys(missing)),
        questions=tuple(dict.fromkeys(questions)),
        warnings=tuple(warnings),
    )


def finding(decision: Decision, *, rented: bool = False) -> str:
    """The flag in a few sentences. A licence requirement is named even while other facts are missing."""
    said = []
    if decision.outcome == "embargo":
        return say("The destination is under an embargo or country programme: {0}.", decision.basis)
    if decision.requiring:
        rules = joined(decision.requiring, "; ")
        said.append(
            say("A US export licence is required for the provider's hardware in this region: {0}.", rules)
            if rented
            else say("A US export licence is required: {0}.", rules)
        )
    if decision.review_policy:
        said.append(say("Review policy: {0}.", decision.policy_label.lower()))
    if decision.missing:
        said.append(say("Undetermined. Missing: {0}.", listed(decision.missing)))
    elif decision.outcome == "undetermined":
        said.append(say("Undetermined: the rules refer this to counsel ({0}).", decision.basis))
    return joined(said, " ") or _FINDINGS[decision.outcome]


def _outcome(effects: set[Effect], licence: bool, missing: bool) -> Outcome:
    in_order: tuple[tuple[bool, Outcome], ...] = (
        ("embargo" in effects, "embargo"),
        (missing, "undetermined"),
        (licence, "licence_required"),
        ("refer" in effects, "undetermined"),
        ("exclusion" in effects, "excluded_if_reported"),
        ("not_enforced" in effects, "on_the_books_not_enforced"),
    )
    return next((outcome for holds, outcome in in_order if holds), "no_advanced_computing_licence")


def _exception(by_rule: list[set[Any]]) -> str:
    """An exception helps only if every requirement has one, and the most demanding of them then binds."""
    return max(set().union(*by_rule), key=list(EXCEPTIONS).index) if all(by_rule) else "none"


def _basis(deciding: list[Rule], checked: list[Rule], missing: list[str]) -> str:
    if missing:
        return say("Missing: {0}. {1}", joined(dict.fromkeys(missing), "; "), cite(deciding)).strip()
    if deciding:
        return cite(deciding)
    if checked:
        return say("No licence rule fires. The destination rules are: {0}", cite(checked))
    return say("No advanced-computing rule was in force on this date.")
