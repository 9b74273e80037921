"""The `security` gate: an offer's answers to the RFP's security and support requirements."""

from collections.abc import Sequence
from typing import Literal

from tco.case import Offer
from tco.case.security import Answer, Area, Requirement
from tco.checks import Check, Gate, State
from tco.figures import FigureName
from tco.records import Record
from tco.sized import SizedOption
from tco.words import say

Standing = Literal["shown", "claimed", "partly_shown", "partly_claimed", "not_met", "open", "reopened"]
STANDINGS: dict[Standing, tuple[str, State, float | None]] = {
    "shown": (say("Met"), "pass", 1),
    "claimed": (say("Claimed"), "conditional", 0.5),
    "partly_shown": (say("Partly met"), "conditional", 0.5),
    "partly_claimed": (say("Partly claimed"), "conditional", 0.25),
    "not_met": (say("Not met"), "fail", 0),
    "open": (say("Not answered"), "unknown", None),
    "reopened": (say("Question changed"), "unknown", None),
}
"""Label, the state of a mandatory requirement, and the share of a scored one's weight that it earns."""
_FIGURES: dict[FigureName, str] = {
    "security_score": say("Security score"),
    "security_score_best": say("Security score if every open answer is met"),
    "support_score": say("Support score"),
    "support_score_best": say("Support score if every open answer is met"),
}


class Assurance(Record):
    """Scores run from 0 to 100, and are None until a scored requirement of their area is answered."""

    standings: dict[str, Standing]
    """By requirement, for those asked of this kind of offer."""
    security_score: float | None
    security_score_best: float | None
    """If every open answer turned out to be met."""
    support_score: float | None
    support_score_best: float | None

    def scores(self, area: Area) -> tuple[float | None, float | None]:
        if area == "security":
            return self.security_score, self.security_score_best
        return self.support_score, self.support_score_best


def assurance(requirements: Sequence[Requirement], offer: Offer) -> Assurance:
    asked = [requirement for requirement in requirements if requirement.is_asked_of(offer.kind)]
    standings = {each.id: _standing(each, offer.answers.get(each.id)) for each in asked}

    def scores(area: Area) -> dict[str, float | None]:
        scored = [each for each in asked if each.area == area and each.kind == "scored"]
        shares = [(each.weight, STANDINGS[standings[each.id]][2]) for each in scored]
        earned = [weight * share for weight, share in shares if share is not None]
        whole, unanswered = sum(w for w, _ in shares), sum(w for w, share in shares if share is None)
        return {
            f"{area}_score": 100 * (sum(earned) / whole) if earned else None,
            f"{area}_score_best": 100 * ((sum(earned) + unanswered) / whole) if earned else None,
        }

    return Assurance(standings=standings, **scores("security"), **scores("support"))


def security(sized: SizedOption) -> Gate:
    requirements = sized.situation.case.requirements
    found = assurance(requirements, sized.situation.offer)
    sized.notes.parts["assurance"] = found
    for name, label in _FIGURES.items():
        if (score := getattr(found, name)) is not None:
            source = say("The answers to the scored requirements")
            sized.notes.figures[name] = sized.situation.of_offer.found(
                name, label, score, say("points"), source, "vendor_claim", held=True
            )
    if not found.standings:
        reason = say("The RFP sets no security or support requirements for this kind of offer.")
        fix = say("Add the standard set on the Requirements tab, or write your own.")
        return Gate.of([Check.unknown(reason, fix, "security")])
    mandatory = [each for each in requirements if each.kind == "mandatory" and each.id in found.standings]
    checks = [_check(each, found.standings[each.id]) for each in mandatory]
    return Gate.of(checks or [Check.passed(say("No requirement is mandatory for this offer."))])


def _standing(requirement: Requirement, answer: Answer | None) -> Standing:
    if answer is None:
        return "open"
    if answer.wording not in (None, requirement.wording):
        return "reopened"
    if answer.meets == "no":
        return "not_met"
    if answer.meets == "partly":
        return "partly_shown" if answer.files else "partly_claimed"
    return "shown" if answer.files else "claimed"


_CLOSE_THE_GAP = say("Have the vendor close the gap, or an approver accept it.")
_FINDINGS: dict[Standing, tuple[str, str]] = {
    "shown": (say("{0}: met, with evidence."), ""),
    "claimed": (say("{0}: claimed without evidence."), say("Attach the vendor's evidence.")),
    "partly_shown": (say("{0}: only partly met."), _CLOSE_THE_GAP),
    "partly_claimed": (say("{0}: only partly met."), _CLOSE_THE_GAP),
    "not_met": (
        say("{0}: mandatory, and not met."),
        say("Ask for an offer that meets it, or make it scored."),
    ),
    "open": (say("{0}: not answered."), say("Ask the vendor, and record the answer with its evidence.")),
    "reopened": (say("{0}: the question changed after it was answered."), say("Ask the vendor again.")),
}


def _check(requirement: Requirement, standing: Standing) -> Check:
    (finding, fix), state = _FINDINGS[standing], STANDINGS[standing][1]
    reason = finding.format(requirement.title)
    return Check(name=requirement.id, state=state, reason=reason, fix=fix, owner="vendor" if fix else None)
