"""What lies around an MLPerf Inference result: its path, its system file and its accuracy file."""

import json
import re
from dataclasses import dataclass
from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark
from formats.inference.hardware import hardware_name
from formats.source import Source
from tco.words import joined, say

SYSTEM_KEYS = ("accelerator_model_name", "number_of_nodes", "accelerators_per_node")
"""The accelerator's name, the nodes, and the count in each node."""
_PATH = re.compile(
    r"(?:(?:(?:^|/)(?P<division>closed|open|network)/[^/]+/results)?(?:^|/)(?P<system>[^/]+))?"
    r"(?:^|/)(?P<model>[^/]+)/(?P<scenario>offline|server|interactive|singlestream|multistream)"
    r"(?P<rest>/(?:test\d+/)?performance(?:/run_\d+|/ranging)?)/[^/]+$",
    re.IGNORECASE,
)
_PART = re.compile(r"([^,()]+)\(x ?(\d{1,6})\)", re.IGNORECASE)
_SCORE = re.compile(r"""['"]([\w@ -]{1,40})['"]: ?(?:np\.\w+\()?['"]?(\d{1,15}(?:\.\d+)?)(?![\de])""")
_HASH = re.compile(r"^hash=[0-9a-f]{64}\s*\Z", re.MULTILINE)
_ACCURACY_SIGN = re.compile(
    _HASH.pattern + r"|['\"](?:tokens_per_sample|gen_tok_len)['\"]: ?['\"]?\d", re.MULTILINE
)
_NO_RUNS = say("Holds no run by itself. Import the MLPerf submitter's folder, with its results and systems.")


@dataclass(frozen=True)
class System:
    accelerator: str | None = None
    count: int | None = None

    @property
    def hardware(self) -> str | None:
        """A mix of accelerators is named as one, so that it never passes for either."""
        label = self.accelerator or ""
        names = [name for name, _ in _PART.findall(label)] or [label]
        return "+".join(dict.fromkeys(filter(None, map(hardware_name, names)))) or None


def system_of(row: Fields, keys: tuple[str, str, str] = SYSTEM_KEYS) -> System:
    """Counts such as `(x16)` in the name outrank nodes × accelerators per node, which can overstate."""
    accelerator = row.text(keys[0])
    if (accelerator or "").lower() in ("n/a", "none", "-"):
        accelerator = None
    named = sum(int(count) for _, count in _PART.findall(accelerator or ""))
    factors = [re.fullmatch(r"(\d{1,6})(?:\.0)?", row.text(key) or "") for key in keys[1:]]
    product = int(factors[0][1]) * int(factors[1][1]) if factors[0] and factors[1] else 0
    return System(accelerator, named or product or None)


def surroundings(source: Source, scenario: str | None, doubts: list[str]) -> dict[str, Any]:
    """The fields of a run that only the repository's layout gives."""
    path = _PATH.search((source.location or source.name)[-1000:])
    if not path:
        doubts.append(say("The file names neither the model nor the hardware. Give them with the evidence."))
        return {"layout": scenario}
    to_scenario = "../" * path["rest"].count("/")
    described: dict[str, Any] = {"model": path["model"]}
    is_open = (path["division"] or "").lower() == "open"
    if is_open:
        doubts.append(say("An open-division result may use an altered model."))
    described["layout"] = joined((path["system"], path["scenario"], "open division" if is_open else None))
    file = path["system"] and source.beside(f"{to_scenario}../../../../systems/{path['system']}.json")
    if file:
        if file.json_problem:
            raise file.json_problem
        row = Fields(file.name, file.json)
        system = system_of(row)
        described |= {"hardware": system.hardware, "accelerator_count": system.count}
        described["engine_version"] = row.text("framework")
    else:
        doubts.append(say("The system file was not found. Give the hardware with the evidence."))
    if accuracy := source.beside(f"{to_scenario}accuracy/accuracy.txt"):
        described["scores"] = _scores(accuracy) or None
    if "/test" in path["rest"].lower():
        described["invalid"] = "it is a compliance test, not a result"
    elif path["rest"].lower().endswith("/ranging"):
        doubts.append(say("This is the run that sets the power meter's range. The result is in run_1."))
    return described


def _scores(source: Source) -> dict[str, float]:
    """From the last line that has any. It is a Python dictionary, at the end of what may be a long log."""
    found = (_SCORE.findall(line) for line in reversed(source.text[-20_000:].split("\n")))
    return {name: float(value) for name, value in next(filter(None, found), [])}


def is_system(source: Source) -> bool:
    row = source.json
    if not isinstance(row, dict) or not {"accelerators_per_node", "system_type"} <= row.keys():
        return False
    # MLPerf Training's system files have the same keys, and a status such as "Available on-premise".
    return row.get("status") in ("available", "preview", "rdi")


def read_system(source: Source) -> InferenceBenchmark:
    row = Fields(source.name, source.json)
    system = system_of(row)
    for key in ("system_type", "status", "system_name", "submitter", "framework"):
        row.text(key)
    described = {"accelerator": system.accelerator, "accelerator_count": system.count}
    return _without_runs("mlperf-system", described, json.dumps(row.kept()))


def is_accuracy(source: Source) -> bool:
    return not source.json_lines and bool(_ACCURACY_SIGN.search(source.text[-2000:]))


def read_accuracy(source: Source) -> InferenceBenchmark:
    scores = _scores(source)
    stated_hash = _HASH.search(source.text[-2000:])
    kept = f"Results\n{scores}\n{stated_hash[0] if stated_hash else ''}"
    return _without_runs("mlperf-accuracy", {"scores": scores}, kept)


def is_detail_log(source: Source) -> bool:
    head = source.text[:2000]
    is_replies = head.startswith("[") and '"seq_id"' in head and '"qsl_idx"' in head
    return is_replies or (head.startswith(":::MLLOG") and '"loadgen_version"' in head)


def read_detail_log(source: Source) -> InferenceBenchmark:
    """Left unrecognised, one would pass for a training log and the other, published cut short, for damage."""
    return _without_runs("mlperf-detail", {}, ':::MLLOG {"key": "loadgen_version"}\n')


def _without_runs(format: str, described: dict[str, Any], kept: str) -> InferenceBenchmark:
    return InferenceBenchmark(
        format=format, runs=(), described=described, warnings=(_NO_RUNS,), keep=kept.encode
    )
