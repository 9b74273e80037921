"""Which of the models in a file did a contract's work."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from tco.case import Case
from tco.contract.records import Terms
from tco.inference.selection import family_key
from tco.problems import BadInput
from tco.words import joined, say

_DATED = re.compile(r"[-@]20\d\d-?\d\d-?\d\d$")


def _families(model: str) -> set[str]:
    """A server may give the folder that it loaded, such as `models--Qwen--Qwen3-8B/snapshots/1f0c`."""
    return {family_key(_DATED.sub("", part)) for part in re.split(r"/|--", model)} - {""}


def models_by_workload(
    case: Case, terms: Terms, workloads: Sequence[str], models: Collection[str]
) -> dict[str, set[str]]:
    """Models that are none of theirs are left out. A file that names no model is taken at its word."""
    found, named = defaultdict(set), terms.named_models
    families = {name: family_key(_DATED.sub("", case.workload(name).model)) for name in workloads}
    for model in models:
        if (model.casefold() in named) or {*models} == {""}:
            whose = [name for name in workloads if named.get(model.casefold()) in (name, "", None)]
        elif model in workloads:
            whose = [model]
        else:
            whose = [name for name in workloads if families[name] in _families(model)]
        if len(whose) > 1:
            raise BadInput("workload", say("Must be one of: {0}.", joined(whose)))
        for name in whose:
            found[name].add(model)
    if models and not found:
        message = say(
            "The files are of {0}, and the contract is for {1}. If it runs under another name, "
            "add that to the contract's terms.",
            joined(sorted(filter(None, models))[:10]),
            joined(dict.fromkeys(case.workload(name).model for name in workloads)),
        )
        raise BadInput("files", message)
    return dict(found)
