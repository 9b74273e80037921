"""What breaks a program that was written against an earlier answer. New keys never do."""

import re

# They say what a thing is, and a list's items are paired by them.
NAMES = ("id", "offer", "workload", "site", "currency", "kind", "format", "code", "path", "valid", "status")
# A correction may move these. A factor of ten is another unit, or another meaning.
FIGURES = ("cost_per_result", "present_cost", "units", "p50", "total", "output_tokens_per_s", "mean_power_w")
# Sentences that are made when they are asked for, and may be reworded.
WORDING = ("headlines", "formula")
# Only a late offer has these. CHANGELOG.md has the correction to ready dates, after which one is on time.
ONLY_WHEN_LATE = re.compile(r".*\.(bridge|lateness_floor|delivery\.checks\[0\]\.(fix|owner))")


def breaks(old, new, *, stored, place="answer"):
    """A stored answer keeps every value. A computed one keeps its keys, their types, names and units."""
    # Under `figures`, a figure's name holds the address of its explanation, which moves with the method.
    key = "" if ".figures." in place else place.rpartition(".")[2]
    if not stored and None in (old, new) and key not in NAMES + FIGURES:
        return
    if _kind(old) != _kind(new):
        yield f"{place} was {_kind(old)} and is {_kind(new)}"
    elif isinstance(old, dict):
        for name, value in old.items():
            if name in new:
                exact = stored and name not in WORDING
                yield from breaks(value, new[name], stored=exact, place=f"{place}.{name}")
            elif stored or not ONLY_WHEN_LATE.fullmatch(f"{place}.{name}"):
                yield f"{place}.{name} is gone"
    elif isinstance(old, list):
        yield from _in_list(old, new, stored, place)
    elif old != new and (stored or key in NAMES or (key in FIGURES and not _same_scale(old, new))):
        yield f"{place} was {old!r} and is {new!r}"


def _in_list(old, new, stored, place):
    if stored and len(old) != len(new):
        yield f"{place} had {len(old)} items and has {len(new)}"
    for position, item in enumerate(old):
        here, names = f"{place}[{position}]", _names(item)
        if stored or not names:
            # Warnings and findings come and go with corrections.
            candidates = new[position : position + 1]
        elif not (candidates := [each for each in new if names.items() <= _names(each).items()]):
            yield f"{here} is gone: {names}"
        yield from min(
            (list(breaks(item, each, stored=stored, place=here)) for each in candidates), key=len, default=()
        )


def _names(item):
    return {name: item[name] for name in NAMES[:4] if name in item} if isinstance(item, dict) else {}


def _kind(value):
    return "number" if type(value) in (int, float) else type(value).__name__


def _same_scale(old, new):
    old, new = abs(float(old)), abs(float(new))
    return max(old, new) < 10 * min(old, new)
