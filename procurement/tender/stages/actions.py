"""What procurement can ask for, by name: the Stages page and the API share these and their fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from core.forms.kinds import Moment, Printable
from core.models import User
from procurement.models import Rfp, Stage
from procurement.records import access
from procurement.records.rules import ENDED
from procurement.tender.stages import amendments, packs, service
from tco.problems import BadInput
from tco.records import About, Entered
from tco.words import joined, say


@dataclass(frozen=True)
class Action:
    label: str
    help: str
    run: Callable[..., object]
    """A service function, which takes `fields` by name."""
    offered: Callable[[Rfp], object]
    """Whether to show it. The service decides whether it is allowed."""
    fields: tuple[str, ...] = ()


class Details(Entered):
    due_at: Annotated[Moment | None, About("Bids due")] = None
    sealed: Annotated[bool, About("Seal the bids until then")] = False
    reason: Annotated[Printable, Field(max_length=10_000), About("Reason")] = ""
    seen: Annotated[
        Printable, About("Rules seen", help="`rules_sha256` as read. Refused if it has changed.", hidden=True)
    ] = ""


def perform(actor: User, rfp: Rfp, name: str, data: dict[str, Any]) -> Rfp:
    access.require(actor, rfp, *access.EDITORS)
    if name not in ACTIONS:
        raise BadInput("action", say("Must be one of: {0}.", joined(ACTIONS)))
    action = ACTIONS[name]
    # A misspelt `sealed` must not issue an unsealed RFP.
    if unknown := sorted(data.keys() - set(action.fields)):
        raise BadInput(unknown[0], say("Does not apply to {0}. Remove it or correct its spelling.", name))
    details = Details.load(data)
    action.run(actor, rfp, **{field: getattr(details, field) for field in action.fields})
    return rfp


def offered(rfp: Rfp) -> list[str]:
    return [name for name, action in ACTIONS.items() if action.offered(rfp)]


def _leads_to(stage: Stage) -> Callable[[Rfp], bool]:
    return lambda rfp: stage in service.NEXT.get(Stage(rfp.stage), ()) and not rfp.amending


def _round_is(rfp: Rfp, *, open_ended: bool, passed: bool) -> bool:
    deadline = rfp.deadlines.last() if rfp.stage in service.BIDDING else None
    return deadline is not None and (open_ended if deadline.due_at is None else deadline.passed == passed)


ACTIONS = {
    "issue": Action(
        say("Issue the RFP"),
        say(
            "Locks the terms, workloads, requirements and criteria, and makes the pack for vendors. "
            "Without a deadline, bids are taken until you close them."
        ),
        service.issue,
        _leads_to(Stage.ISSUED),
        ("due_at", "sealed"),
    ),
    "publish_amendment": Action(
        say("Publish the amendment"),
        say("Locks the rules as a new version. Vendors see the reason, and every bid needs reconfirming."),
        amendments.publish,
        lambda rfp: rfp.amending,
        ("reason", "seen"),
    ),
    "close_bids": Action(
        say("Close the bids"),
        say("Vendors can send nothing more in this round."),
        service.close_bids,
        lambda rfp: _round_is(rfp, open_ended=True, passed=True),
    ),
    "begin_evaluation": Action(
        say("Begin the evaluation"),
        say("Do this once each bid has been read into an offer."),
        service.begin_evaluation,
        lambda rfp: rfp.stage == Stage.BIDS_IN,
    ),
    "send_for_approval": Action(
        say("Send for approval"),
        say("Procurement, finance and legal then sign off one result."),
        service.send_for_approval,
        _leads_to(Stage.APPROVAL),
    ),
    "best_and_final": Action(
        say("Ask for best and final offers"),
        say("Opens another round on the same links. Revoke those of vendors that you have not shortlisted."),
        service.ask_best_and_final,
        _leads_to(Stage.BEST_AND_FINAL),
        ("due_at", "sealed"),
    ),
    "reopen_evaluation": Action(
        say("Go back to evaluation"),
        say("Takes the RFP out of approval."),
        service.begin_evaluation,
        lambda rfp: rfp.stage == Stage.APPROVAL,
        ("reason",),
    ),
    "extend_deadline": Action(
        say("Extend the deadline"),
        say("A deadline can only move later, and only before it passes."),
        service.extend_deadline,
        lambda rfp: _round_is(rfp, open_ended=False, passed=False),
        ("due_at", "reason"),
    ),
    "start_amendment": Action(
        say("Start an amendment"),
        say(
            "Unlocks the rules, so that you can edit them on their usual pages and then publish a new "
            "version."
        ),
        amendments.start,
        lambda rfp: rfp.stage not in (Stage.DRAFT, *ENDED) and not rfp.amending,
        ("reason",),
    ),
    "drop_amendment": Action(
        say("Drop the amendment"),
        say("Undoes its changes and locks the rules again."),
        amendments.drop,
        lambda rfp: rfp.amending,
        ("seen",),
    ),
    "retry_pack": Action(
        say("Make the pack again"),
        say("Vendors have none, as making it failed or was cancelled."),
        packs.retry,
        packs.stopped,
    ),
    "cancel": Action(
        say("Cancel the RFP"),
        say("This can't be undone. Bids that are still sealed are never opened."),
        service.cancel,
        lambda rfp: rfp.stage not in ENDED,
        ("reason",),
    ),
}
