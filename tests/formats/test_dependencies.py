import json
import shutil
from pathlib import Path

import pytest

from formats.reading import read_file, read_path, recognised
from formats.source import Source
from tco.problems import BadInput

REQUIREMENTS = """# serving
--extra-index-url https://user:secret@example.com/simple
Torch==2.8.0+cu128 \\
    --hash=sha256:abc
TensorRT_LLM[extra]>=1.0,<2 ; python_version >= "3.10"  # engine
-e git+https://user:secret@example.com/team/apex.git@main
flash-attn @ https://example.com/flash.whl
-r base.txt
"""
PYPROJECT = """[project]
dependencies = ["torch==2.8.0"]
[project.optional-dependencies]
fast = ["marlin", "torch"]
"""
POETRY = '[tool.poetry.dependencies]\ntorch = "2.8.0"\nmarlin = { optional = true }\n'
CONDA = """name: serve
dependencies:
  - python=3.12
  - pytorch::pytorch=2.8=cuda128
  - cupy >=13
  - pip:
      - vllm==0.11
"""
COMPONENTS = [{"name": "torch", "version": "2.8.0", "components": [{"name": "marlin", "scope": "optional"}]}]
XML = """<bom xmlns="http://cyclonedx.org/schema/bom/1.6"><components>
<component type="library"><name>torch</name><version>2.8.0</version></component>
<component type="file"><name>a.txt</name></component>
<component type="library"><name>marlin</name><scope>optional</scope></component></components></bom>"""
TORCH, MARLIN = "torch 2.8.0, required", "marlin any version, optional"


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("pasted", "torch==2.8.0\n", [TORCH]),
        ("list.txt", "Package Version\n------- -------\ntorch   2.8.0\n", [TORCH]),
        ("pyproject.toml", PYPROJECT, [TORCH, MARLIN]),
        ("pyproject.toml", POETRY, [TORCH, MARLIN]),
        ("bom.json", json.dumps({"bomFormat": "CycloneDX", "components": COMPONENTS}), [TORCH, MARLIN]),
        ("bom.xml", XML, [TORCH, MARLIN]),
        ("spec.txt", "# $ conda create --name <env> --file <this file>\ntorch=2.8.0=py312_0\n", [TORCH]),
        ("spec.txt", "@EXPLICIT\nhttps://example.com/linux-64/torch-2.8.0-py312_0.conda\n", [TORCH]),
    ],
)
def test_formats(name, text, lines):
    reading = read_file(name, text.encode())
    assert (reading.kind, reading.lines()) == ("dependencies", lines)


def test_requirements_as_people_write_them():
    reading = read_file("requirements.txt", REQUIREMENTS.replace("\n", "\r\n").encode("utf-16"))
    assert [(each.name, each.version) for each in reading.packages] == [
        ("torch", "2.8.0+cu128"),
        ("tensorrt-llm", ">=1.0,<2"),
        ("apex", None),
        ("flash-attn", None),
    ]
    assert "line 8: includes another list" in reading.warnings[0]
    assert "secret" not in str(reading.summary())


def test_a_conda_environment():
    found = {each.name: each.version for each in read_file("env.yml", CONDA.encode()).packages}
    assert found == {"python": "3.12", "pytorch": "2.8", "cupy": ">=13", "vllm": "0.11"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.txt", "Regards"),
        ("hosts.txt", "node1\nnode2\ntorch\n"),
        ("settings.txt", "batch==8\nseed==1\n"),
        ("run.txt", "Started the run\ntorch==2.8.0\nAll went well\n"),
        ("requirements.txt", "The system shall be fast.\nIt shall be cheap.\n"),
        ("Chart.yaml", "name: serve\ndependencies:\n  - name: redis\n"),
        ("jobs.yaml", "dependencies:\n  - build\n"),
        ("Cargo.toml", '[dependencies]\nserde = "1"\n'),
    ],
)
def test_other_files_are_left_alone(name, text):
    assert recognised(Source(name, text.encode())) is None


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("requirements.txt", "torch\nnumpy\nvllm=0.11\n", "line 3: Is not a requirement"),
        ("requirements.txt", "".join(f"p{n}\n" for n in range(5001)), "over 5,000 packages"),
        ("pyproject.toml", "[project]\ndependencies = [", "not valid TOML"),
        ("pyproject.toml", "[project]\ndependencies = 3", r"project\.dependencies"),
        ("pyproject.toml", "[project]\ndependencies = []", "Lists no packages"),
        ("bom.json", '{"bomFormat": "CycloneDX", "components": [{}]}', "component 1"),
    ],
    ids=range(6),
)
def test_faults_are_located(name, text, message):
    with pytest.raises(BadInput, match=message):
        read_file(name, text.encode())


def test_a_benchmark_folder_may_hold_its_own_requirements(tmp_path):
    shutil.copy(next(Path(__file__).parents[1].rglob("vllm-detailed.json")), tmp_path)
    (tmp_path / "requirements.txt").write_text("vllm==0.11\n")
    assert read_path(tmp_path).kind == "inference_benchmark"
