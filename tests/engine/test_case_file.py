import json
from decimal import Decimal

import pytest
import yaml
from pydantic import TypeAdapter

from catalog.facts import builtin
from formats.case_file import read_case, read_case_path, write_case
from tco.case import Case
from tco.problems import BadInput
from tco.records import Entered
from tests.engine.small import CLOUD, case_data, line


def read(text):
    return read_case("case.yaml", text if isinstance(text, bytes) else text.encode(), open_file=None)


def as_yaml(**changes):
    return yaml.safe_dump(case_data(**changes), sort_keys=False)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"offer": {"lines": [line(5, currency="BRL")]}},
            r"lines.0.currency: There is no exchange rate for BRL",
        ),
        ({"site": {"pue": 0.9}}, r"sites.0.pue: .* 1 or more"),
        ({"evidence": {"quality_pass_rate": 98}}, r"quality_pass_rate: .* write 0.98"),
        ({"workload": {"grwth": 1}}, r"workloads.0.grwth: Unknown key. Did you mean growth\?"),
        ({"workload": {"kind": "serving"}}, r"workloads.0.kind: Must be one of"),
        ({"workload": {"slo": {"percentile": 75}}}, r"slo.percentile: Must be from 90"),
        ({"offer": {"evidence": {"work": {"restart_minutes": 1}}}}, "restart_minutes: Does not apply"),
        ({"offer": {"lines": [line(5, "order", "used_hour")]}}, r"lines.0.per: Used hours"),
        ({"offer": {"lines": [line("")]}}, r"lines.0.amount"),
        ({"offer": {"site": "nowhere"}}, r"offers.0.site: There is no site nowhere"),
        ({"offer": CLOUD | {"residual": 0.1}}, r"residual: Only a purchase"),
        ({"offer": {"payments": [{"month": 0, "share": 0.9}]}}, r"payments: The shares add up to 90%"),
        ({"site": {"inputs": {"pue": {"low": 2, "high": 1}}}}, r"inputs.pue.low: The low end"),
        ({"rfp": {"discount_rate": float("nan")}}, r"rfp.discount_rate"),
    ],
)
def test_bad_input_names_its_line_its_field_and_the_fix(changes, message):
    with pytest.raises(BadInput, match=rf"case.yaml, line \d+, .*({message})"):
        read(as_yaml(**changes))


def test_yaml_guesses_nothing():
    case = read(as_yaml(site={"country": "XX"}, offer={"lines": [line(0.1)]}).replace("XX", "NO"))
    assert (case.sites[0].country, case.offers[0].lines[0].amount) == ("NO", Decimal("0.1"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a case file"),
        ("format: 1\nformat: 1", "line 2: The key format appears twice"),
        ("format: 1\nrfp: {title: cut", "cut off"),
        (json.dumps(case_data())[:200], "cut off"),
        ("a: &a [*a]", "refer to themselves"),
        ("a: " + "[" * 100_000, "Nests deeper|nesting depth"),
        (as_yaml().replace("format: 1", "format: 2"), "Upgrade"),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_a_file_saved_on_windows_reads_like_a_clean_one():
    text = as_yaml()
    assert read(text.replace("\n", "\r\n").encode("utf-16")) == read(text) == read(json.dumps(case_data()))


def test_a_written_case_reads_back_whole():
    case = builtin(Case.load(case_data(rfp={"title": "null"}, offer={"vendor": "1e3: ñ #x"})))
    assert read(write_case(case)).digest() == case.digest()


def test_a_missing_benchmark_names_the_field_that_cites_it(tmp_path):
    (tmp_path / "case.yaml").write_text(as_yaml(evidence={"file": "gone.json"}))
    with pytest.raises(BadInput, match=r"evidence.work.file: .*gone.json: No such file"):
        read_case_path(tmp_path / "case.yaml")


def test_every_default_is_a_value_that_its_field_accepts():
    """`optional` hides a default's type from mypy, and pydantic validates only what is given."""
    records = [Entered]
    for record in records:
        records += [each for each in record.__subclasses__() if each.__module__.startswith("tco.")]
        for field in record.model_fields.values():
            if not field.is_required():
                default = field.get_default(call_default_factory=True)
                assert TypeAdapter(field.rebuild_annotation()).validate_python(default) == default
