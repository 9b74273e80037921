"""Invented cases and quotes, with results that were worked out apart from this code, by a model."""

import json
from pathlib import Path

import yaml

from formats.case_file import read_case

FOLDER = Path(__file__).parent
QUOTES = FOLDER / "quotes"
NAMES = ("chat-mexico", "pretrain-chile")


def expected(name, kind="options"):
    return json.loads((FOLDER / f"{name}.expected.json").read_text())[kind]


def case_file(name):
    """Needs no other file. The public benchmark that it cites gives way to one run at each expected rate."""
    data, benchmarks = yaml.safe_load((FOLDER / f"{name}.yaml").read_text(encoding="utf-8")), {}
    steps = {option["offer"]: option["steps"] for option in reversed(expected(name))}
    for offer in data["offers"]:
        if "file" in (evidence := offer["evidence"][data["workloads"][0]["id"]]):
            run = evidence["where"] | _run(data["workloads"][0], steps[offer["id"]])
            benchmarks.setdefault(evidence["file"], {"sha256": "0" * 64, "runs": []})["runs"].append(run)
    return yaml.safe_dump(data | {"benchmarks": benchmarks}, sort_keys=False).encode()


def standalone(name):
    return read_case(name, case_file(name), open_file=None)


def _run(workload, steps):
    return {
        **{key: workload[key] for key in ("model", "input_tokens", "output_tokens")},
        "accelerator_count": steps["accelerators_per_replica"],
        "output_tokens_per_s": steps["replica_output_tokens_per_s"],
        "concurrency": 64,
        "ttft_ms": {99: 500},
        "tpot_ms": {99: 20},
    }
