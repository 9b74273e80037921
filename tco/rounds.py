"""What each change to an offer did to its cost per result. Each is costed on the same, present, case."""

from collections.abc import Iterator
from typing import Any

from tco.case import Case, Offer
from tco.findings.rebids import Rebid, Rebids
from tco.option import sketch
from tco.problems import BadInput
from tco.results import Option, Result
from tco.situation import situations
from tco.words import say


def with_rebids(case: Case, result: Result) -> Result:
    rows = tuple(row for option in result.options for row in _rebids(case, option))
    return result.model_copy(update={"rebids": Rebids(rows=rows)}) if rows else result


def _rebids(case: Case, option: Option) -> Iterator[Rebid]:
    history = case.history.earlier if case.history else ()
    earlier = [one for one in history if one.terms.get("id") == option.offer]
    costs = [*(_earlier_cost(case, option, one.terms) for one in earlier), _cost(option)]
    for step, one in enumerate(earlier):
        before, why = costs[step]
        after, why_after = _earlier_cost(case, option, one.became) if one.became else costs[step + 1]
        yield Rebid(
            offer=option.offer,
            workload=option.workload,
            site=option.site,
            result_name=option.result_name,
            round=one.next_round,
            step=step,
            changed_by=one.changed_by,
            before=before,
            after=after,
            why_not=why or why_after,
        )


def _earlier_cost(case: Case, option: Option, terms: dict[str, Any]) -> tuple[float | None, str]:
    now, workload = case.offer(option.offer), case.workload(option.workload)
    try:
        then = Offer.load(terms)
        if _system_and_place(then) != _system_and_place(now):
            # The case holds the catalog's facts for the present system and place only.
            return None, say("The earlier offer was for another system or place.")
        # Evidence is often attached after the first round, and belongs to the system, not to its price.
        evidence = {key: then.evidence.get(key, value) for key, value in now.evidence.items()}
        then = then.model_copy(update={"evidence": evidence})
        past = case.model_copy(update={"offers": tuple(then if o is now else o for o in case.offers)})
        if problems := list(past.problems()):
            raise BadInput.of(problems)
        options = [sketch(situation) for situation in situations(past, then, workload)]
    except BadInput as error:
        return None, say("The earlier offer can't be costed today. {0}", error.problems[0].message)
    return _cost(next(one for one in options if one.site == option.site))


def _system_and_place(offer: Offer) -> tuple[object, ...]:
    system = offer.system and (offer.system.catalog, offer.system.accelerator)
    return offer.kind, offer.site, offer.region, system


def _cost(option: Option) -> tuple[float | None, str]:
    cost = option.value("cost_per_result")
    if cost is None:
        return None, say("The offer has no cost per result.")
    return (cost, "") if option.complete else (None, say("Some of the offer's costs are not priced."))
