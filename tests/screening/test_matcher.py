import pytest

from benchmarks.screening import LISTS, entries_of, on_pairs, still_found
from tco.screening.matcher import Entry, Matcher, can_screen

MATCHER = Matcher(
    [
        Entry("Hangzhou Zorvantek Digital Technology Co., Ltd.", "EL", ("ZVTK",)),
        Entry("Compañía Eléctrica Ñandutí, S.A. de C.V.", "SDN"),
        Entry("Joint Stock Company Krasnyy Vektorprom", "EL"),
        Entry("Advanced Semiconductor Research Corporation (ASRC)", "EL"),
        Entry("Asia International Trading Company", "EL"),
        Entry("Power S.A.L", "EL"),
        Entry("Borovik Plant 12", "EL"),
        Entry("HiQuartz", "EL"),
        Entry("PEREZ ULLOA, Anselmo", "SDN"),
    ]
)


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("zorvantek", "Hangzhou"),
        ("Zorvantek Technology Mexico S. de R.L. de C.V.", "Hangzhou"),
        ("Digital Technology Zorvnatek Hangzhou", "Hangzhou"),
        ("Z.V.T.K. GmbH", "Hangzhou"),
        ("Zor\u200bvantek", "Hangzhou"),
        ("NANDUTI ELECTRICA", "Compañía"),
        ("АО Красный Векторпром", "Joint"),
        ("Krasnij Vektorprom JSC", "Joint"),
        ("ASRC", "Advanced"),
        ("Advanced Semiconductor Reserch Inc.", "Advanced"),
        ("Semiconductor Research Advanced", "Advanced"),
        ("Power SAL", "Power"),
        ("Borovik 12th Plant", "Borovik"),
        ("Hi Quartz Technologies", "HiQuartz"),
        ("Anselmo Pérez Ulloa", "PEREZ"),
    ],
)
def test_finds(asked, listed):
    assert [match.entry.name.split()[0] for match in MATCHER.matches(asked)] == [listed]


@pytest.mark.parametrize(
    "asked",
    [
        "International Trading Company",
        "Digital Technology Co., Ltd.",
        "Hangzhou Technology",
        "Power",
        "S.A. de C.V.",
        "Joint Stock Company",
        "Hangzhou Melbrisa Digital Technology Co., Ltd.",
        "Borovik Plant 13",
        "ZVTA",
        "Marta Pérez",
        "...",
    ],
)
def test_generic_words_and_other_names_do_not_match(asked):
    assert MATCHER.matches(asked) == []


def test_a_name_in_another_script_cannot_be_cleared():
    assert [can_screen(name) for name in ("示例科技 Ltd", "Пример", "Example")] == [False, True, True]


def test_beats_the_published_matcher_on_its_pairs(shared):
    rates = on_pairs(shared / "samples/screening/organisation_name_pairs.csv")
    assert rates["logic-v2"] == pytest.approx((0.79, 0.85), abs=0.005)
    assert rates["Quotient"][0] > 0.79
    assert rates["Quotient"][1] > 0.86


@pytest.mark.parametrize("file", LISTS)
def test_listed_names_survive_a_typo_or_a_legal_form(shared, file):
    assert min(still_found(entries_of(shared / "samples/screening" / file), every=3)) >= 0.97
