import re
from pathlib import Path

import pytest

from catalog.facts import builtin
from formats.case_file import read_case
from tco.case.reference import reference
from tco.evaluation import evaluate

ROOT = Path(__file__).resolve().parent.parent


def test_the_field_reference_is_current():
    written = (ROOT / "docs/case-fields.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python -m tco.case.reference > docs/case-fields.md"


def test_the_example_case_is_ranked():
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/case-file.md").read_text(encoding="utf-8"), re.S)[
        1
    ]
    (option,) = evaluate(builtin(read_case("example", example.encode(), open_file=None))).options
    accelerator_hours = 200e9 / 7400 / 3600
    assert (option.rank, option.value("cost_per_result")) == (
        1,
        pytest.approx(accelerator_hours * 3.10 + 2500),
    )


def links(page):
    """Each as the file that it leads to, and the heading there."""
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    return [(page.parent / name if name else page, anchor) for name, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {target for target, _ in links(ROOT / "README.md")}
