"""Stored results show as out of date only if the method's version rises, so it must when results change."""

import json
import lzma
from pathlib import Path

import pytest

from tco.case import Case
from tco.evaluation import METHOD
from tests.method.recording import RECORD, answers

ADVICE = "Raise tco.evaluation.METHOD, say why in CHANGELOG.md, and run python -m tests.method.recording"


def test_the_same_version_gives_the_same_figures_ranks_and_gates():
    assert RECORD.exists(), ADVICE
    for name, recorded in json.loads(lzma.decompress(RECORD.read_bytes())).items():
        now = answers(Case.load(recorded["case"]))
        for key, value in recorded["answers"].items():
            expected = pytest.approx(value, rel=1e-9, abs=1e-9) if isinstance(value, float) else value
            assert now.get(key, "gone") == expected, f"{name}, {key}. {ADVICE}"


def test_the_changelog_names_this_version():
    assert f"Method {METHOD}" in (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
