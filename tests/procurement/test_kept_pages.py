"""What is kept between requests is never stale, and holds nothing of a user or another language."""

import datetime
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse
from django.utils import timezone

from catalog.models import Sheet
from core import jobs
from core.memo import Memo
from procurement import evaluations
from procurement.models import Rfp, Site
from procurement.models.result_text import skimmed, text_of
from procurement.records import freezing
from tco.results import Result
from tco.trace import Node, Trace
from tests.procurement.building import client_of, person


@pytest.fixture
def evaluation(rfp):
    started = evaluations.start_evaluation(person("procurement"), rfp)
    jobs.run(started.job_id)
    return started


def test_the_least_recently_used_values_go_first():
    memo = Memo(limit=4, size=len)
    for key in "abac":
        memo.get(key, lambda: "12")
    assert [memo.get(key, str) for key in "abc"] == ["12", "", "12"]


def test_threads_that_want_one_value_together_make_it_once():
    memo, made, all_asking = Memo(limit=4), [], threading.Barrier(4)

    def make():
        made.append(1)
        time.sleep(0.05)  # so that the others arrive meanwhile
        return "page"

    def ask(_):
        all_asking.wait()
        return memo.get("key", make)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(4))) == ["page"] * 4
    assert len(made) == 1


def test_any_changed_row_or_a_new_day_freezes_again_and_nothing_else_does(evaluation, monkeypatch):
    frozen, freeze = [], freezing.freeze
    monkeypatch.setattr(freezing, "freeze", lambda rfp: frozen.append(rfp) or freeze(rfp))
    assert evaluations.shows_as_current(evaluation)
    assert evaluations.shows_as_current(evaluation)
    assert len(frozen) == 1
    chip = Sheet.objects.filter(kind="accelerator").first()
    for row, field, value in (
        (site := Site.objects.get(), "spec", site.spec | {"pue": 2}),
        (terms := Rfp.objects.get(), "spec", terms.spec | {"months": 7}),
        (chip, "edited", chip.shipped | {"name": "Renamed"}),
    ):
        rows = type(row).objects.filter(pk=row.pk)
        rows.update(**{field: value})
        assert not evaluations.shows_as_current(evaluation)
        rows.update(**{field: getattr(row, field)})
        assert evaluations.shows_as_current(evaluation)
    frozen.clear()
    tomorrow = timezone.now() + datetime.timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    evaluations.shows_as_current(evaluation)
    assert len(frozen) == 1


def test_a_kept_page_follows_the_language_and_stays_closed_to_outsiders(evaluation, lead):
    path = reverse("reports:ranking", args=[evaluation.pk])

    def chart(language):
        page = lead.get(path, headers={"Accept-Language": language}).text
        return page.partition("<div data-chart>")[2].partition("</script>")[0]

    assert chart("en") != chart("es") != chart("en")
    assert client_of("outsider", "procurement").get(path).status_code == 404


def test_a_skimmed_result_reads_as_the_whole_one_whatever_its_text(evaluation):
    result = evaluation.result()
    awkward = Trace(nodes=(*result.options[0].trace.nodes, Node(kind="constant", label='a\t,\n"]}} é')))
    options = [result.options[0].model_copy(update={"trace": trace}) for trace in (awkward, Trace())]
    result = result.model_copy(update={"options": tuple(options)})
    assert Result.load(json.loads(text_of(result))) == result
    for text in (text_of(result), json.dumps(result.dump())):
        read = skimmed(text).options
        assert [tuple(option.trace.nodes) for option in read] == [awkward.nodes, ()]
        assert read[0].summary() == options[0].summary()
