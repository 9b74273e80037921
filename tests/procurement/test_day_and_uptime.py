import json

import pytest
from django.core.files.base import ContentFile

from procurement.intake.imports.service import apply_item, start_import
from procurement.intake.presets import library, service
from procurement.records import freezing, offers, parts
from tco.evaluation import evaluate
from tests.procurement.building import OFFER, add_benchmark, person, sweep

ANSWERS = {
    "work": "chat",
    "title": "Chat",
    "model": "Example 70B",
    "start": "2028-01-01",
    "site": "queretaro",
}


def started(**answers):
    return service.start_rfp(person("procurement"), ANSWERS | {"accepted_tokens_per_month": 1e10} | answers)


@pytest.mark.parametrize("key", ["chat", "rag", "coding"])
def test_a_presets_day_peaks_at_its_peak_to_mean(key):
    spec = library.WORKLOADS[key].spec()
    day = spec["usage"]["daily_profile"]
    mean = sum(period["hours"] * period["relative_load"] for period in day) / 24
    assert max(period["relative_load"] for period in day) / mean == spec["peak_to_mean"]
    assert {period["grade"] for period in day} == {"assumed"}


def test_a_presets_day_goes_when_its_peak_is_changed(db):
    boss, workload = person("procurement"), started().workloads.get()
    workload = parts.update_part(boss, workload, workload.spec | {"growth": 0.1})
    assert workload.record().usage.daily_profile
    assert parts.update_part(boss, workload, workload.spec | {"peak_to_mean": 1.1}).record().usage is None


@pytest.mark.parametrize(("answers", "units"), [({}, 2), ({"uptime": 0.95}, 1), ({"uptime": 0.9999}, 3)])
def test_the_downtime_that_is_bearable_buys_spares_for_an_offer_that_states_no_failures(db, answers, units):
    # A unit is down 172.8 hours for each 8,760 at work: one alone is up 98.1%, and one of two 99.96%.
    boss, rfp = person("procurement"), started(**answers)
    runs = [run | {"p99_ttft": 0.5} for run in json.loads(sweep())]
    add_benchmark(boss, rfp, "sweep.json", json.dumps(runs).encode())
    offers.add_offer(boss, rfp, OFFER | {"site": "queretaro", "lines": OFFER["lines"][:1]})
    (option,) = evaluate(freezing.freeze(rfp)).options
    assert (option.value("needed_units"), option.value("units")) == (1, units)


def imported(rfp, finish_jobs, hours):
    """A request a minute from 03:00, whose reply is seven times as long between 12:00 and 16:00."""
    minutes = range(180, 180 + 60 * hours + 1)
    rows = [f"{1_800_057_600 + 60 * m},100,{700 if 12 <= m // 60 % 24 < 16 else 100}" for m in minutes]
    content = "\n".join(["timestamp,input_tokens,output_tokens", *rows]).encode()
    batch = start_import(person("procurement"), rfp, [("trace.csv", ContentFile(content))])
    finish_jobs()
    return apply_item(person("procurement"), batch.items.get(), {"workload": "chat"}).message


def test_a_trace_of_a_day_and_a_half_gives_the_profile_and_a_short_one_leaves_it(finish_jobs):
    rfp = started()
    preset = rfp.workloads.get().spec["usage"]
    assert "too little of a day" in imported(rfp, finish_jobs, 10)
    assert rfp.workloads.get().spec["usage"] == preset
    assert "raises its peak to mean" in imported(rfp, finish_jobs, 36)
    workload = rfp.workloads.get().record()
    loads = [period.relative_load for period in workload.usage.daily_profile]
    assert loads == pytest.approx([50] * 12 + [350] * 4 + [50] * 8, rel=0.02)  # the mean reply is 200
    assert workload.peak_to_mean == pytest.approx(3.5, rel=0.02)
