"""Every analysis of one workload's options."""

from collections.abc import Callable, Sequence

import numpy as np

from tco.analysis import scenarios, sensitivity
from tco.analysis.break_even import break_evens
from tco.analysis.changes import places_of
from tco.analysis.commitment import commitments
from tco.analysis.simulation import chance_late, simulate, spreads
from tco.analysis.winners import winner_map
from tco.case import Case, TrainingWorkload, Workload
from tco.case.analysis import Analysis
from tco.findings.analysis import Lot
from tco.results import Option
from tco.words import say


def analyse(
    case: Case,
    workload: Workload,
    ranked: Sequence[Option],
    analysis: Analysis,
    progress: Callable[[str], object],
) -> tuple[list[Option], Lot]:
    """The options with their findings added, and the findings that concern them all."""
    options = list(ranked)
    field = sorted((at for at, o in enumerate(options) if o.rank), key=lambda at: options[at].rank or 0)
    lot = Lot()
    if analysis.draws:
        progress(say("Simulating {0}", workload.id))
        lot = _simulated(options, field, analysis)
        if isinstance(workload, TrainingWorkload) and workload.deadline_days:
            options = [_with_chance_late(option, workload.deadline_days, analysis) for option in options]
        market = {
            "break_evens": break_evens(case, {at: options[at] for at in field}),
            "commitments": tuple(commitments(places_of(case, workload), options, analysis)),
        }
        lot = lot.model_copy(update=market)
    if not field:
        return options, lot
    progress(say("Trying scenarios for {0}", workload.id))
    tried = analysis.scenarios or scenarios.USUAL
    outcomes = (scenarios.outcome(case, workload, options, each) for each in tried)
    more = {"scenarios": tuple(outcomes), "winners": winner_map(case, workload, options)}
    return options, lot.model_copy(update=more)


def _with_chance_late(option: Option, deadline_days: float, analysis: Analysis) -> Option:
    if option.spread is None:
        return option
    spread = option.spread.model_copy(update={"chance_late": chance_late(option, deadline_days, analysis)})
    return option.model_copy(update={"spread": spread})


def _simulated(options: list[Option], field: list[int], analysis: Analysis) -> Lot:
    priced = [at for at, option in enumerate(options) if option.priced]
    costs = simulate([options[at] for at in priced], analysis)
    curves = {at: sensitivity.curves(options[at], analysis.widths) for at in priced}
    for at, spread in zip(priced, spreads(costs, [at in field for at in priced]), strict=True):
        swung = spread.model_copy(update={"swings": sensitivity.swings(options[at], curves[at])})
        options[at] = options[at].model_copy(update={"spread": swung})
    if len(field) < 2:
        return Lot(draws=analysis.draws, seed=analysis.seed)
    drawn = dict(zip(priced, costs, strict=True))
    holds, rival = min((float(np.mean(drawn[field[0]] < drawn[at])), at) for at in field[1:])
    questions = sensitivity.questions({at: options[at] for at in field}, curves)
    return Lot(draws=analysis.draws, seed=analysis.seed, lead_holds=holds, rival=rival, questions=questions)
