import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from core import jobs
from core.jobs import queue
from core.jobs.kinds import KINDS
from core.models import AuditEvent, Job
from tests.core import handlers


def enqueue(handler, payload=21):
    return jobs.enqueue(f"tests.core.handlers.{handler}", payload, subject="test", actor=None)


def enqueue_own(monkeypatch, handler):
    monkeypatch.setitem(KINDS, "own", jobs.Kind("own", handler))
    return jobs.enqueue("own", 21, subject="test", actor=None)


def fresh(job):
    return Job.objects.get(pk=job.pk)


def end_lease(job):
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def interrupted(monkeypatch):
    """Enqueues a job in whose first attempt `event(job)` happens, after the last progress report."""

    def enqueue_with(event):
        def handler(payload, progress):
            save = handlers.double(payload, progress)
            if fresh(job).attempt == 1:
                event(job)
            return save

        job = enqueue_own(monkeypatch, handler)
        return job

    return enqueue_with


def test_a_worker_saves_the_result(finish_jobs):
    job = enqueue("double")
    assert (fresh(job).state, job.finished) == ("queued", False)
    finish_jobs()
    job = fresh(job)
    assert (job.state, job.result, job.progress, job.finished) == ("done", 42, 1, True)
    assert AuditEvent.objects.filter(scope="test").count() == 1


@pytest.mark.django_db
def test_a_quick_worker_gives_first_answers_and_leaves_long_work(monkeypatch):
    monkeypatch.setitem(KINDS, "pdf", jobs.Kind("pdf", handlers.double, long=True))
    monkeypatch.setitem(KINDS, "staged", jobs.Kind("staged", handlers.double, first=lambda payload: "soon"))
    made = [jobs.enqueue(name, 21, subject="test", actor=None) for name in ("pdf", "staged")] + [
        enqueue("double")
    ]
    jobs.run_pending(quick=True)
    assert [(each.state, each.result) for each in map(fresh, made)] == [
        ("queued", None),
        ("queued", "soon"),
        ("done", 42),
    ]
    assert [fresh(each).is_long for each in made] == [True, True, False]
    jobs.run_pending()
    assert [(each.result, each.failures) for each in map(fresh, made)] == [(42, 0)] * 3


@pytest.mark.django_db
def test_a_second_message_does_not_give_the_quick_worker_a_job_that_it_handed_over(monkeypatch, settings):
    def handler(payload, progress):
        progress(0.1, "Reading")
        return lambda: None

    settings.JOB_QUICK_S = 0
    job = enqueue_own(monkeypatch, handler)
    for _ in range(2):  # The sweeper announces a waiting job again.
        jobs.run(job.pk, quick=True)
    assert (fresh(job).state, fresh(job).is_long, fresh(job).attempt) == ("queued", True, 1)
    jobs.run(job.pk)
    assert fresh(job).state == "done"


@pytest.mark.django_db
@pytest.mark.parametrize(("limit_s", "cause"), [(60, "out of memory"), (-1, "was stopped after")])
def test_a_job_that_runs_out_of_memory_or_time_fails_once(monkeypatch, settings, limit_s, cause):
    def handler(payload, progress):
        progress(0.5, "Working")
        raise MemoryError

    settings.JOB_TIME_LIMIT_S = limit_s
    job = enqueue_own(monkeypatch, handler)
    assert jobs.run_pending() == 1
    assert fresh(job).state == "failed" and cause in fresh(job).error


def test_a_job_can_enqueue_the_next(finish_jobs):
    enqueue("count_down", 2)
    finish_jobs()
    assert list(Job.objects.values_list("payload", "state")) == [(2, "done"), (1, "done"), (0, "done")]


def test_bad_input_fails_at_once_with_its_message(finish_jobs):
    job = enqueue("refuse")
    finish_jobs()
    job = fresh(job)
    assert (job.state, job.attempt, job.error) == ("failed", 1, "sites.0.pue: must be at least 1, not ?.")


def test_a_crash_is_tried_three_times_and_saves_nothing(finish_jobs):
    job = enqueue("crash_while_saving")
    finish_jobs()
    assert (fresh(job).state, fresh(job).attempt) == ("failed", 3)
    assert "RuntimeError" in fresh(job).error
    assert "private detail" not in fresh(job).error
    assert not AuditEvent.objects.filter(scope="test").exists()

    assert jobs.retry(job)
    assert (job.state, job.error) == ("queued", "")
    finish_jobs()
    assert (fresh(job).state, fresh(job).attempt) == ("failed", 6)


