"""Scores each workload's options. It changes no rank and no gate."""

from collections.abc import Iterator, Sequence

from tco.case import Case, Workload
from tco.case.criteria import Criteria
from tco.findings.scores import Earned, LotScores, Score, Scores
from tco.numbers import number
from tco.ranking import names_of
from tco.results import Option, Result
from tco.scoring import flags
from tco.scoring.contest import Contest, Entrant
from tco.scoring.measures import earned
from tco.words import either, joined, listed, say

_NO_ANCHORS = say(
    "Nothing is scored, as the criteria give no cost anchors for this workload. Until they do, the cheapest "
    "option leads."
)


def with_scores(case: Case, result: Result) -> Result:
    if case.criteria is None:
        return result
    lots = {w.id: score_lot(case, case.criteria, w, result.of_workload(w.id)) for w in case.workloads}
    return result.model_copy(update={"scores": Scores(lots=lots)})


def score_lot(case: Case, criteria: Criteria, workload: Workload, options: list[Option]) -> LotScores:
    if (contest := contest_among(case, workload.id, options)) is None:
        return LotScores(scored=False, headline=_NO_ANCHORS)

    entrants, names = contest.entrants, names_of(options)
    removals, unmet = tuple(contest.removals()), _minimums_open(contest)
    return LotScores(
        headline=joined(_headline(contest, names, unmet), " "),
        scored=True,
        weights=contest.weights,
        scores=tuple(
            Score(
                offer=option.offer,
                site=option.site,
                points=contest.points.get(at, quality),
                low=contest.lows.get(at),
                high=contest.highs.get(at),
                place=contest.places.get(at),
                ruled_out=_ruled_out(criteria, option, quality),
            )
            for at, option in enumerate(options)
            for quality in [quality_of(case, criteria, option)]
        ),
        winners=contest.winners,
        settled=bool(contest.winners) and not contest.challengers and not unmet,
        removals=removals,
        weight_ranges=tuple(contest.weight_ranges()),
        flags=(
            *flags.reversals(removals, names),
            *flags.abnormally_low(options, criteria.abnormally_low),
            *flags.past_anchors(contest),
            *flags.double_counting(criteria, workload, [one.option for one in entrants.values()]),
        ),
    )


def contest_among(case: Case, workload: str, options: Sequence[Option]) -> Contest | None:
    """None where nothing is scored."""
    if (criteria := case.criteria) is None or criteria.lacks_anchors(workload):
        return None
    entrants = {}
    for at, option in enumerate(options):
        if not _ruled_out(criteria, option, quality := quality_of(case, criteria, option)):
            entrants[at] = Entrant(option, option.cost_per_result, quality)
    return Contest(criteria, workload, entrants)


def barred(case: Case, option: Option) -> bool:
    """Whether the criteria rule it out at any price."""
    criteria = case.criteria
    if criteria is None or criteria.lacks_anchors(option.workload):
        return False
    return bool(_falls_short(criteria, option, quality_of(case, criteria, option)))


def quality_of(case: Case, criteria: Criteria, option: Option) -> dict[str, Earned]:
    agreed = {score.criterion: score for score in case.panel.agreed if score.offer == option.offer}
    items = (item for item in criteria.items if item.measure != "cost_per_result")
    return {item.id: earned(case, option, item, agreed.get(item.id)) for item in items}


def _ruled_out(criteria: Criteria, option: Option, quality: dict[str, Earned]) -> str:
    if failed := [name.label.lower() for name in option.gates_in("fail")]:
        return say("It fails a gate, which no score offsets: {0}.", listed(failed))
    if option.rank is None:
        return say("It has no complete cost per result.")
    return _falls_short(criteria, option, quality)


def _falls_short(criteria: Criteria, option: Option, quality: dict[str, Earned]) -> str:
    if short := [name.label.lower() for name in option.gates_in("conditional") if name in criteria.must_pass]:
        return say("The criteria ask for a full pass, and it has a conditional one: {0}.", listed(short))
    under = []
    for item in criteria.items:
        if item.minimum is not None and (most := quality[item.id].high) < item.minimum:
            message = say("It earns at most {0} points for {1}, under the minimum of {2}.")
            under.append(message.format(number(most), item.name, number(item.minimum)))
    return joined(under, " ")


def _minimums_open(contest: Contest) -> list[str]:
    """The criteria on which a winner has not yet shown the least points allowed."""
    return [
        item.name
        for item in contest.criteria.items
        if item.minimum and any(contest.points[at][item.id].low < item.minimum for at in contest.winners)
    ]


def _headline(contest: Contest, names: list[str], unmet: list[str]) -> Iterator[str]:
    if not contest.winners:
        yield say("No option can be scored.")
        return
    first = contest.winners[0]
    leaders = listed(names[at] for at in contest.winners)
    low, high = number(contest.lows[first]), number(contest.highs[first])
    if len(contest.winners) > 1:
        yield say("{0} tie on the points earned so far, with {1} out of 100.", leaders, low)
    elif contest.lows[first] < contest.highs[first]:
        yield say("{0} has earned the most points: {1} to {2} out of 100.", leaders, low, high)
    else:
        yield say("{0} has the top score: {1} out of 100.", leaders, low)
    if open_to := either(names[at] for at in contest.challengers):
        yield say("This is not settled: missing answers could still give the top score to {0}.", open_to)
    if unmet:
        yield say("The leader has not yet shown the minimum for {0}.", listed(unmet))
    if all(contest.entrants[at].option.rank != 1 for at in contest.winners):
        yield say("Another option is cheaper per result.")
    if any(contest.entrants[at].option.provisional for at in contest.winners):
        yield say("The leader still has open gates, which no score offsets.")
