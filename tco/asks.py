"""What each incomplete option lacks, who can answer, and the value at which it would lead."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tco.names import CostCategory, Omission
from tco.numbers import fixed, percent
from tco.operations import cheaper, round_down
from tco.option import cost_per_result
from tco.ranking import frankest, rankable_cost, unpriced
from tco.records import changed
from tco.results import Answer, Ask, Option
from tco.silence import answers
from tco.silence.topics import TOPICS
from tco.situation import Situation
from tco.words import joined, say

_SHARES: dict[str, str] = {Omission.PASS_RATE: "quality_pass_rate", Omission.LOAD_TEST: "in_time_share"}
_STEPS = 1000


def with_asks(options: Sequence[Option], situations: Sequence[Situation]) -> list[Option]:
    """`options` are one workload's, ranked, in the order of their `situations`."""
    costs = [cost for option in options if (cost := rankable_cost(option)) is not None]
    found = []
    for option, situation in zip(options, situations, strict=True):
        asks = [*_missing_costs(option, situation)]
        for name in option.unsaid:
            topic, at = TOPICS[name], frankest(options, option, name)
            assert at is not None
            offered = topic.answers(answers.Gap(situation, situations[at], options[at].stated[name]))
            asks.append(
                Ask(topic=name, reason=topic.reason, fix=topic.fix, owner=topic.owner, answers=tuple(offered))
            )
        if costs and not option.gates_in("fail"):
            asks = [_with_outlook(ask, option, situation, min(costs)) for ask in asks]
        found.append(option.model_copy(update={"asks": tuple(asks)}) if asks else option)
    return found


def _missing_costs(option: Option, situation: Situation) -> Iterator[Ask]:
    missing, landed = list(option.missing), option.landed
    if landed and (names := [name for name in (CostCategory.TAX, CostCategory.LOGISTICS) if name in missing]):
        ask = Ask(topic=names[0], reason=joined(landed.gaps, " "), fix="", owner="procurement", answers=())
        if landed.basis == "unstated":
            fix = TOPICS[Omission.IMPORT_COSTS].fix if names == [CostCategory.TAX] else ""
            ask = changed(ask, fix=fix, owner="vendor", answers=tuple(answers.supply(situation)))
        yield ask
        missing = [name for name in missing if name not in names]
    if others := [name for name in missing if name not in _ASKS]:
        fix = say("Price them, or mark them as included or not needed.")
        yield Ask(topic="costs", reason=unpriced(others), fix=fix, owner="procurement")
    yield from (_ASKS[name] for name in missing if name in _ASKS)


_ASKS = {
    ask.topic: ask
    for ask in (
        Ask(
            topic=Omission.EGRESS,
            reason=say("The workload sends data out, and the offer states no price for that."),
            fix=say("Ask for the egress price."),
            owner="vendor",
            answers=(
                Answer(id="none", label=say("Egress is free"), changes={"contract": {"egress_price": 0}}),
            ),
        ),
        Ask(
            topic=Omission.RENEWAL,
            reason=say("A price's term ends before the horizon, and the time after it has no price."),
            fix=say("Give that line's amount after the term."),
            owner="vendor",
        ),
        Ask(
            topic=Omission.LEASE,
            reason=say("The lease ends before the horizon, and the time after it has no price."),
            fix=say("Give the price of keeping the hardware, or the monthly payment after the lease."),
            owner="vendor",
        ),
        Ask(
            topic=Omission.QUANTITY,
            reason=say("The hardware has one price for the whole order, and no quantity."),
            fix=say("Give the quantity that was quoted."),
            owner="vendor",
        ),
        Ask(
            topic=Omission.CREDIT,
            reason=say("A credit is larger than all that its category costs, so the rest of it is left out."),
            fix=say("Check its amount, and give the quantity that was quoted."),
            owner="procurement",
        ),
    )
}


def _with_outlook(ask: Ask, option: Option, situation: Situation, leading_cost: float) -> Ask:
    if (cost := option.value("cost_per_result")) is None:
        return ask
    if not cheaper(cost, leading_cost):
        return ask.model_copy(update={"outlook": say("It would not lead even if this cost it nothing.")})
    if field := _SHARES.get(ask.topic):
        share = _least_share(situation, field, leading_cost)
        outlook = say("It would lead at {0} or more.", percent(share))
        return ask.model_copy(update={"outlook": outlook, "leads_at": share, "unit": "share"})
    rows = (option.trace.row(option.rows[name]) for name in ("results", "discount"))
    results = sum(count * factor for count, factor in zip(*rows, strict=True))
    room = float(round_down((leading_cost - cost) * results))
    amount = say("{0} {1}", situation.currency, fixed(room))
    outlook = say("It would lead if what it leaves out has a present cost of {0} or less.", amount)
    return ask.model_copy(update={"outlook": outlook, "leads_at": room, "unit": situation.currency})


def _least_share(situation: Situation, field: str, leading_cost: float) -> float:
    """Each share is evaluated afresh, as a lower one can take more units or another sweep."""

    def leads(steps: int) -> bool:
        changes = {"evidence": {situation.workload.id: {field: steps / _STEPS}}}
        cost = cost_per_result(replace(situation, offer=answers.changed_offer(situation.offer, changes)))
        return cost is not None and not cheaper(leading_cost, cost)

    return (1 + bisect_left(range(1, _STEPS), True, key=leads)) / _STEPS
