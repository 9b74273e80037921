import os
import subprocess

import pytest

from tco.case import WORKLOADS
from tco.proof.commands import SYSTEM_COMMANDS, benchmark_commands
from tests.engine.small import INFERENCE, TRAINING, monthly, option

SYSTEM = {"accelerator": "h100-sxm", "accelerators": 8, "max_kw": 10}
SERVERS = {"hours": 168, "scope": "server", "devices": 2, "mean_power_w": 14_000, "grade": "measured"}
CHIPS = SERVERS | {"scope": "accelerators", "devices": 4, "mean_power_w": 2400}
FILE = {"name": "log.txt", "sha256": "a" * 64}
PASSED = {"outcome": "passed", "by": "Platform", "files": [FILE]}


def soaked(soak, **system):
    return option(site={"energy_price": 0.1}, offer={"system": SYSTEM | system, "proof": {"soak": soak}})


def test_a_soak_test_sets_the_energy_bill():
    found = soaked(SERVERS, busy_kw=9, idle_kw=2)
    # Two units, ten of sixteen accelerators busy, at 7 kW in place of 9.
    assert monthly(found, "energy")[1] == pytest.approx(2 * (2 + 5 * 10 / 16) * 730 * 1.5 * 0.1)
    node = next(node for node in found.trace.nodes if node.key.endswith("busy_kw"))
    assert (node.value, node.grade) == (7, "measured")


def test_chips_alone_never_pass_for_the_server():
    found = soaked(CHIPS)
    assert found.proof.busy_kw == pytest.approx(8 * 0.6 + (10 - 5.6) / 2)
    assert next(node for node in found.trace.nodes if node.key.endswith("busy_kw")).grade == "estimated"
    assert soaked(CHIPS, busy_kw=8).proof.busy_kw is None
    assert soaked(CHIPS, busy_kw=4).proof.busy_kw == pytest.approx(7)


@pytest.mark.parametrize(
    ("soak", "busy_kw", "says"),
    [
        (SERVERS | {"hours": 0.01}, None, "ten minutes"),
        (SERVERS | {"devices": None}, None, "how many devices"),
        (SERVERS | {"mean_busy_percent": 5}, None, "only 5% busy"),
        (SERVERS | {"mean_power_w": 0}, None, "too little"),
        (SERVERS | {"accelerator": "MI300X"}, None, "ran on MI300X"),
        (CHIPS | {"accelerator": "NVIDIA GeForce RTX 4090"}, None, "ran on NVIDIA GeForce RTX 4090"),
        (CHIPS | {"mean_power_w": 400}, None, "look idle"),
        (SERVERS | {"devices": 1}, 10, "above the rated 10 kW"),
        (SERVERS | {"peak_memory_gib": 79, "memory_gib": 79.6}, 7, "Memory peaked at 79 GiB"),
    ],
)
def test_a_doubtful_soak_test_is_flagged(soak, busy_kw, says):
    found = soaked(soak)
    assert found.proof.busy_kw == busy_kw
    assert says in " ".join(found.warnings)


def test_a_tick_is_checked_against_what_else_is_known():
    checks = {
        "exact_system": PASSED | {"system": "8 b200"},
        "frozen_software": PASSED,
        "acceptance_criteria": PASSED | {"files": []},
        "data_loading": {"outcome": "waived", "by": "Lead", "note": "No data set."},
        "target_scale": PASSED,
        "cold_start": PASSED | {"outcome": "failed", "note": "Took an hour."},
        "soak": PASSED,
        "second_review": PASSED | {"by": "platform"},
    }
    proof = {"checks": checks, "accelerators_tested": 8, "soak": SERVERS | {"hours": 48}}
    found = option(training=True, offer={"proof": proof, "units": 4})
    assert {item.id: item.status for item in found.proof.items} == {
        "exact_system": "open",
        "frozen_software": "shown",
        "acceptance_criteria": "claimed",
        "production_lengths": "open",
        "data_loading": "waived",
        "target_scale": "contradicted",
        "cold_start": "failed",
        "injected_failure": "open",
        "soak": "contradicted",
        "second_review": "contradicted",
    }
    assert "The trial used 8 accelerators, and one job needs 32." in found.warnings


@pytest.mark.parametrize("model", ["Llama 3.1 8B", '-it\'s "$HOME" `echo a`; $(echo b)\nc'])
def test_a_shell_hands_the_model_over_as_typed(tmp_path, model):
    """The tools are stand-ins that record their arguments."""
    for tool, records in (("vllm", '"$@"'), ("torchrun", '"MODEL=$MODEL"')):
        (tmp_path / tool).write_text(f"#!/bin/sh\nprintf '%s\\0' {records} >> calls\n")
        (tmp_path / tool).chmod(0o755)
    given = dict.fromkeys(("WEIGHTS", "TP", "HOSTS", "PER_HOST", "HEAD", "TRAIN_SCRIPT"), "1")
    environment = given | {"PATH": f"{tmp_path}:{os.defpath}", "RATES": "2 4"}
    for data in (INFERENCE, TRAINING):
        for command in benchmark_commands(WORKLOADS[data["kind"]].load(data | {"model": model})):
            subprocess.run(["sh", "-ec", f"{command.text}\nwait"], cwd=tmp_path, env=environment, check=True)
    words = (tmp_path / "calls").read_text().split("\0")
    assert words.count(f"--model={model}") == 12
    assert {f"--served-model-name={model}", f"MODEL={model}", "work-rate-4.json", "50,90,99,100"} <= set(
        words
    )
    assert words[words.index("--random-input-len") + 1] == "1000"


def test_the_other_commands_parse():
    for command in SYSTEM_COMMANDS:
        assert subprocess.run(["sh", "-nc", command.text]).returncode == 0
