"""Which benchmark runs are an option's evidence."""

import math
import re
from collections.abc import Callable
from functools import cache

from tco.case import InferenceEvidence, InferenceWorkload
from tco.datasheets import find_accelerator
from tco.problems import BadInput
from tco.runs import Run
from tco.situation import Situation
from tco.words import listed, say

LENGTHS = ("input_tokens", "output_tokens")
SAME_LENGTH = 0.15
"""Tools draw request lengths at random, so the means of one sweep's runs differ by this much."""
COMPARABLE_LENGTH = 0.25
_LEAST_NEW_SHARE = 0.04
"""So that one point never sets two hit rates apart, however high they are."""

_QUANTISED = re.compile(r"(mx|nv)?fp\d+|bf16|int[48]|w\da\d+|awq|gptq|quantized|dynamic|kv|preview")
_VERSION = re.compile(r"instruct|chat|it|hf|\d{4}")
_SHORT_NAMES = {"dsr1": "deepseek-r1", "llama70b": "llama-3.3-70b"}
"""As InferenceX's site writes them."""
_NAMED_LENGTHS = re.compile(r"(\d{1,4})k(\d{1,4})k by file name")
"""Early InferenceMAX files give their lengths only in their name, which the reader keeps in the layout."""


@cache
def model_key(name: str) -> str:
    """The same for a model's quantised and plain checkpoints, whoever published them."""
    return "".join(_words(name))


def family_key(name: str) -> str:
    """The same for a model's tuned and dated releases too, which share an architecture."""
    return "".join(word for word in _words(name) if not _VERSION.fullmatch(word))


def _words(name: str) -> list[str]:
    name = name.casefold().rstrip("/").rpartition("/")[2]
    name = re.sub(r"(fp\d+)-v\d+$", r"\1", _SHORT_NAMES.get(name, name))  # a second try at quantising
    return [w for w in re.findall(r"[^\W_]+", name) if w != "meta" and not _QUANTISED.fullmatch(w)]


def select(situation: Situation, workload: InferenceWorkload, evidence: InferenceEvidence) -> list[Run]:
    """Raises `BadInput` when the filter leaves nothing, or runs that one pass rate cannot describe."""
    key = _comparison_key(situation)
    stated = evidence.tested_with.model_dump(exclude_none=True)
    files = {
        name: [_completed(run, stated) for run in situation.case.benchmarks[name].runs]
        for name in evidence.file_names()
    }
    runs = [run for found in files.values() for run in found]
    place = f"evidence.{workload.id}.where"
    for field, wanted in evidence.where.model_dump(exclude_none=True).items():
        kept = [run for run in runs if _matches(field, getattr(run, field), wanted, key)]
        if runs and not kept:
            message = say("No run has {0}. The runs have: {1}.", wanted, _values(runs, field))
            raise BadInput(f"{place}.{field}", message)
        runs = kept
    offered = key("hardware", situation.system.accelerator)
    runs = [run for run in runs if key("hardware", run.hardware) == offered] or runs
    runs = [run for run in runs if key("model", run.model) == key("model", workload.model)] or runs
    family = cache(family_key)
    runs = [run for run in runs if family(run.model or "") == family(workload.model)] or runs
    if workload.precision:
        runs = [run for run in runs if key("precision", run.precision) == workload.precision] or runs
    for field in ("hardware", "precision", "model"):
        if len({key(field, getattr(run, field)) for run in runs}) > 1:
            why = (
                say(" A quality pass rate belongs to one model and precision.") if field != "hardware" else ""
            )
            message = say("The runs mix {0}.{1} Choose one.", _values(runs, field), why)
            raise BadInput(f"{place}.{field}", message)
    # Named last, since copying a run costs more than all the filters together.
    names = {id(run): name for name, found in files.items() for run in found}
    nearest = _nearest_lengths(runs, workload)
    if situation.offer.kind != "api":
        nearest = _nearest_cache(nearest, workload)
    return [run if run.file else run.model_copy(update={"file": names[id(run)]}) for run in nearest]


def length_gap(run: Run, workload: InferenceWorkload) -> float | None:
    """The larger relative difference of the two lengths. None unless the run states both."""
    if run.input_tokens is None or run.output_tokens is None:
        return None
    gaps = (run.input_tokens / workload.input_tokens, run.output_tokens / workload.output_tokens)
    return round(max(abs(ratio - 1) for ratio in gaps), 9)


def cache_gap(run: Run, workload: InferenceWorkload) -> float:
    """The relative difference in the input that must be computed: 90% cached is twice the work of 95%."""
    wanted = workload.cached_share or 0
    return round(abs((run.cached_share or 0) - wanted) / max(1 - wanted, _LEAST_NEW_SHARE), 9)


def _nearest_cache(runs: list[Run], workload: InferenceWorkload) -> list[Run]:
    # The cheapest sweep would always be the one with the most input cached.
    if not any(run.cached_share for run in runs):
        return runs
    found = [(run, cache_gap(run, workload), run.unusable(workload.slo.max_failed_share)) for run in runs]
    nearest = min((gap for _, gap, broken in found if not broken), default=math.inf)
    limit = COMPARABLE_LENGTH if nearest <= COMPARABLE_LENGTH else nearest * (1 + SAME_LENGTH)
    return [run for run, gap, broken in found if gap <= limit or (broken and run.cached_share is None)]


def _nearest_lengths(runs: list[Run], workload: InferenceWorkload) -> list[Run]:
    # The cheapest sweep wins, and that would always be the one with the shortest prompts.
    found = [(run, length_gap(run, workload), run.unusable(workload.slo.max_failed_share)) for run in runs]
    nearest = min((gap for _, gap, broken in found if gap is not None and not broken), default=None)
    if nearest is None:
        return runs
    limit = COMPARABLE_LENGTH if nearest <= COMPARABLE_LENGTH else nearest * (1 + SAME_LENGTH)
    # A run that failed reports no lengths, yet it still marks where its sweep broke.
    return [run for run, gap, broken in found if (broken if gap is None else gap <= limit)]


def _completed(run: Run, stated: dict[str, object]) -> Run:
    if not stated and run.input_tokens is not None:
        return run
    if run.input_tokens is None and (named := _NAMED_LENGTHS.search(run.layout or "")):
        stated = dict(zip(LENGTHS, (int(size) * 1024.0 for size in named.groups()), strict=True)) | stated
    blanks = {field: value for field, value in stated.items() if getattr(run, field) is None}
    return run.model_copy(update=blanks) if blanks else run


def _comparison_key(situation: Situation) -> Callable[[str, object], object]:
    @cache
    def key(field: str, value: object) -> object:
        if not isinstance(value, str):
            return value
        if field == "hardware" and (known := find_accelerator(value, situation.case.facts.accelerators)):
            return known.id
        return model_key(value) if field == "model" else value.casefold()

    return key


def _matches(field: str, value: object, wanted: object, key: Callable[[str, object], object]) -> bool:
    if field in LENGTHS and isinstance(value, int | float) and isinstance(wanted, int | float):
        return math.isclose(value, wanted, rel_tol=SAME_LENGTH)
    return key(field, value) == key(field, wanted)


def _values(runs: list[Run], field: str) -> str:
    values = {getattr(run, field) for run in runs}
    return listed(sorted(say("not stated") if value is None else str(value) for value in values)[:12])
