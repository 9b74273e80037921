"""Writes a one-click answer into its offer."""

from collections.abc import Iterator
from typing import Annotated, Any

from core.models import User
from procurement.models import Evaluation, Offer
from procurement.records import offers
from procurement.records.editing import as_editor
from tco.problems import BadInput
from tco.records import About, Entered, Key, Text
from tco.results import Ask
from tco.silence.answers import merged
from tco.words import joined, say

Path = tuple[str, ...]


class Reply(Entered):
    offer: Annotated[Key, About("Offer")]
    workload: Annotated[Key, About("Workload")]
    site: Annotated[Text | None, About("Site", help="For an offer that is tried at several.")] = None
    topic: Annotated[Text, About("Topic")]
    answer: Annotated[Text, About("Answer")]


def answer(actor: User, evaluation: Evaluation, data: object) -> Offer:
    """Giving the same answer twice changes nothing. A value typed since the evaluation is never replaced."""
    with as_editor(actor, evaluation.rfp):
        reply = Reply.load(data)
        ask = _ask(evaluation, reply)
        chosen = next((each for each in ask.answers if each.id == reply.answer), None)
        if chosen is None:
            known = joined(each.id for each in ask.answers) or say("none")
            raise BadInput("answer", say("That is not one of this question's answers. They are: {0}.", known))
        offer = evaluation.rfp.offers.filter(key=reply.offer, withdrawn=False).first()
        if offer is None:
            raise BadInput("offer", say("This offer has been renamed or withdrawn. Evaluate again."))
        answered = offer.record().load(merged(offer.spec, chosen.changes)).dump()
        if answered == offer.spec:
            return offer
        asked_of = next(each for each in evaluation.case().offers if each.id == reply.offer).dump()
        paths = (path for each in ask.answers for path in _paths(each.changes))
        if any(_at(asked_of, path) != _at(offer.spec, path) for path in paths):
            raise BadInput(
                "", say("The offer has changed on this point since the evaluation. Evaluate again.")
            )
        return offers.revise_offer(actor, offer, answered)


def _ask(evaluation: Evaluation, reply: Reply) -> Ask:
    result = evaluation.skimmed_result()
    for option in result.of_workload(reply.workload) if result else ():
        if option.offer == reply.offer and reply.site in (None, option.site):
            for ask in option.asks:
                if ask.topic == reply.topic:
                    return ask
    raise BadInput("topic", say("This evaluation does not ask that of this offer."))


def _paths(changes: dict[str, Any], above: Path = ()) -> Iterator[Path]:
    for key, value in changes.items():
        yield from _paths(value, (*above, key)) if isinstance(value, dict) else [(*above, key)]


def _at(data: Any, path: Path) -> Any:
    for key in path:
        data = (data or {}).get(key)
    return data
