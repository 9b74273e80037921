import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.stack.deployment import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("lock", "wanted"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_lock_pins_every_dependency(lock, wanted):
    pins = [line.split(" ;")[0].split("==") for line in (ROOT / lock).read_text().splitlines()]
    for requirement in map(Requirement, wanted):
        versions = [version for name, version in pins if name == canonicalize_name(requirement.name)]
        assert versions, f"{requirement} is not in {lock}: run scripts/lock"
        assert all(version in requirement.specifier for version in versions)


def test_every_dependency_has_its_licence_listed():
    locked = {line.partition("==")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    listed = re.findall(r"^\| ([a-z]\S*) \|", (ROOT / "docs/licences.md").read_text(), re.MULTILINE)
    assert set(listed) == locked, "run .venv/bin/python scripts/licences.py > docs/licences.md"
