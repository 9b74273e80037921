import json

import pytest

from formats.reading import read_file
from tco.problems import BadInput


@pytest.fixture
def rows(fixtures):
    """One row of each layout. Each deployment makes 2,000 output tokens a second."""
    return json.loads((fixtures / "inferencex-layouts.json").read_bytes())


def test_every_layout_gives_the_whole_rate_and_all_paid_gpus(read_json, rows):
    runs = read_json(rows).runs
    assert [run.output_tokens_per_s for run in runs] == [2000] * 9
    assert [run.accelerator_count for run in runs] == [4, 8, 20, 16, 8, 10, 20, 4, 2]
    assert [run.failed for run in runs] == [None] * 7 + [1, 1]
    assert [run.hardware for run in runs[:2] + runs[-1:]] == ["b200", "h200", "h100-pcie"]


def test_seconds_become_milliseconds(read_json, rows):
    runs = read_json(rows).runs
    assert runs[0].ttft_ms == {50: 250, 99: 1500}
    assert (runs[4].tpot_ms, runs[7].tpot_ms, runs[8].tpot_ms) == ({99: 20}, {95: 20}, {95: 20})


@pytest.mark.parametrize(
    "change",
    [{"tp": 8}, {"pp": 1}, {"ep": 1}, {"dp_attention": "true"}, {"spec_decoding": "mtp"}, {"mtp": "on"},
     {"offloading": "cpu"}, {"disagg": True}],
)  # fmt: skip
def test_layout_separates_deployments_but_not_loads(read_json, rows, change):
    base, busier, other = read_json([rows[1], rows[1] | {"conc": 80, "mtp": "off"}, rows[1] | change]).runs
    assert base.layout == busier.layout != other.layout


def test_lengths_in_a_file_name_separate_sweeps_without_being_taken_as_stated(read_json, rows):
    short, long = (read_json(rows[0], f"agg_{lengths}.json").runs[0] for lengths in ("1k1k", "8k1k"))
    assert short.layout != long.layout
    assert short.input_tokens is long.input_tokens is None


def test_the_total_rate_is_never_taken_for_output(read_json, rows):
    del rows[0]["output_tput_per_gpu"]
    (run,) = read_json(rows[0]).runs
    assert run.output_tokens_per_s is None
    assert run.unusable() == "it states no output token rate"


def test_a_rate_that_the_latency_contradicts_is_flagged(read_json, rows):
    reading = read_json([rows[1] | {"median_e2el": 9}, rows[1] | {"median_e2el": 90}])
    assert [warning[:22] for warning in reading.warnings] == ["Row 2: The output rate"]


def test_a_foreign_row_is_refused_with_its_place(read_json, rows):
    with pytest.raises(BadInput, match="row 1: Is not an InferenceX row"):
        read_json([{"title": "results"}, *rows])


def test_the_kept_copy_reads_the_same(read_json, rows):
    reading = read_json(rows)
    assert b"PRIVATE" not in reading.kept
    assert read_file("result.json", reading.kept).runs == reading.runs


def test_rows_read_the_same_together_as_alone(fixtures, read_json):
    rows = json.loads((fixtures / "inferencex-layouts.json").read_bytes())
    rows += [row | {"model": "other", "conc": 3} for row in rows]
    alone = [read_json(row).runs[0] for row in rows]
    assert [run.model_copy(update={"place": ""}) for run in read_json(rows).runs] == alone


def test_a_date_in_another_spelling_is_read_only_when_certain(read_json, rows):
    runs = read_json([rows[1] | {"date": date} for date in ("20/05/2026", "20 May 2026", "04/05/2026")]).runs
    assert [str(run.date) for run in runs] == ["2026-05-20", "2026-05-20", "None"]
