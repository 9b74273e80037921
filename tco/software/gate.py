"""The `software` gate."""

from collections.abc import Iterator

from tco.case.software import PLATFORMS, Platform
from tco.checks import Check, Gate, Owner, State
from tco.expression import Expr, constant, most, step
from tco.names import Omission
from tco.numbers import number
from tco.records import Record
from tco.sized import SizedOption
from tco.software.effort import SOURCE, Move, Task, platform_of, porting_time
from tco.software.ratings import Rated
from tco.words import joined, say

_CLOUD_ONLY = ("tpu", "neuron")
_WEEKS_THAT_SCORE_NOTHING = 52


class Work(Record):
    kind: str
    """A field of `Effort`."""
    count: int
    weeks: float
    low_weeks: float
    high_weeks: float


class Portability(Record):
    """Weeks are engineer-weeks. A figure that was not assessed is None."""

    platform: Platform | None
    lock_in: bool
    libraries: tuple[Rated, ...] = ()
    work: tuple[Work, ...] = ()
    weeks: float | None = None
    low_weeks: float | None = None
    high_weeks: float | None = None
    delay_days: int | None = None
    porting_quoted: bool = False
    upkeep_quoted: bool = False
    score: float | None = None
    """0 to 100. None while something that could add work is unknown."""


def software(sized: SizedOption) -> Gate:
    situation, notes = sized.situation, sized.notes
    move, platform = Move.of(situation), platform_of(situation)
    found: dict[str, object] = {"platform": platform, "lock_in": platform in _CLOUD_ONLY}
    if move is None:
        notes.not_assessed.append(Omission.PORTING)
        checks = [_unassessed(sized)]
    elif not move.needed:
        reason = say("The software already runs on {0}, so there is nothing to port.", PLATFORMS[move.to])
        checks = [Check.passed(reason, name="porting")]
        found |= {"weeks": 0, "low_weeks": 0, "high_weeks": 0, "delay_days": 0}
    else:
        checks = [*_libraries(move), *_gaps(move)]

        work = list(map(_work, move.tasks))
        least, longest = sum(each.low_weeks for each in work), sum(each.high_weeks for each in work)
        found |= {
            "libraries": move.rated,
            "work": work,
            "weeks": float(move.weeks),
            "low_weeks": least,
            "high_weeks": longest,
            "delay_days": sum(leg.days for leg in porting_time(situation)),
            "porting_quoted": move.is_quoted(recurring=False),
            "upkeep_quoted": move.is_quoted(recurring=True),
        }
        notes.figures["porting_weeks"] = move.weeks
        if any(check.state == "unknown" for check in checks):
            notes.warnings.append(
                say("The porting estimate leaves out unrated packages and uncounted kernels.")
            )
        to, low, high = PLATFORMS[move.to], number(least), number(longest)
        reason = say("Moving to {0} takes an estimated {1} to {2} engineer-weeks.", to, low, high)
        checks.append(Check.passed(reason, name="porting"))
    if move and (score := _score(move, {check.state for check in checks})) is not None:
        notes.figures["software_score"] = step(say("Software score"), score, say("points"), SOURCE)
        found["score"] = float(score)
    if platform in _CLOUD_ONLY:
        chips = PLATFORMS[platform]
        reason = say("Lock-in: {0} chips are rented from one cloud, so leaving means porting.", chips)
        notes.warnings.append(reason)
        fix = say("Agree exit terms, or keep the software running on a second platform.")
        checks.append(_open("lock_in", "conditional", reason, fix, "procurement"))
    notes.parts["portability"] = Portability.load(found)
    return Gate.of(checks)


def _open(name: str, state: State, reason: str, fix: str, owner: Owner = "engineering") -> Check:
    return Check(name=name, state=state, reason=reason, fix=fix, owner=owner)


def _unassessed(sized: SizedOption) -> Check:
    if sized.situation.workload.software is None:
        fix = say("Import the workload's dependency list, and say which platform it runs on today.")
        return _open("porting", "unknown", say("The workload's software is not stated."), fix)
    reason = say("The software platform of {0} is not known.", sized.situation.system.accelerator)
    fix = say("Name an accelerator from the catalog, or add this one to it with its maker.")
    return _open("platform", "unknown", reason, fix, "procurement")


def _score(move: Move, states: set[State]) -> Expr | None:
    if not move.needed or "fail" in states:
        return constant(0 if move.needed else 100)
    return None if "unknown" in states else most(0, 100 * (1 - move.weeks / _WEEKS_THAT_SCORE_NOTHING))


def _work(task: Task) -> Work:
    count = int(float(task.count))
    ends = {"low_weeks": count * task.low_each, "high_weeks": count * task.high_each}
    return Work(kind=task.kind, count=count, weeks=count * float(task.weeks_each), **ends)


def _libraries(move: Move) -> Iterator[Check]:
    def names(status: str, *, required: bool = True) -> str:
        found = [n for e in move.rated if (e.status, e.required) == (status, required) for n in e.packages]
        return joined(found[:8]) + (say(" (+{0})", len(found) - 8) if len(found) > 8 else "")

    to = PLATFORMS[move.to]
    if found := names("no_route"):
        fix = say("Mark it optional if the work can do without it, or record a route in the catalog.")
        yield _open("no_route", "fail", say("Required, with no route to {0}: {1}.", to, found), fix)
    if found := names("replace"):
        fix = say("Try the replacement on this workload, and check its speed and quality.")
        yield _open("replace", "conditional", say("To be replaced on {0}: {1}.", to, found), fix)
    if found := names("partial"):
        fix = say("Check that the features you use are among those supported.")
        yield _open("partial", "conditional", say("Only partly supported on {0}: {1}.", to, found), fix)
    if found := names("unknown"):
        fix = say(
            "Rate each in the catalog, or mark it as using no accelerator on the workload's software page."
        )
        yield _open("unrated", "unknown", say("Not rated for {0}: {1}.", to, found), fix)
    if found := names("no_route", required=False):
        yield Check.passed(say("Optional, and left behind: {0}.", found), name="left_behind")


def _gaps(move: Move) -> Iterator[Check]:
    if not move.software.dependencies:
        fix = say("Import the workload's dependency list.")
        yield _open("packages", "unknown", say("No packages are listed."), fix)
    if move.software.cuda_kernels is None or move.software.triton_kernels is None:
        fix = say("Give the numbers of custom CUDA and Triton kernels. Write 0 for none.")
        yield _open("kernels", "unknown", say("Custom kernels are not counted."), fix)
