import hashlib
import io
import json
import zipfile
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from core import files, jobs
from core.models import Job
from formats import folders, hurry
from formats.documents.pages import page_sizes
from formats.source import Source
from tests.procurement.building import client_of, sweep

JSON = "application/json"
RUN = {"backend": "vllm", "model_id": "m", "num_prompts": 2, "completed": 2, "failed": 0, "duration": 1.0}
RUN |= {"output_throughput": 40.0, "total_output_tokens": 40, "p99_ttft_ms": 9.0, "mean_ttft_ms": 8.0}


def vllm(**changes):
    return json.dumps(RUN | changes).encode()


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def start(client, rfp, contents):
    chosen = [SimpleUploadedFile(Path(name).name, content) for name, content in contents.items()]
    return client.post(f"/api/v1/rfps/{rfp.pk}/imports/", {"files": chosen, "paths": list(contents)})


def stored_bytes():
    return b"".join(path.read_bytes() for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())


@pytest.fixture
def send(finish_jobs, rfp, lead):
    def send(contents):
        url = start(lead, rfp, contents)["Location"]
        finish_jobs()
        return lead.get(url).json()

    return send


def apply(client, item, **answers):
    return client.post(f"{item['meta']['url']}apply/", answers, JSON)


LARGE = vllm() + b" " * 5 * 2**20


@pytest.mark.parametrize(
    "contents",
    [
        {"run.json": LARGE},
        {f"sweep/{at}.json": vllm(max_concurrency=at + 1) + b" " * 2**20 for at in range(5)},
        {"small when packed.zip": zipped({"run.json": LARGE})},
    ],
    ids=["file", "folder", "zip"],
)
def test_the_quick_worker_passes_a_large_import_for_a_later_small_one(rfp, lead, contents):
    urls = [start(lead, rfp, each)["Location"] for each in (contents, {"small.json": vllm()})]
    jobs.run_pending(quick=True)
    assert [len(lead.get(url).json()["items"]) for url in urls] == [0, 1]
    jobs.run_pending()
    assert [len(lead.get(url).json()["items"]) for url in urls] == [1, 1]


def test_an_import_that_proves_slow_is_handed_over_with_its_files(rfp, lead, settings):
    settings.JOB_QUICK_S = 0
    url = start(lead, rfp, {"small.json": vllm()})["Location"]
    jobs.run_pending(quick=True)
    job = rfp.imports.get().job
    assert (job.state, job.is_long, job.failures) == ("queued", True, 0)
    jobs.run(job.pk)
    assert len(lead.get(url).json()["items"]) == 1


def test_a_scan_is_left_in_a_hurry_and_not_called_damaged():
    with hurry.within(0.001), pytest.raises(hurry.TooSlow):
        page_sizes(Source("scan.png", b"\x89PNG\r\n"))


def test_pasted_text_is_previewed_and_asked_for_what_it_does_not_state(finish_jobs, rfp, lead):
    progress = lead.post(f"/rfps/{rfp.pk}/imports/", {"text": vllm().decode()}).url
    assert "Waiting for a worker" in lead.get(progress).text
    finish_jobs()
    preview = lead.get(progress).url
    page = lead.get(preview).text
    assert 'name="hardware"' in page and 'name="model"' not in page
    assert rfp.benchmarks.count() == 1
    done = lead.post(preview, {"hardware": "H200", "accelerator_count": "4", "sent_by": "Acme"}, follow=True)
    (run,) = rfp.benchmarks.last().record().runs
    assert (run.hardware, run.accelerator_count, run.output_tokens_per_s) == ("h200", 4, 40)
    assert "typed h200" in done.text


def test_an_answer_never_overwrites_the_file_and_applies_once(send, rfp, lead):
    (item,) = send({"run.json": vllm()})["items"]
    assert apply(lead, item, accelerator_count=0).status_code == 400
    assert apply(lead, item, model="another").status_code == 200
    assert rfp.benchmarks.last().record().runs[0].model == "m"
    assert "already" in apply(lead, item).json()["detail"]


