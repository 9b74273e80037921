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
