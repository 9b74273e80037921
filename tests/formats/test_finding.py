import json

import pytest

from formats import folders
from formats.finding import find
from formats.folders import Folder
from tests.procurement.test_imports import vllm, zipped


def upload(contents):
    return Folder("The upload", {name: lambda content=content: content for name, content in contents.items()})


def test_the_unpacked_limit_counts_all_the_zips_of_an_upload(monkeypatch):
    monkeypatch.setattr(folders, "MAX_UNPACKED_BYTES", len(vllm()) + 1)
    findings = find(upload({name: zipped({"run.json": vllm()}) for name in ("a.zip", "b.zip")}))
    assert [found.name for found in findings.found] == ["a.zip/run.json"]
    assert "limit" in findings.problems[0].message


def test_a_stray_file_is_reported_and_does_not_fail_the_loose_set_beside_it():
    contents = {"1.json": vllm(max_concurrency=1), "2.json": vllm(max_concurrency=2), "notes.md": b"Regards"}
    findings = find(upload(contents), loose_kinds=["inference_benchmark"])
    assert [len(found.reading.runs) for found in findings.found] == [2]
    assert [problem.place for problem in findings.problems] == ["notes.md"]


def test_subfolders_of_different_systems_can_be_kept_apart():
    contents = {f"all/{chip}/{load}.json": vllm(max_concurrency=load) for chip in "ab" for load in (1, 2)}
    assert [found.name for found in find(upload(contents)).found] == ["all"]
    assert [found.name for found in find(upload(contents), by_subfolder=True).found] == ["all/a", "all/b"]


@pytest.mark.parametrize(
    ("steps", "runs"),
    [
        ([("a", 1), ("a", 2), ("a", 4), ("b", 8)], [1, 3]),
        ([("a", 1), ("a", 2)], [1, 1]),
        ([("a", 1), ("a", 2), ("a", 4), ("a", 4)], [1, 1, 1, 1]),
    ],
)
def test_loose_files_join_only_as_the_steps_of_one_sweep(vllm_result, steps, runs):
    files = [json.dumps(vllm_result | {"model_id": model, "max_concurrency": load}) for model, load in steps]
    findings = find(Folder("upload", {f"{n}.json": text.encode for n, text in enumerate(files)}))
    assert sorted(len(found.reading.runs) for found in findings.found) == runs