def test_the_same_file_twice_adds_nothing_and_a_namesake_gets_a_number(send, rfp, lead):
    renamed, namesake = send({"renamed.json": sweep(), "sweep.json": sweep(2000)})["items"]
    assert "here already" in apply(lead, renamed).json()["outcome"]
    apply(lead, namesake)
    assert [str(row) for row in rfp.benchmarks.all()] == ["sweep.json", "sweep (2).json"]


def test_replies_are_not_kept_but_the_hash_is(send, rfp, lead):
    content = vllm(completed=0, failed=2, output_throughput=0.0, generated_texts=["private reply", ""])
    apply(lead, send({"failed.json": content})["items"][0])
    row = rfp.benchmarks.last()
    assert "Unusable" in lead.get(row.get_absolute_url()).text
    assert row.sha256 == hashlib.sha256(content).hexdigest()
    assert b"output_throughput" in files.read(row.file)
    assert b"private reply" not in stored_bytes()


def test_cancelling_deletes_the_originals(finish_jobs, rfp, lead):
    url = start(lead, rfp, {"run.json": vllm(generated_texts=["secret words"])})["Location"]
    assert b"secret words" in stored_bytes()
    assert lead.post(f"{url}cancel/").json()["state"] == "cancelled"
    finish_jobs()
    assert b"secret words" not in stored_bytes()
    assert lead.get(url).json()["items"] == []


def test_a_folder_and_a_zip_are_one_sweep_each(send):
    steps = {
        "c1/run.json": vllm(max_concurrency=1),
        "c2/run.json": vllm(max_concurrency=2),
        "notes.md": b"Hi",
    }
    batch = send({"b.zip": zipped(steps)} | {f"a/{name}": content for name, content in steps.items()})
    found = [(item["name"], item["summary"]) for item in batch["items"]]
    assert found == [("a", "Runs: 2. Usable: 2."), ("b.zip", "Runs: 2. Usable: 2.")]
    assert batch["skipped"] == ["a/notes.md", "b.zip/notes.md"]
    assert batch["items"][0]["sha256"] == batch["items"][1]["sha256"]


def test_a_cut_off_file_fails_its_own_folder_only(send):
    batch = send({"a/good.json": vllm(), "a/cut.json": sweep()[:200], "alone.json": vllm()})
    assert [item["name"] for item in batch["items"]] == ["alone.json"]
    assert "a/cut.json" in batch["problems"][0]["place"]


def test_a_zip_in_a_zip_is_named_and_not_opened(send):
    batch = send({"outer.zip": zipped({"inner.zip": zipped({"a.json": vllm()}), "b.json": vllm()})})
    assert [item["name"] for item in batch["items"]] == ["outer.zip/b.json"]
    assert [problem["place"] for problem in batch["problems"]] == ["outer.zip, inner.zip"]


def test_the_originals_of_a_failed_job_are_deleted(rfp, lead):
    url = start(lead, rfp, {"run.json": vllm(generated_texts=["stranded words"])})["Location"]
    Job.objects.update(state="failed", error="The worker stopped before it finished.")
    assert lead.get(url).json()["state"] == "failed"
    assert b"stranded words" not in stored_bytes()


def test_an_upload_past_the_limit_is_refused_before_any_job(rfp, lead, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 1)
    assert "limit" in start(lead, rfp, {"a.json": vllm(), "b.json": vllm()}).json()["detail"]
    assert not rfp.imports.exists()


def test_only_procurement_imports_and_outsiders_see_nothing(send, rfp):
    batch = send({"run.json": vllm()})
    base, item = f"/rfps/{rfp.pk}/imports/", f"items/{batch['items'][0]['id']}/"
    finance = client_of("finance")
    posts = [base + path for path in ("", item, f"{item}discard/")]
    posts += [f"/api/v1{base}{path}" for path in ("", f"{batch['id']}/cancel/", f"{item}apply/")]
    assert {finance.post(url).status_code for url in posts} == {403}
    assert finance.get(base + item).status_code == 200
    rfp.memberships.filter(role="finance").delete()
    assert {finance.get(url).status_code for url in (base, base + item, f"/api/v1{base}{item}")} == {404}