def test_a_cancelled_job_waits_for_a_retry_and_a_done_one_stays_done(finish_jobs):
    job = enqueue("double")
    assert jobs.cancel(job)
    finish_jobs()
    assert (fresh(job).state, fresh(job).attempt) == ("cancelled", 0)
    assert jobs.retry(job)
    finish_jobs()
    assert (jobs.cancel(job), jobs.retry(job), job.state) == (False, False, "done")


def test_a_job_goes_with_the_transaction_that_made_it(db):
    with pytest.raises(KeyError), transaction.atomic():
        enqueue("double")
        raise KeyError
    assert jobs.run_pending() == 0


def test_racing_workers_run_each_job_once(transactional_db):
    ids = [enqueue("double", number).pk for number in range(20)]
    together = threading.Barrier(4)

    def work(_):
        try:
            for job_id in ids:
                together.wait(30)
                jobs.run(job_id)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert list(Job.objects.values_list("attempt", "result")) == [(1, 2 * number) for number in range(20)]
    assert AuditEvent.objects.filter(scope="test").count() == 20


def test_progress_shows_while_a_job_runs(db, interrupted):
    seen = []
    interrupted(lambda job: seen.append(fresh(job)))
    jobs.run_pending()
    assert [(job.state, job.progress, job.message) for job in seen] == [("running", 0.5, "Doubling")]


def test_a_job_cancelled_while_running_saves_nothing(db, interrupted):
    job = interrupted(jobs.cancel)
    jobs.run_pending()
    assert (fresh(job).state, fresh(job).result) == ("cancelled", None)
    assert not AuditEvent.objects.filter(scope="test").exists()


def test_a_progress_report_stops_a_cancelled_handler(db, monkeypatch):
    steps = []

    def handler(payload, progress):
        for step in range(3):
            progress(step / 3, "Working")
            steps.append(step)
            jobs.cancel(job)

    job = enqueue_own(monkeypatch, handler)
    jobs.run_pending()
    assert steps == [0]


def test_a_worker_that_wakes_after_losing_its_lease_is_fenced_off(db, interrupted):
    def another_worker_takes_over(job):
        end_lease(job)
        jobs.sweep()
        assert queue.claim(job.pk)

    job = interrupted(another_worker_takes_over)
    jobs.run(job.pk)
    assert (fresh(job).state, fresh(job).attempt) == ("running", 2)
    assert not AuditEvent.objects.filter(scope="test").exists()


def test_the_sweeper_leaves_a_live_lease_and_gives_up_on_a_job_that_kills_its_workers(db):
    job = enqueue("double")
    states = []
    for _ in range(3):
        queue.claim(job.pk)
        jobs.sweep()
        assert fresh(job).state == "running"
        end_lease(job)
        jobs.sweep()
        states.append(fresh(job).state)
    assert states == ["queued", "queued", "failed"]
    assert "worker stopped" in fresh(job).error


def test_the_heartbeat_renews_the_lease_of_a_silent_handler(transactional_db, settings, interrupted):
    def wait_for_renewal(job):
        lease_end = fresh(job).due_at
        deadline = time.monotonic() + 30
        while fresh(job).due_at == lease_end:
            assert time.monotonic() < deadline
            time.sleep(0.02)

    settings.JOB_LEASE_S = 0.4
    job = interrupted(wait_for_renewal)
    jobs.run_pending()
    assert (fresh(job).state, fresh(job).attempt) == ("done", 1)


def test_a_worker_that_is_shut_down_hands_its_job_back(db, interrupted):
    def shut_down(job):
        raise SystemExit

    job = interrupted(shut_down)
    with pytest.raises(SystemExit):
        jobs.run_pending()
    assert (fresh(job).state, fresh(job).failures) == ("queued", 0)


def test_the_sweeper_announces_a_job_whose_message_was_lost(finish_jobs):
    job = Job.objects.create(handler="tests.core.handlers.double", payload=4, subject="test")
    end_lease(job)
    jobs.sweep()
    finish_jobs()
    assert fresh(job).result == 8


def test_every_kind_that_release_1_stored_still_runs():
    released = """
        core.accounts.links.email_reset core.accounts.links.email_invitation core.accounts.tidying.tidy
        core.notifications.service.email catalog.screening.lists.load catalog.screening.lists.run_search
        catalog.screening.download.download procurement.evaluations.compute procurement.audit.archive.make
        procurement.imports.job.read procurement.quotes.unmapped.stage procurement.screening.service.screen
        procurement.export.reopening.review_all reports.issuing.render_scorecard reports.award.issuing.issue
        reports.pack.make reports.downloads.make
    """
    assert set(released.split()) <= KINDS.keys()
