import pytest
from pytest import approx

from formats.measurements import traces
from formats.source import Source


def read(text, name="trace.csv"):
    return traces.read(Source(name, text if isinstance(text, bytes) else text.encode()))


def shares(reading):
    return reading.traffic.cached_share, reading.traffic.cache_write_share, reading.traffic.reasoning_share


def test_the_public_agent_trace(shared):
    reading = read((shared / "samples/actuals/tracelab-agent-rounds.jsonl").read_bytes(), "rounds.jsonl")
    cached = 473_556 / 514_012
    assert shares(reading) == approx((cached, 21_086 / 24_125 * (1 - cached), 581 / 1912))
    assert (reading.format, reading.traffic.requests) == ("tracelab-trace", 19)


def test_shares_are_of_tokens_and_a_blank_count_is_not_zero():
    reading = read(
        "prompt_tokens,cached_tokens,completion_tokens,reasoning_tokens\n100,0,10,\n900,800,40,30\n,1,1,1\n"
    )
    assert shares(reading) == (0.8, None, 0.75)
    assert any("1 of 2" in warning for warning in reading.warnings)


def test_counts_kept_apart_from_the_input_are_added_to_it():
    reading = read(
        '{"input_tokens": 100, "output_tokens": 5}\n'
        '{"input_tokens": 10, "cache_read_input_tokens": 800, '
        '"cache_creation_input_tokens": 190, "output_tokens": 5}\n',
        "usage.jsonl",
    )
    assert (reading.traffic.input_tokens.mean, shares(reading)) == (550, (0.8, approx(0.19), None))


@pytest.mark.parametrize("count", ["101", "-1", "yes"])
def test_a_count_that_cannot_be_one_gives_no_share_and_keeps_the_lengths(count):
    reading = read(f"input_tokens,output_tokens,cached_tokens\n100,5,{count}\n100,5,0\n")
    assert (reading.traffic.cached_share, reading.traffic.input_tokens.mean) == (None, 100)
    assert any("cache" in warning for warning in reading.warnings)


def test_a_folder_of_traces_is_weighed_as_one():
    head = "input_tokens,output_tokens,cached_tokens\n"
    parts = {"a": read(head + "100,5,0\n"), "b": read(head + "300,5,300\n"), "c": read("isl,osl\n50,5\n")}
    assert traces.TraceReading.joined("logs", parts).traffic.cached_share == 0.75
