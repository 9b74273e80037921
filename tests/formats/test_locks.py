import pytest

from formats.reading import read_file, read_path
from tco.problems import BadInput


@pytest.mark.parametrize("tool", ["uv", "pdm", "poetry"])
def test_only_what_the_project_itself_needs_is_required(fixtures, tool):
    reading = read_path(fixtures / f"lock-{tool}.toml")
    assert reading.format == f"{tool}.lock"
    assert reading.lines() == ["pytest 8.0.0, optional", "torch 2.9.0, required", "triton 3.5.0, required"]


@pytest.mark.parametrize("mark", ['category = "dev"', "optional = true"])
def test_older_poetry_marks(mark):
    text = f'[[package]]\nname = "a"\nversion = "1"\npython-versions = "*"\n{mark}\n[metadata]\n'
    assert read_file("lock", text.encode()).lines() == ["a 1, optional"]


@pytest.mark.parametrize("tool", ["uv", "poetry"])
def test_a_lock_cut_between_packages_is_refused(fixtures, tool):
    content = (fixtures / f"lock-{tool}.toml").read_bytes().rpartition(b"[[package]]")[0]
    with pytest.raises(BadInput, match="cut off"):
        read_file("lock", content)


def test_a_rust_lock_is_not_taken_for_python_packages():
    with pytest.raises(BadInput):
        read_file("Cargo.lock", b'version = 4\n\n[[package]]\nname = "tokenizers"\nversion = "0.21.0"\n')
