import pytest
from pytest import approx

from tco.inference.bounds import Physics
from tco.inference.quality import wilson
from tco.problems import BadInput
from tests.engine.small import case_data, option, result_of, run
from tests.engine.test_endpoint import api


def sweep(**more):
    return [run(**more), run(16, 900, tpot=30, **more)]


def level(found):
    return found.gates["service_level"].state


def aspect(found, name):
    return next(row for row in found.comparability.aspects if row.name == name)


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"model": "Qwen3-8B"}, "model"),
        ({"model": None}, "model"),
        ({"hardware": "h200"}, "accelerator"),
        ({"hardware": None}, "accelerator"),
        ({"input_tokens": 1251}, "lengths"),
        ({"output_tokens": 749}, "lengths"),
        ({"input_tokens": None}, "lengths"),
        ({"input_tokens": None, "output_tokens": None}, "lengths"),
        ({"input_tokens": None, "output_tokens": None, "layout": "TP1, 8k1k by file name"}, "lengths"),
    ],
)
def test_other_or_unstated_work_leaves_the_service_level_unknown(changes, name):
    found = option(runs=sweep(**changes))
    assert level(found) == "unknown" and found.gates["service_level"].fix
    assert [row.name for row in found.comparability.open] == [name]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"runs": sweep(input_tokens=1250)}, "25% off"),
        ({"runs": sweep(model="meta-llama/Llama-3.1-8B-Instruct")}, "another version"),
        ({"runs": sweep(date="2025-06-01")}, "over a year ago"),
        ({"workload": {"precision": "bf16"}}, "served at bf16"),
        ({"evidence": {"sparse": True}}, "sparsity"),
        ({"evidence": {"power_limit_w": 500}}, "rated at 700 W"),
        ({"evidence": {"quality_sample_size": 20}}, "from 83.9% to 100%"),
    ],
)
def test_smaller_differences_are_warnings(changes, words):
    found = option(**changes)
    assert level(found) == "pass" and any(words in warning for warning in found.warnings)


def test_a_quantised_checkpoint_is_the_same_model():
    assert aspect(option(runs=sweep(model="nvidia/Llama-3.1-8B-FP4-v2")), "model").verdict == "same"


def test_runs_of_unstated_lengths_do_not_displace_those_that_state_them():
    vague = run(rate=9000, input_tokens=None, output_tokens=None, engine="trt")
    for stated in (sweep(), sweep(input_tokens=4000)):
        assert option(runs=[*stated, vague]).value("replica_output_tokens_per_s") == 1000


def test_a_slow_benchmark_of_other_work_does_not_fail_the_offer():
    assert level(option(runs=[run(tpot=99, input_tokens=8000)])) == "unknown"


def test_an_acceptance_covers_one_difference_and_lapses_when_it_changes():
    accepted = {
        "offer": "buy",
        "workload": "work",
        "aspect": "accelerator",
        "tested": "H200 SXM",
        "wanted": "H100 SXM",
        "by": "engineer",
        "date": "2027-01-01",
        "reason": "Same compute.",
    }

    def found(acceptance=accepted, **changes):
        return result_of(case_data(runs=sweep(**changes)) | {"acceptances": [acceptance]}).options[0]

    gate = found(hardware="h200").gates["service_level"]
    assert gate.state == "pass" and "engineer accepted this on 2027-01-01: Same compute." in gate.reason
    assert level(found(hardware="b200")) == level(found(hardware="h200", input_tokens=9)) == "unknown"
    assert level(found(accepted | {"files_sha256": "other"}, hardware="h200")) == "unknown"
    assert level(found(accepted | {"offer": "other"}, hardware="h200")) == "unknown"


def test_a_projection_never_passes_as_measured():
    found = option(evidence={"basis": "projected", "grade": "measured"})
    assert (level(found), found.figures["replica_output_tokens_per_s"].grade) == ("unknown", "estimated")
    assert not aspect(found, "basis").acceptable


