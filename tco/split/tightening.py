"""Solves with lines that lie under each option's cost, and cuts them finer where an award rests on one."""

from collections.abc import Mapping
from dataclasses import replace

from tco.split.candidates import Candidate
from tco.split.problem import Problem, Solution
from tco.split.solver import solve

_MOST_CUTS = 16
_MOST_BANDS = 150
"""A larger problem takes all of its time to solve once."""
_CLOSE = 1e-6


def tight_solution(problem: Problem, candidates: Mapping[int, Candidate]) -> tuple[Problem, Solution | None]:
    """The finer problem, and the cheapest solution that was met on the way, at its cost on the curves."""
    found: list[Solution] = []
    for _ in range(_MOST_CUTS):
        solution = solve(problem) if problem.bands else None
        if solution is None:
            return problem, None
        short = {pick.band.option: candidates[pick.band.option].understated(pick) for pick in solution.picks}
        found.append(replace(solution, cost=solution.cost + sum(short.values())))
        best, bound = min(found, key=lambda each: each.cost), solution.cost * (1 - solution.gap)
        close = _CLOSE * abs(best.cost)
        loose = [pick for pick in solution.picks if short[pick.band.option] > close / len(short)]
        if not loose or best.cost - bound <= close:
            return problem, replace(best, gap=solution.gap)
        if solution.gap or len(problem.bands) > _MOST_BANDS:
            break
        kept = [band for band in problem.bands if not any(band == pick.band for pick in loose)]
        finer = [band for pick in loose for band in candidates[pick.band.option].cut_at(pick)]
        problem = replace(problem, bands=[*kept, *finer])
    return problem, replace(best, gap=min(1, 1 - bound / best.cost) if best.cost > 0 else 0)
