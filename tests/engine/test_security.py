import pytest

from tco.problems import BadInput
from tests.engine.small import case_data, result_of

FILES = [{"name": "audit.pdf", "sha256": "a" * 64}]


def asked(key, **more):
    return {"id": key, "area": "security", "title": key, "question": "Is it so?"} | more


def judged(requirements, **answers):
    return result_of(case_data(offer={"answers": answers}) | {"requirements": requirements}).options[0]


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        (None, "unknown"),
        ({"meets": "yes", "files": FILES}, "pass"),
        ({"meets": "yes"}, "conditional"),
        ({"meets": "partly", "files": FILES}, "conditional"),
        ({"meets": "no"}, "fail"),
        ({"meets": "yes", "files": FILES, "wording": "another"}, "unknown"),
    ],
)
def test_a_mandatory_requirement(answer, state):
    requirements = [asked("a", kind="mandatory"), asked("b", kind="mandatory", applies_to=["cloud"])]
    assert judged(requirements, **({"a": answer} if answer else {})).gates["security"].state == state


def test_scores_weigh_the_answers_and_never_fail_the_gate():
    requirements = [asked("a", weight=4), asked("b", weight=2), asked("c"), asked("d", weight=3)]
    requirements.append(asked("e", area="support"))
    found = judged(requirements, a={"meets": "yes", "files": FILES}, b={"meets": "yes"}, c={"meets": "no"})
    assert found.gates["security"].state == "pass"
    scores = [found.value(name) for name in ("security_score", "security_score_best", "support_score")]
    assert scores == [50, 80, None]


def test_no_requirements_never_pass():
    assert judged([]).gates["security"].state == "unknown"


def test_a_name_is_used_once():
    with pytest.raises(BadInput, match=r"requirements\.1\.id"):
        judged([asked("a"), asked("a")])