def test_an_api_offer_is_compared_on_its_model_but_not_its_hardware():
    assert level(api(runs=sweep(hardware=None))) == "pass"
    assert level(api(runs=sweep(model="Qwen3-8B"))) == "unknown"


def test_the_floors_follow_the_datasheet():
    # Llama 3.1 8B multiplies by 6.98 billion weights; an H100 has 3.35 TB/s and 1,979 dense FP8 TFLOPS.
    floors = option().comparability.floors
    assert floors.tpot_ms == approx(6.98 / 3.35, rel=0.001)
    assert floors.ttft_ms == approx(2 * 6.98 / 1.979, rel=0.001)


@pytest.mark.parametrize("claim", [{"tpot": 2}, {"ttft": 7}, {"rate": 150_000}])
def test_evidence_that_beats_physics_is_flagged(claim):
    found = option(runs=[run(place="row 3", **claim), run(16, 900, tpot=30)])
    assert level(found) == "unknown" and "row 3" in found.gates["service_level"].reason


def test_speculation_may_beat_the_bandwidth_floor():
    assert aspect(option(runs=[run(tpot=2, layout="TP1, mtp speculation")]), "bounds").verdict == "same"


def test_no_real_run_beats_physics(shared):
    from catalog import builtin, shapes
    from formats.reading import read_file
    from tco.datasheets import find_accelerator

    models = {"70b": "Llama 3.3 70B", "dsr1": "DeepSeek-R1", "gptoss": "gpt-oss-120b"}
    checked = 0
    for path in (shared / "samples/inference/inferencex/inferencemax-2025-10").glob("*.json"):
        _, model, lengths = path.stem.split("_")
        for one in read_file(path.name, path.read_bytes()).runs:
            physics = Physics(
                shapes.find_shape(models[model]), find_accelerator(one.hardware, builtin.accelerators())
            )
            assert physics.breach(one.model_copy(update={"input_tokens": int(lengths[0]) * 1024})) is None
            checked += 1
    assert checked == 956


def test_an_estimate_gives_a_graded_figure_that_never_passes():
    found = option(evidence={"file": None, "estimate": True, "grade": "measured"})
    assert level(found) == "unknown" and found.provisional
    assert found.figures["replica_output_tokens_per_s"].grade == "estimated"
    too_tight = option(evidence={"file": None, "estimate": True}, workload={"slo": {"tpot_ms": 0.1}})
    no_shape = option(evidence={"file": None, "estimate": True}, workload={"model": "Ours"})
    assert [(level(o), o.value("cost_per_result")) for o in (too_tight, no_shape)] == [("unknown", None)] * 2
    assert option(evidence={"estimate": True}).value("replica_output_tokens_per_s") == 1000


def test_the_sample_size_gives_the_pass_rate_its_range():
    assert wilson(81 / 263, 263) == approx((0.2553, 0.3662), abs=1e-4)  # Newcombe (1998), table I
    found = option(evidence={"quality_pass_rate": 81 / 263, "quality_sample_size": 263})
    node = found.trace.nodes[found.figures["quality_pass_rate"].node]
    assert (node.low, node.high) == approx((0.2553, 0.3662), abs=1e-4)


def test_a_pass_rate_belongs_to_its_engine_and_an_unchecked_engine_cannot_win():
    check = {"engine": "vLLM", "precision": "fp8", "quality_pass_rate": 0.9}
    runs = [*sweep(), run(rate=5000, engine="trt")]
    found = option(runs=runs, evidence={"quality_pass_rate": None, "quality_checks": [check]})
    assert (found.value("quality_pass_rate"), found.value("replica_output_tokens_per_s")) == (0.9, 1000)
    other = option(evidence={"quality_pass_rate": None, "quality_checks": [check | {"precision": "bf16"}]})
    assert level(other) == "unknown"
    with pytest.raises(BadInput, match=r"quality_checks.1.engine"):
        option(evidence={"quality_checks": [check, check]})
