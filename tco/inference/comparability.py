"""Whether evidence measured the work that is being bought, on the hardware that is offered."""

import hashlib
from collections.abc import Iterable, Iterator

from tco.case import InferenceEvidence, InferenceWorkload
from tco.case.inference import Acceptance
from tco.checks import Check
from tco.datasheets import catalog_name, find_accelerator
from tco.inference.bounds import Floors, Physics
from tco.inference.conditions import NOT_STATED, Aspect, conditions, values
from tco.inference.selection import COMPARABLE_LENGTH, LENGTHS, cache_gap, family_key, length_gap, model_key
from tco.numbers import number, percent
from tco.records import Record
from tco.runs import Run
from tco.situation import Situation
from tco.words import joined, say

_NOTICED_LENGTH = 0.05
_SHOULD_AGREE = ("model", "lengths", "precision", "engine", "sparsity", "basis")


class Comparability(Record):
    aspects: tuple[Aspect, ...]
    files_sha256: str
    floors: Floors | None = None
    """Of the layout that the option was sized from."""

    @property
    def open(self) -> list[Aspect]:
        """The differences that keep the service level unknown."""
        return [aspect for aspect in self.aspects if aspect.verdict == "blocks"]

    @property
    def version(self) -> str:
        """Changes with anything that a person could be accepting."""
        seen = [self.files_sha256, *((aspect.tested, aspect.wanted) for aspect in self.aspects)]
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]

    @property
    def warnings(self) -> list[str]:
        return [aspect.message for aspect in self.aspects if aspect.verdict in ("warning", "accepted")]

    def applied_to(self, checks: Iterable[Check]) -> list[Check]:
        """A benchmark of other work can no more fail an offer than pass it."""
        # A benchmark that does not mention a cache most likely had none, and so did more than the work.
        other_work = any(
            aspect.name == "cache" or (aspect.tested != NOT_STATED and aspect.name != "bounds")
            for aspect in self.open
        )
        kept = [
            c.model_copy(update={"state": "unknown"}) if other_work and c.state == "fail" else c
            for c in checks
        ]
        for aspect in self.aspects:
            if aspect.verdict == "blocks":
                kept.append(Check.unknown(aspect.message, aspect.remedy, "vendor"))
            elif by := aspect.acceptance:
                reason = say("{0} {1} accepted this on {2}: {3}", aspect.message, by.by, by.date, by.reason)
                kept.append(Check.passed(reason))
        return kept


def compare(situation: Situation, runs: list[Run], used: list[Run] | None = None) -> Comparability:
    """What can block is judged on all the selected runs, so that an acceptance outlives a change of price.

    `used` are the runs of the sweep that the option was sized from.
    """
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, InferenceWorkload) and isinstance(evidence, InferenceEvidence)
    runs = [run for run in runs if run.unusable(workload.slo.max_failed_share) is None] or runs
    model, physics = _model(runs, workload), None
    decisive = [model, _lengths(runs, workload)]
    if situation.offer.kind != "api":
        if workload.cached_share or any(run.cached_share for run in runs):
            decisive.append(_cache(runs, workload))
        decisive.append(_accelerator(situation, runs))
        chip = find_accelerator(runs[0].hardware or "", situation.case.facts.accelerators)
        if chip and situation.shape and model.verdict != "blocks":
            physics = Physics(situation.shape, chip, bool(evidence.sparse))
        decisive.append(_bounds(physics, runs))
    files = sorted(situation.case.benchmarks[name].sha256 or name for name in evidence.file_names())
    digest = hashlib.sha256(joined(files, " ").encode()).hexdigest()
    given = list(_acceptances(situation, digest))
    aspects = [
        *(_settled(aspect, given) for aspect in decisive),
        *conditions(situation, workload, evidence, used or runs),
    ]
    floors = physics.of_run(used[0]) if physics and used else None
    return Comparability(aspects=tuple(aspects), files_sha256=digest, floors=floors)


def sender_checks(situation: Situation) -> list[Check]:
    """A debrief prints this reason, so it names neither the rival nor its file."""
    reason = say("A file that this offer's vendor did not send was attached as evidence, and is left out.")
    fix = say("Take it off the offer, or correct who sent it under Benchmarks.")
    found = Check.unknown(reason, fix, "procurement")
    return [found] if situation.held_rival_evidence else []


def between_offers(comparisons: list[Comparability]) -> list[str]:
    """The aspects in which offers' evidence differs, so that part of a lead may not be the hardware's."""
    seen: dict[str, set[str]] = {name: set() for name in _SHOULD_AGREE}
    for aspect in (aspect for comparison in comparisons for aspect in comparison.aspects):
        if aspect.name in seen and aspect.tested != NOT_STATED:
            key = model_key if aspect.name == "model" else str.casefold
            seen[aspect.name].add(key(aspect.tested))
    return [name for name, found in seen.items() if len(found) > 1]


