"""A step added to the chain reaches the rows stored before it, and no others."""

import json

import pytest
from django.apps import apps
from django.db.models import JSONField

from core import jobs
from core.versioned import Versioned
from procurement import evaluations
from procurement.models import Evaluation, EvaluationResult, Rfp, Site
from reports import embedded
from reports.issuing import as_stored
from tco import upgrades
from tco.problems import BadInput
from tests.procurement.building import SITE, person


@pytest.fixture
def add_step(monkeypatch):
    return lambda **step: monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, step])


def more_pue(site):
    return site | {"pue": site["pue"] + 1}


def test_a_step_is_applied_once_to_old_rows_and_never_to_new_ones(rfp, add_step):
    Site.objects.create(rfp=rfp, key="old", spec=SITE | {"pue": 1})
    add_step(site=more_pue)
    Site.objects.create(rfp=rfp, key="new", spec=SITE | {"pue": 1})
    old = Site.objects.filter(key="old")
    assert (old.get().record().pue, Site.objects.get(key="new").record().pue) == (2, 1)
    assert old.values_list("spec", flat=True).get()["pue"] == 1
    for fields in (["version"], ["spec"], None):
        old.get().save(update_fields=fields)
        assert old.get().spec["pue"] == old.only("key").get().spec["pue"] == 2
    add_step(site=more_pue)
    assert (old.get().spec["pue"], Site.objects.get(key="new").spec["pue"]) == (3, 2)


def test_saving_one_record_of_a_row_keeps_the_other_in_step(rfp, add_step):
    add_step(sections=lambda sections: {"buyer": {"name": "Upgraded"}})
    Rfp.objects.defer("sections").get().save(update_fields=["spec"])
    assert Rfp.objects.get().sections == {"buyer": {"name": "Upgraded"}}


def test_an_evaluation_is_read_upgraded_and_keeps_its_bytes_and_hashes(rfp, add_step):
    jobs.run(evaluations.start_evaluation(person("procurement"), rfp).job_id)
    before = as_stored(Evaluation.objects.get())
    add_step(
        case=lambda case: case | {"rfp": case["rfp"] | {"title": "Upgraded"}},
        result=lambda result: result | {"currency": "XTS"},
        trace=lambda trace: {"nodes": trace["nodes"][:1]},
    )
    row = Evaluation.objects.get()
    assert (row.case().rfp.title, row.result().currency) == ("Upgraded", "XTS")
    assert len(row.skimmed_result().options[0].trace.nodes) == 1
    assert as_stored(row) == before
    attached = embedded.unpack(embedded.pack("Title", as_stored(row), "draft"))
    assert attached.case == json.loads(row.case_json) and attached.read_result().currency == "XTS"
    assert not list(embedded.replay_mismatches(attached))
    jobs.run(evaluations.start_evaluation(person("procurement"), rfp).job_id)
    assert EvaluationResult.objects.latest("pk").result().currency == rfp.currency


def test_a_record_of_a_later_release_is_refused(rfp):
    Site.objects.update(schema_version=upgrades.version() + 1)
    with pytest.raises(BadInput, match="Upgrade Quotient"):
        Site.objects.get()


def test_every_spec_has_a_version():
    for model in apps.get_models():
        if any(field.name == "spec" and isinstance(field, JSONField) for field in model._meta.fields):
            assert issubclass(model, Versioned) and "spec" in model.holds, model
