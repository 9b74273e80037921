"""Case files through the web app: in, evaluated, and out again."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core import files
from procurement.models import Benchmark, Rfp
from procurement.records import freezing
from tests.forms.filling import send
from tests.independent import cases
from tests.procurement.building import client_of, real_benchmark, upload


def import_shared(client, shared, name):
    chosen = {"case": upload(cases.FOLDER / f"{name}.yaml"), "files": [upload(real_benchmark(shared))]}
    assert client.post("/rfps/import/", chosen).status_code == 302
    return Rfp.objects.first()


@pytest.mark.parametrize("name", ["chat-mexico", "pretrain-chile"])
def test_the_shared_cases_give_their_figures(name, shared, finish_jobs):
    client = client_of("procurement")
    rfp = import_shared(client, shared, name)
    progress = client.post(f"/rfps/{rfp.pk}/evaluate/").url
    assert "Waiting for a worker" in client.get(progress).text
    finish_jobs()

    assert client.get(progress, follow=True).resolver_match.view_name == "reports:ranking"
    options = client.get(f"/api/v1/evaluations/{rfp.evaluations.get().pk}/result/").json()["options"]
    expected = cases.expected(name)
    assert [(o["offer"], o["site"], o["units"]) for o in options] == [
        (o["offer"], o["site"], o["units"]) for o in expected
    ]
    for option, wanted in zip(options, expected, strict=True):
        for key in ("present_cost", "cost_per_result", "cash_cost_per_result", "present_cost_by_category"):
            assert option[key] == pytest.approx(wanted[key], rel=1e-9)


@pytest.mark.parametrize("name", ["chat-mexico", "pretrain-chile"])
def test_an_export_imports_alone_as_the_same_case(name, shared, lead):
    first = import_shared(lead, shared, name)
    exported = lead.get(f"/rfps/{first.pk}/export/").content
    lead.post("/rfps/import/", {"case": SimpleUploadedFile("again.yaml", exported)})
    second = Rfp.objects.exclude(pk=first.pk).get()
    assert freezing.freeze(second).canonical() == freezing.freeze(first).canonical()


@pytest.mark.parametrize("name", ["chat-mexico", "pretrain-chile"])
def test_saving_every_form_untouched_changes_nothing(name, shared, lead):
    rfp = import_shared(lead, shared, name)
    before = freezing.freeze(rfp).canonical()
    paths = ["edit/"] + [
        f"{section}/{row.pk}/edit/"
        for section in ("sites", "workloads", "offers")
        for row in getattr(rfp, section).all()
    ]
    paths += [f"offers/{o.pk}/evidence/{rfp.workloads.get().pk}/" for o in rfp.offers.all()]
    assert {send(lead, f"/rfps/{rfp.pk}/{path}").status_code for path in paths} == {302}
    assert freezing.freeze(Rfp.objects.get()).canonical() == before
    assert {offer.version for offer in rfp.offers.all()} == {1}


def test_an_import_keeps_the_benchmark_file(shared, lead):
    benchmark = import_shared(lead, shared, "chat-mexico").benchmarks.get()
    assert (str(benchmark), benchmark.run_count) == ("agg_70b_1k1k.json", 227)
    assert len(json.loads(files.read(benchmark.file))) == 227


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("fx: {MXN: 0.054}", "", "no exchange rate for MXN"),
        ("pue: 1.4", "pue: 0.9", "1 or more"),
        ("quality_pass_rate: 0.985", "quality_pass_rate: 98", "write 0.98"),
        ("spare_units:", "spare_unit:", "Did you mean spare_units?"),
        ("hardware: b200", "hardware: b900", "No run has b900"),
        ("agg_70b_1k1k.json", "other.json", "The case names other.json"),
        ("inferencemax-2025-10/", "elsewhere/", "More than one file is called agg_70b_1k1k.json"),
    ],
)
def test_a_bad_case_names_its_fault_and_leaves_nothing(old, new, message, shared, lead):
    text = (cases.FOLDER / "chat-mexico.yaml").read_text().replace(old, new, 1)
    chosen = {
        "case": SimpleUploadedFile("case.yaml", text.encode()),
        "files": [upload(real_benchmark(shared))],
    }
    assert message in lead.post("/rfps/import/", chosen).text
    assert not Rfp.objects.exists() and not Benchmark.objects.exists()
