import pytest
from pytest import approx

from tests.engine.small import CLOUD, OFFER, line, monthly, option, run


def moved(chip="mi300x", packages=("tensorrt-llm",), offer=None, rfp=None, **software):
    listed = [{"name": each} if isinstance(each, str) else each for each in packages]
    stated = {"platform": "cuda", "dependencies": listed, "cuda_kernels": 0, "triton_kernels": 0} | software
    system = {"system": OFFER["system"] | {"accelerator": chip}, "delivery": "2027-01-02"}
    runs = [run(hardware=chip), run(16, 900, tpot=30, hardware=chip)]
    return option(workload={"software": stated}, offer=system | (offer or {}), runs=runs, rfp=rfp)


def test_tensorrt_llm_costs_amd_weeks_and_nvidia_nothing():
    amd, nvidia = moved(), moved("h100-sxm")
    # Setup and one replacement take 4 to 12 weeks each. Two engineers share 16 weeks, at 200,000 a year.
    found = amd.portability
    assert (found.low_weeks, found.weeks, found.high_weeks, found.delay_days) == (8, 16, 24, 56)
    assert amd.categories["migration"].value == approx(61_538.46)
    assert monthly(amd, "engineering") == approx([0] + [125_000 / 12] * 12)
    assert amd.gates["software"].state == "conditional"
    assert amd.value("software_score") == found.score == approx(69.23, abs=0.01)
    assert amd.value("present_cost") - nvidia.value("present_cost") == approx(186_538.46)
    assert (nvidia.gates["software"].state, nvidia.value("software_score")) == ("pass", 100)
    assert not {"migration", "engineering"} & nvidia.categories.keys()


def test_it_works_towards_nvidia_too():
    found = moved("h100-sxm", ["torch", "amdsmi"], platform="rocm", cuda_kernels=2, triton_kernels=4)
    assert found.value("porting_weeks") == approx(8 + 0.6 + 8 + 2 * 2.5 + 4 * 1.25)


def test_unstated_software_adds_nothing():
    found = option()
    assert (found.gates["software"].state, found.portability.score) == ("unknown", None)
    assert "porting" in found.not_assessed
    assert "migration" not in found.categories


@pytest.mark.parametrize(
    ("packages", "state", "weeks"),
    [
        (["marlin", "mystery"], "fail", 25),
        ([{"name": "marlin", "use": "no_accelerator"}], "fail", 25),
        ([{"name": "marlin", "use": "optional"}], "pass", 8),
        (["mystery"], "unknown", 8),
        ([], "unknown", 8),
        ([{"name": "mystery", "use": "no_accelerator"}, "NumPy"], "pass", 8),
        (["torch", "nvidia-cudnn-cu12", "nvidia-cublas-cu12", "triton"], "pass", 8.6),
        (["nvidia-cufft-cu12", "nvidia-cublas-cu12"], "pass", 10),
        ([{"name": "flash_attn", "version": "2.8.3"}], "pass", 8.6),
        ([{"name": "flash_attn", "version": ">=3.0"}], "conditional", 16),
    ],
)
def test_ratings(packages, state, weeks):
    found = moved(packages=packages)
    assert (found.gates["software"].state, found.value("porting_weeks")) == (state, approx(weeks))


def test_uncounted_kernels_are_unknown():
    found = moved(packages=["torch"], cuda_kernels=None)
    assert (found.gates["software"].state, found.value("software_score")) == ("unknown", None)


def test_quoted_figures_replace_the_assumptions():
    once, yearly = (line(30_000, "order", every, "migration") for every in ("once", "year"))
    ported = moved(offer={"lines": [line(100_000), once], "porting_weeks": 3})
    assert (ported.categories["migration"].value, ported.portability.delay_days) == (30_000, 21)
    assert ported.categories["engineering"].value == approx(125_000)
    assert "engineering" not in moved(offer={"lines": [line(100_000), once, yearly]}).categories


def test_own_estimates():
    efforts = [{"platform": "rocm", "replace": 2}]
    found = moved(efforts=efforts, engineer_cost=52_000, keeps_platform=False)
    assert found.categories["migration"].value == approx(10_000)
    assert "engineering" not in found.categories


def test_the_default_salary_is_converted_or_missing():
    assert moved(rfp={"currency": "MXN"}).missing == ("migration",)
    found = moved(rfp={"currency": "MXN", "fx": {"USD": 20}})
    assert found.categories["migration"].value == approx(1_230_769.23)


def test_a_long_port_misses_the_date():
    assert moved().gates["delivery"].state != "fail"
    assert moved(cuda_kernels=10).gates["delivery"].state == "fail"


def test_cloud_only_chips_are_flagged():
    found = moved("tpu-v6e", ["jax"], CLOUD)
    assert found.gates["software"].state == "conditional"
    assert found.gates["software"].reason.startswith("Lock-in")
