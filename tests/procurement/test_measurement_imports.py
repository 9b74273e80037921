from pathlib import Path

import pytest

from procurement.intake.presets.library import WORKLOADS
from procurement.models import Workload
from procurement.records import parts
from tests.procurement.building import client_of, person
from tests.procurement.test_imports import apply, start

FIXTURES = Path(__file__).parents[1] / "formats" / "fixtures"
TRAINING = {
    "id": "tune",
    "kind": "training",
    "model": "m",
    "active_params": 8e9,
    "tokens": 1e9,
    "runs_per_year": 2,
}


@pytest.fixture
def send(finish_jobs, rfp, lead):
    def send(name, content=None):
        url = start(lead, rfp, {name: content or (FIXTURES / name).read_bytes()})["Location"]
        finish_jobs()
        (item,) = lead.get(url).json()["items"]
        return item

    return send


def page_of(rfp):
    return rfp.import_items.last().get_absolute_url()


def test_a_config_and_a_trace_go_to_the_workload(send, rfp, lead):
    key = rfp.workloads.get().key
    item = send("model-config.json")
    assert apply(client_of("nobody"), item, workload=key).status_code == 404
    assert apply(lead, item, workload="other").status_code == 400
    assert apply(lead, item, workload=key).status_code == 200
    send("trace.csv", b"time,input_tokens,output_tokens,prompt\n0,10,1,secret\n4000,30,3,secret\n")
    assert 'name="time_unit"' in lead.get(page_of(rfp)).text
    lead.post(page_of(rfp), {"workload": key, "time_unit": "milliseconds"})
    workload = rfp.workloads.get().record()
    assert (workload.shape.experts, workload.traffic.duration_s) == (4, 4)
    assert rfp.import_items.last().sha256 in workload.traffic.source
    assert not rfp.import_items.exclude(file=None)


def test_fabric_tests_are_named_and_counted_once_and_a_soak_is_kept(send, rfp, lead):
    key = rfp.offers.get().key
    unnamed = (FIXTURES / "collective.log").read_bytes().partition(b"\n")[2]
    item = send("nccl.log", unnamed)
    assert apply(lead, item, offer=key).status_code == 400
    apply(lead, item, offer=key, collective="all_gather", ranks=99)
    apply(lead, send("again.log", unnamed), offer=key, collective="all_reduce")
    send("telemetry.csv")
    assert "325" in lead.get(page_of(rfp)).text
    assert lead.post(page_of(rfp), {"offer": key, "grade": "vendor_claim"}, follow=True).status_code == 200
    offer = rfp.offers.get().record()
    assert [(test.collective, test.ranks) for test in offer.fabric.tests] == [("all_reduce", 2)]
    assert (offer.proof.soak.mean_power_w, offer.proof.soak.grade) == (325, "vendor_claim")


def test_training_runs_give_a_speed_only_when_asked(send, rfp, lead):
    parts.add_part(person("procurement"), rfp, Workload, TRAINING)
    target = {"offer": rfp.offers.get().key, "workload": "tune"}
    item = send("training-run.txt")
    assert "how many accelerators" in apply(lead, item, **target).text
    apply(lead, item, **target, accelerator_count=8)
    evidence = rfp.offers.get().record().evidence["tune"]
    assert (evidence.time_to_quality.minutes, evidence.tokens_per_s_per_accelerator) == (10, None)
    item = send("training-runs.csv")
    assert lead.get(page_of(rfp)).status_code == 200
    assert "Choose a set" in apply(lead, item, **target).text
    apply(lead, item, **target, set=2, use_speed=True)
    sizes = rfp.offers.get().record().evidence["tune"].scaling
    assert [(size.accelerators, size.tokens_per_s_per_accelerator) for size in sizes] == [
        (16, 1875),
        (64, 1750),
    ]
    item, target = send("training-run.txt"), target | {"accelerator_count": 8, "use_speed": True}
    assert "precision of its runs" in apply(lead, item, **target).text
    apply(lead, item, **target, training_precision="fp8")
    evidence = rfp.offers.get().record().evidence["tune"]
    assert (evidence.tokens_per_s_per_accelerator, evidence.measured_on, evidence.scaling) == (2048, 8, ())


def test_a_log_without_times_asks_for_its_interval(send, rfp, lead):
    send("telemetry.csv")
    assert 'name="interval_s"' not in lead.get(page_of(rfp)).text
    send("dcgm.txt")
    assert 'name="interval_s"' in lead.get(page_of(rfp)).text
    lead.post(page_of(rfp), {"offer": rfp.offers.get().key, "grade": "measured", "interval_s": "900"})
    soak = rfp.offers.get().record().proof.soak
    assert (soak.hours, soak.mean_power_w) == (0.5, 1000)
    assert "900 s apart" in soak.source


@pytest.mark.parametrize("name", ["trtllm-bench.json", "inference-perf.json", "llmperf.json"])
def test_each_load_tool_becomes_a_benchmark(send, rfp, lead, name):
    item = send(name)
    assert lead.get(page_of(rfp)).status_code == 200
    assert apply(lead, item, hardware="h200", accelerator_count=4, sent_by="Acme").status_code == 200
    assert rfp.benchmarks.filter(sha256=rfp.import_items.last().sha256).count() == 1


def test_a_lock_goes_to_the_workloads_software(send, rfp, lead):
    assert (
        apply(lead, send("lock-uv.toml"), workload=rfp.workloads.get().key, platform="cuda").status_code
        == 200
    )
    uses = {each.name: each.use for each in rfp.workloads.get().record().software.dependencies}
    assert uses == {"pytest": "optional", "torch": "required", "triton": "required"}


def test_a_trace_replaces_a_presets_shares_and_an_earlier_traces_but_nothing_typed(send, rfp, lead):
    spec = WORKLOADS["coding"].spec(model="m", accepted_tokens_per_month=1e9, reasoning_share=0.1)
    row = parts.add_part(person("procurement"), rfp, Workload, spec)
    head = b"input_tokens,output_tokens,cached_tokens,reasoning_tokens"

    def imported(content):
        answer = apply(lead, send("agent.csv", content), workload="coding")
        row.refresh_from_db()
        return row.record(), answer.text

    work, answer = imported(head + b",cache_write_tokens\n1000,10,500,5,400\n3000,30,1500,15,1200\n")
    assert (work.cached_share, work.cache_write_share, work.reasoning_share) == (0.5, 0.4, 0.1)
    assert (work.input_tokens, work.output_tokens, work.inputs["cached_share"].grade) == (
        2000,
        20,
        "measured",
    )
    assert "you typed: output that is reasoning" in answer
    work, _ = imported(head + b"\n1000,10,900,5\n")
    assert (work.cached_share, work.cache_write_share, work.input_tokens) == (0.9, None, 1000)
