import csv
import gzip
import io
import json
from decimal import Decimal

import pyarrow.csv
import pyarrow.parquet
import pytest

from formats.reading import read_file, read_path
from tco.problems import BadInput


def scrape(tokens, started=1.7e9, at="", aborted=0):
    return (
        f"process_start_time_seconds {started}\n"
        f'vllm:generation_tokens_total{{model_name="m"}} {tokens} {at}\n'
        f'vllm:request_success_total{{finished_reason="stop",model_name="m"}} {tokens // 10} {at}\n'
        f'vllm:request_success_total{{finished_reason="abort",model_name="m"}} {aborted} {at}\n'
    )


def test_the_sample_scrapes_give_their_clients_counts(shared):
    found = read_path(shared / "samples/actuals/vllm-scrapes").summary()
    assert [found[key] for key in ("kind", "requests", "input_tokens", "output_tokens")] == [
        "serving_metrics",
        200,
        102_409,
        25_313,
    ]


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("focus-1.0-sample", "BilledCost"),
        ("focus-1.2-spend-agreement", "BilledCost"),
        ("aws-cur-legacy", "lineItem/UnblendedCost"),
    ],
)
def test_a_bill_gives_its_sum_in_every_wrapping(shared, name, column):
    content = (shared / f"samples/actuals/{name}.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    parquet = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.csv.read_csv(io.BytesIO(content)), parquet)
    text = content.decode("utf-8-sig")
    for each in (
        content,
        gzip.compress(content),
        parquet.getvalue(),
        text.encode("utf-16"),
        text.encode("utf-8-sig"),
    ):
        found = read_file("bill", each).summary()
        assert (found["kind"], found["rows"], found["currency"]) == ("billing", len(rows), "USD")
        assert Decimal(found["billed_cost"]) == sum(Decimal(row[column]) for row in rows)


def test_a_bad_amount_is_placed_and_two_currencies_have_no_sum():
    with pytest.raises(BadInput, match="row 3, BilledCost"):
        read_file("b.csv", b"BilledCost,BillingCurrency\n1,USD\nabc,USD\n")
    found = read_file("b.csv", b'BilledCost,BillingCurrency\n"$1,200.50",USD\n1.5E-1,MXN\n').summary()
    assert (found["billed_cost"], found["by_currency"]) == (None, {"USD": "1200.5", "MXN": "0.15"})


@pytest.mark.parametrize(
    ("files", "tokens"),
    [
        ({"2": scrape(100), "10": scrape(300, aborted=7)}, 200),
        ({"metrics_pre": scrape(100), "metrics_post": scrape(300)}, 200),
        ({"1": scrape(100), "2": scrape(300), "3": scrape(50)}, 250),
        ({"1": scrape(100), "2": scrape(300, started=1.71e9)}, 300),
        ({"a": scrape(300, at=1790000060000), "b": scrape(100, at=1790000000000)}, 200),
        ({"1a": scrape(100), "1b": scrape(900, 1.71e9), "2a": scrape(110), "2b": scrape(930, 1.71e9)}, 40),
    ],
    ids=["by number", "pre and post", "reset", "restart past the old count", "by time", "two servers"],
)
def test_counters_rise_across_restarts(tmp_path, files, tokens):
    for name, text in files.items():
        (tmp_path / f"{name}.prom").write_text(text)
    found = read_path(tmp_path).summary()
    assert (found["output_tokens"], found["requests"], found["input_tokens"]) == (tokens, tokens // 10, None)


def test_a_range_export_is_shared_between_its_months():
    midnight = 1798761600  # 1 January 2027
    result = [
        {
            "metric": {"__name__": name, "pod": "a"},
            "values": [[midnight - 600, "0"], [midnight + 1800, value]],
        }
        for name, value in (
            ("sglang:generation_tokens_total", "400"),
            ("DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION", "7.2e9"),
        )
    ]
    found = read_file("r.json", json.dumps({"data": {"resultType": "matrix", "result": result}}).encode())
    assert {month: each["output_tokens"] for month, each in found.tally.counts.items()} == {
        "2026-12": 100,
        "2027-01": 300,
    }
    assert found.summary()["energy_kwh"] == 2


@pytest.mark.parametrize(
    "text",
    [
        "start_time,end_time,num_model_requests,input_tokens,output_tokens,input_cached_tokens\n1798761600,1798848000,2,30,7,20\n",
        "usage_date_utc,usage_input_tokens_no_cache,usage_input_tokens_cache_read,usage_output_tokens\n2027-01-01,10,20,7\n",
        '{"data": [{"starting_at": "2027-01-01T00:00:00Z", "results": [{"uncached_input_tokens": 10, '
        '"cache_creation": {"ephemeral_5m_input_tokens": 20}, "output_tokens": 7}]}]}',
        "Month;Input tokens;Output tokens\n2027-01;30;7\n",
    ],
)
def test_usage_counts_cached_input_once(text):
    found = read_file("usage", text.encode()).summary()
    assert (found["months"], found["input_tokens"], found["output_tokens"]) == (["2027-01"], 30, 7)


def test_blank_rows_and_currencies_do_not_hide_the_sum():
    found = read_file("b.csv", b"BilledCost,BillingCurrency\n1,USD\n2,\n,\n").summary()
    assert (found["rows"], found["currency"], found["billed_cost"]) == (2, "USD", "3")


def test_a_folder_for_each_server_is_no_restart(tmp_path):
    for server, started in (("a", 1.7e9), ("b", 1.71e9)):
        (tmp_path / server).mkdir()
        for name, tokens in (("before", 500), ("after", 600)):
            (tmp_path / server / name).write_text(scrape(tokens, started))
    assert read_path(tmp_path).summary()["output_tokens"] == 200


def test_a_bill_saved_by_hand_reads_the_same():
    found = read_file(
        "b.csv", b"sep=;\r\nMay\r\n\r\nBilledCost; BillingCurrency\r\n1,25; USD\r\n  \r\n NULL; USD\r\n"
    )
    assert (found.summary()["rows"], found.summary()["billed_cost"]) == (2, "1.25")


@pytest.mark.parametrize("started", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        "{server}/{at}.prom",
        "node-{server}-{at}.prom",
        "2027-01-0{at}/{server}.prom",
        "{server}_179000000{at}.txt",
    ],
)
def test_servers_with_the_same_labels_are_told_apart_by_their_files(tmp_path, name, started):
    for server, start, count in (("a", 1.7e9, 1000), ("b", 1.71e9, 50_000)):
        for at in (1, 2):
            path, text = tmp_path / name.format(server=server, at=at), scrape(count + 100 * at, start)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text if started else text.partition("\n")[2])
    found = read_path(tmp_path).summary()
    assert (found["output_tokens"], found["output_tokens_by_model"]) == (200, {"m": 200})


@pytest.mark.parametrize("names", [("1", "2"), ("am", "pm")])
def test_a_folder_for_each_day_is_one_server(tmp_path, names):
    for day in (1, 2):
        (folder := tmp_path / f"2027-01-0{day}").mkdir()
        for hour in (1, 2):
            (folder / f"{names[hour - 1]}.prom").write_text(
                scrape(1000 * day + 100 * hour).partition("\n")[2]
            )
    assert read_path(tmp_path).summary()["output_tokens"] == 1100
