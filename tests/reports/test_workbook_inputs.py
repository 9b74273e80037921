"""Each yellow cell of a workbook, changed in turn, against a fresh evaluation."""

import datetime
import io
from contextlib import suppress

import openpyxl
import pytest

from catalog.facts import builtin
from quotient.demo import demo_case
from reports.workbook.book import workbook
from reports.workbook.limits import RESULTS
from tco.case import Case
from tco.evaluation import evaluate
from tco.option import work_out
from tco.problems import BadInput
from tco.recommendation import recommended_first
from tco.records import Record, changed
from tco.situation import situations
from tests.engine.small import case_data, line
from tests.reports.retyping import summaries_after


def with_value(record, path, value):
    """Raises LookupError where the key names no field, as a catalog's figure does."""
    if not path:
        return value
    name, *rest = path
    if isinstance(record, tuple):
        at = {getattr(each, "id", str(index)): index for index, each in enumerate(record)}[name]
        return (*record[:at], with_value(record[at], rest, value), *record[at + 1 :])
    if isinstance(record, dict):
        return record | {name: with_value(record[name], rest, value)}
    if not isinstance(record, Record) or name not in type(record).model_fields:
        raise LookupError(name)
    fields = {name: with_value(getattr(record, name), rest, value)}
    if not rest:
        fields["inputs"] = {key: note for key, note in record.inputs.items() if key != name}
    return changed(record, **fields)


def fresh(case, option):
    (offer,) = (each for each in case.offers if each.id == option.offer)
    (workload,) = (each for each in case.workloads if each.id == option.workload)
    (situation,) = (each for each in situations(case, offer, workload) if each.place == option.site)
    return work_out(situation).value


def replayed(option, key, value):
    values = option.trace.replay({key: value})
    return lambda name: float(values[option.figures[name].node])


def compare(case, factors, folder):
    """The keys whose change left a figure live, and those that made one say that it does not hold."""
    case = builtin(changed(case, rfp=changed(case.rfp, analysis=None)))
    result = evaluate(case)
    options = [option for each in case.workloads for option in recommended_first(result, each.id)]
    content, edits = workbook(case, result), []
    for row in openpyxl.load_workbook(io.BytesIO(content), read_only=True)["Inputs"].iter_rows(min_row=2):
        key, old = row[8].value, row[1].value
        for factor in factors if row[7].value == "no" else ():
            value = float(f"{old * factor or factor / 10:.8g}")
            value = float(round(value)) if row[2].value == "units" else value
            with suppress(BadInput):
                try:
                    edits.append((row[1].coordinate, key, value, with_value(case, key.split("."), value)))
                except LookupError:
                    edits.append((row[1].coordinate, key, value, None))
    summaries = summaries_after(content, [(cell, value) for cell, _, value, _ in edits], len(options), folder)
    live, flagged, wrong = set(), set(), []
    for (_, key, value, edited), summary in zip(edits, summaries, strict=True):
        for option, (*figures, verdict, standing, on_sheet) in zip(options, summary, strict=True):
            if "cost_per_result" not in option.figures:
                continue
            assert verdict == on_sheet
            if verdict != "Holds":
                assert verdict.startswith("No longer holds"), key
                assert standing.startswith("No longer holds"), key
                flagged.add((key, option.offer, option.workload))
                continue
            expected = option.value
            section, owner, *_ = key.split(".")
            if edited and (section == "rfp" or owner in (option.offer, option.workload, option.site)):
                expected = fresh(edited, option)
                live.add((key, option.offer, option.workload))
            elif any(node.key == key for node in option.trace.nodes):
                expected = replayed(option, key, value)
            for name, shown in zip(RESULTS, figures, strict=True):
                if name in option.figures and float(shown) != pytest.approx(expected(name), rel=1e-9):
                    wrong.append((key, value, option.offer, option.workload, name, shown, expected(name)))
    assert wrong == []
    return live, flagged


@pytest.mark.slow
def test_every_editable_input_of_the_demo(tmp_path):
    live, flagged = compare(demo_case(datetime.date(2027, 1, 15)), (0.7, 3), tmp_path)
    assert ("workloads.assistant.accepted_tokens_per_month", "b200-buy", "assistant") in live
    assert len(live) > len(flagged) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "offer",
    [
        {"system": {"accelerator": "h100", "accelerators": 8, "max_kw": 10}, "min_units": 3},
        {"units": 5},
        {"kind": "cloud", "site": None, "region": {"name": "one", "country": "US"}}
        | {"lines": [line(20, every="used_hour")]},
        {"lines": [line(900_000, "order"), line(-2000, "order", "month")], "quoted_units": 6},
    ],
    ids=["assumed draw", "fixed quantity", "whole units", "sums for the quoted order"],
)
def test_spares_draw_and_whole_units_follow_their_inputs(offer, tmp_path):
    uptime = {"target": 0.99, "unless_stated": {"failures_per_unit_year": 2, "replacement_hours": 300}}
    day = [{"hours": 8, "relative_load": load} for load in (50, 150, 100)]
    workload = {"uptime": uptime, "bridge_price": 2, "usage": {"daily_profile": day}}
    live, flagged = compare(Case.load(case_data(offer=offer, workload=workload)), (0.4, 1.005, 7), tmp_path)
    assert ("workloads.work.uptime.unless_stated.replacement_hours", "buy", "work") in live
    assert (("workloads.work.accepted_tokens_per_month", "buy", "work") in flagged) == ("units" in offer)
