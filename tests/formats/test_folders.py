import io
import json
import zipfile

import pytest

from formats import folders
from formats.reading import read_file, read_path
from formats.source import Source
from tco.problems import BadInput


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def sweep(vllm_result):
    steps = {f"c{n}/result.json": json.dumps(vllm_result | {"max_concurrency": n}) for n in (4, 1)}
    return steps | {"notes.txt": "PRIVATE", "__MACOSX/._result.json": '{"'}


def test_a_folder_its_zip_and_the_kept_copy_read_alike(tmp_path, sweep):
    for name, content in sweep.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    reading = read_path(tmp_path)
    assert [(run.file, run.concurrency) for run in reading.runs] == [
        ("c1/result.json", 1),
        ("c4/result.json", 4),
    ]
    assert "notes.txt" in reading.warnings[-1]
    assert read_file("sweep.zip", zipped(sweep)) == reading
    assert read_file("sweep.zip", reading.kept).runs == reading.runs
    with zipfile.ZipFile(io.BytesIO(reading.kept)) as kept:
        assert not any(b"PRIVATE" in kept.read(name) for name in kept.namelist())


def test_one_cut_off_file_fails_the_folder(sweep):
    with pytest.raises(BadInput, match=r"sweep\.zip, c8\.json, line 1, .* cut off"):
        read_file("sweep.zip", zipped(sweep | {"c8.json": '{"completed": 1'}))


def test_a_cut_off_or_useless_zip(sweep):
    with pytest.raises(BadInput, match="damaged or cut off"):
        read_file("sweep.zip", zipped(sweep)[:-30])
    with pytest.raises(BadInput, match="Holds no file"):
        read_file("sweep.zip", zipped({"notes.txt": "hello"}))


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_BYTES"])
def test_limits(monkeypatch, sweep, limit):
    monkeypatch.setattr(folders, limit, 2)
    with pytest.raises(BadInput, match="more than the limit"):
        read_file("sweep.zip", zipped(sweep))


def test_a_file_finds_its_neighbours():
    folder = folders.folder_in_zip(Source("a.zip", zipped({"run/log.txt": "log", "system.txt": "system"})))
    log = folder.source("run/log.txt")
    assert log.beside("../system.txt").text == "system"
    assert log.beside("../../system.txt") is None


def test_an_mlperf_submission_reads_as_its_training_runs_without_its_power_logs(fixtures):
    files = {f"result_{n}.txt": (fixtures / "training-run.txt").read_text() for n in range(3)}
    power = {"power/result_0/node_0.txt": (fixtures / "server-power.txt").read_text()}
    reading = read_file("bert.zip", zipped(files | power))
    assert (reading.kind, len(reading.runs)) == ("training_benchmark", 3)
    assert "left out: power/result_0/node_0.txt" in reading.warnings[-1]
    assert read_file("bert.zip", zipped(power)).kind == "telemetry"
    with pytest.raises(BadInput, match="Mixes kinds"):
        read_file("bert.zip", zipped(power | {"rates.csv": (fixtures / "rates.csv").read_text()}))