def _acceptances(situation: Situation, digest: str) -> Iterator[Acceptance]:
    for one in situation.case.acceptances:
        ours = (one.offer, one.workload) == (situation.offer.id, situation.workload.id)
        if ours and one.files_sha256 in (None, digest):
            yield one


def _settled(aspect: Aspect, given: list[Acceptance]) -> Aspect:
    difference = aspect.name, aspect.tested, aspect.wanted
    for one in given:
        if aspect.verdict == "blocks" and (one.aspect, one.tested, one.wanted) == difference:
            return aspect.model_copy(update={"verdict": "accepted", "acceptance": one})
    return aspect


def _model(runs: list[Run], workload: InferenceWorkload) -> Aspect:
    tested, wanted = runs[0].model, workload.model
    row = Aspect(name="model", tested=values(run.model for run in runs), wanted=wanted)
    if tested is None:
        return row.judged("blocks", say("The benchmark does not say which model it ran."))
    if model_key(tested) == model_key(wanted):
        return row.judged("same")
    if family_key(tested) == family_key(wanted):
        return row.differs(say("The benchmark ran {0}, which may be another version of {1}.", tested, wanted))
    return row.judged("blocks", say("The benchmark ran {0}, and the workload is {1}.", tested, wanted))


def _accelerator(situation: Situation, runs: list[Run]) -> Aspect:
    known = situation.case.facts.accelerators
    tested = catalog_name(runs[0].hardware or NOT_STATED, known)
    wanted = catalog_name(situation.system.accelerator or "", known)
    row = Aspect(name="accelerator", tested=tested, wanted=wanted)
    if runs[0].hardware is None:
        return row.judged("blocks", say("The benchmark does not say which accelerator it ran on."))
    if tested.casefold() == wanted.casefold():
        return row.judged("same")
    return row.judged("blocks", say("The benchmark ran on {0}, and the offer is for {1}.", tested, wanted))


def _lengths(runs: list[Run], workload: InferenceWorkload) -> Aspect:
    wanted = say("{0} in, {1} out", number(workload.input_tokens), number(workload.output_tokens))
    gaps = [gap for run in runs if (gap := length_gap(run, workload)) is not None]
    if len(gaps) < len(runs):
        row = Aspect(name="lengths", tested=NOT_STATED, wanted=wanted)
        return row.judged("blocks", say("The benchmark does not state both its input and its output length."))
    prompts, replies = (_span([getattr(run, name) for run in runs]) for name in LENGTHS)
    row = Aspect(name="lengths", tested=say("{0} in, {1} out", prompts, replies), wanted=wanted)
    if (gap := max(gaps)) > _NOTICED_LENGTH:
        message = say("The benchmark's lengths ({0} tokens in, {1} out) are {2} off the workload's.")
        message = message.format(prompts, replies, percent(gap, 2))
        return row.judged("blocks" if gap > COMPARABLE_LENGTH else "warning", message)
    if any("by file name" in (run.layout or "") for run in runs):
        return row.judged("same", say("By the file's name."))
    return row.judged("same")


def _cache(runs: list[Run], workload: InferenceWorkload) -> Aspect:
    wanted = percent(workload.cached_share or 0)
    shares = [run.cached_share for run in runs if run.cached_share is not None]
    if not shares or (workload.cached_share and len(shares) < len(runs)):
        row = Aspect(name="cache", tested=NOT_STATED, wanted=wanted)
        return row.judged("blocks", say("The benchmark does not say how much of its input was cached."))
    tested = joined(dict.fromkeys(percent(end) for end in (min(shares), max(shares))), "–")
    row = Aspect(name="cache", tested=tested, wanted=wanted)
    if (gap := max(cache_gap(run, workload) for run in runs)) <= _NOTICED_LENGTH:
        return row.judged("same")
    message = say("The benchmark had {0} of its input cached, and the workload has {1}.", tested, wanted)
    return row.judged("blocks" if gap > COMPARABLE_LENGTH else "warning", message)


def _span(lengths: list[float]) -> str:
    return joined(dict.fromkeys(number(round(end)) for end in (min(lengths), max(lengths))), "–")


def _bounds(physics: Physics | None, runs: list[Run]) -> Aspect:
    floors = physics.of_run(runs[0]) if physics else None
    if physics is None or floors is None or not (floors.tpot_ms or floors.output_tokens_per_s):
        return Aspect(name="bounds", tested=say("not checked"), verdict="unstated")
    for run in runs:
        if run.unusable(1) is None and (breach := physics.breach(run)):
            claimed, allowed = breach
            place = joined((run.file, run.place))
            message = say("A run ({0}) claims {1}, and the datasheet allows {2}.", place, claimed, allowed)
            fix = say(
                "Check its units, model and accelerator count. If cached prompts or speculation "
                "explain it, and you will have them too, accept it with that reason."
            )
            return Aspect(
                name="bounds", tested=claimed, wanted=allowed, verdict="blocks", message=message, fix=fix
            )
    return Aspect(name="bounds", tested=say("within them"), verdict="same")
