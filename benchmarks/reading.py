"""Reading an inference benchmark against the bare parse of the same bytes, in CPU time.

The bare parse is `json.loads`, or `list(csv.DictReader(...))` for every CSV.

Run `python -m benchmarks.reading`. It exits 1 when a ratio is over its target. With `--large` it also reads
a million-row trace and telemetry log, then a 200 MB detailed result and files past the limits,
each in a process of its own.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import least_cpu_s, peak_bytes
from formats.reading import read_file

MAX_OVER_PARSE = 3
MAX_GROWTH = 12
MAX_PEAK_MIB = 2048

FIXTURES = Path(__file__).parent.parent / "tests/formats/fixtures"
_random = random.Random(1)


def fixture(name: str) -> Any:
    return json.loads((FIXTURES / name).read_bytes())


def detailed(requests: int) -> str:
    tokens = 128
    gaps = [[_random.uniform(0.01, 0.03) for _ in range(tokens - 1)] for _ in range(100)]
    return json.dumps(
        {
            "model_id": "acme/tiny-8b",
            "completed": requests,
            "output_throughput": 1000.0,
            "output_lens": [tokens] * requests,
            "ttfts": [_random.uniform(0.1, 0.5) for _ in range(requests)],
            "itls": [gaps[number % 100] for number in range(requests)],
            "generated_texts": ["word " * tokens] * requests,
            "errors": [""] * requests,
        }
    )


def inferencex(rows: int) -> str:
    """Like published rows: as many keys, and five loads to a sweep."""
    row = {"hw": "b200-trt", "tp": 8, "ep": 1, "dp_attention": "false", "model": "acme/tiny-8b"}
    row |= {"framework": "trt", "precision": "fp8", "isl": 1024, "osl": 1024, "disagg": False}
    names = [
        f"{s}_{m}"
        for m in ("ttft", "tpot", "itl", "e2el", "intvty")
        for s in ("mean", "median", "std", "p99")
    ]
    names += ["tput_per_gpu", "input_tput_per_gpu", "output_tput_per_gpu"]
    return json.dumps(
        [
            row | {"model": f"acme/model-{n // 5}", "conc": 4 << n % 5} | {k: _random.random() for k in names}
            for n in range(rows)
        ]
    )


def inferencex_site(rows: int) -> str:
    """Like the site's history: the date changes every 3 rows, the fleet every 10 and the image every 30."""
    row: dict[str, Any] = {"hardware": "b200", "framework": "sglang", "model": "tiny", "precision": "fp8"}
    row |= {"disagg": False, "is_multinode": False, "isl": 1024, "osl": 1024, "workers": None}
    row |= {"spec_method": "none"}
    names = [f"{s}_{m}" for s in ("p99", "median") for m in ("itl", "e2el", "tpot", "ttft", "intvty")]
    names += ["tput_per_gpu", "input_tput_per_gpu", "output_tput_per_gpu"]

    def made(n: int) -> dict[str, Any]:
        gpus = n // 10 + 1
        side = {"tp": gpus, "ep": 1, "dp_attention": False, "num_workers": 0}
        return {
            **row,
            **{f"{name}_{key}": value for name in ("prefill", "decode") for key, value in side.items()},
            "num_prefill_gpu": gpus,
            "num_decode_gpu": gpus,
            "conc": 4 << n % 5,
            "image": f"acme/sglang:v0.5.{n // 30}",
            "metrics": {name: _random.random() for name in names},
            "date": _moment(n // 3 * 86_400)[:10],
            "run_url": f"https://example.com/acme/bench/actions/runs/{20_000_000_000 + n // 3}/attempts/1",
        }

    return json.dumps([made(n) for n in range(rows)], separators=(",", ":"))


def aiperf_records(requests: int) -> str:
    record = fixture("aiperf-records.json")[1]
    record["metrics"]["inter_chunk_latency"] = {"value": [_random.random() for _ in range(100)], "unit": "ms"}
    return f"{json.dumps(record)}\n" * requests


def guidellm(requests: int) -> str:
    report = fixture("guidellm.json")
    stage = report["benchmarks"][0]
    stage["metrics"]["request_totals"]["successful"] = requests
    stage["requests"]["successful"] = [
        stage["requests"]["successful"][1] | {"output": "word " * 128}
    ] * requests
    return json.dumps(report)


def table(rows: int) -> str:
    """Five loads to a model, and every measured figure different."""
    header, draw = (FIXTURES / "inference-table.csv").read_text().splitlines()[0], _random.uniform
    return f"{header}\n" + "".join(
        f"acme/model-{n // 5},H200,8,1024,256,{4 << n % 5},{draw(500, 9000):.2f},{40 << n % 5},0,"
        f"{draw(0.1, 3):.4f},{draw(10, 90):.2f},2026-11-23\n"
        for n in range(rows)
    )


def trace(rows: int) -> str:
    return "TIMESTAMP,ContextTokens,GeneratedTokens\r\n" + "".join(
        f"{_moment(n * 0.137)},{_random.randint(1, 9000)},{_random.randint(1, 900)}\r\n" for n in range(rows)
    )


def telemetry(rows: int) -> str:
    return "timestamp, index, power.draw [W], memory.used [MiB]\n" + "".join(
        f"{_moment(n // 8 + n % 8 / 1000).replace('-', '/')}, {n % 8}, {_random.uniform(650, 700):.2f} W, "
        f"{_random.randint(70_000, 71_000)} MiB\n"
        for n in range(rows)
    )


def _moment(seconds: float) -> str:
    return (datetime(2026, 3, 15) + timedelta(seconds=seconds)).isoformat(" ", "milliseconds")


def json_lines(content: bytes) -> object:
    return [json.loads(line) for line in content.splitlines()]


def csv_rows(content: bytes) -> object:
    return list(csv.DictReader(io.StringIO(content.decode())))


class Case(NamedTuple):
    file: str
    make: Callable[[int], str]
    parse: Callable[[bytes], object]
    rows: int = 10_000


CASES = {
    "vLLM detailed": Case("result.json", detailed, json.loads),
    "InferenceX": Case("agg.json", inferencex, json.loads),
    "InferenceX site": Case("benchmarks.json", inferencex_site, json.loads),
    "AIPerf records": Case("profile_export.jsonl", aiperf_records, json_lines),
    "GuideLLM": Case("benchmarks.json", guidellm, json.loads),
    "Plain table": Case("runs.csv", table, csv_rows),
}
LONG_CASES = {
    "Request trace": Case("trace.csv", trace, csv_rows, 1_000_000),
    "Telemetry": Case("soak.csv", telemetry, csv_rows, 1_000_000),
}


def ratios(cases: Mapping[str, Case], repeats: int = 7) -> Iterator[bool]:
    print(f"{'':20}{'rows':>10}{'read s':>8}{'÷ parse':>9}{'time ÷ a tenth':>16}{'memory ÷ a tenth':>18}")
    for name, (file, make, parse, rows) in cases.items():
        small, large = make(rows // 10).encode(), make(rows).encode()
        read_small, read_large = partial(read_file, file, small), partial(read_file, file, large)
        small_s, large_s, parse_s = least_cpu_s(
            read_small, read_large, partial(parse, large), repeats=repeats
        )
        memory = peak_bytes(read_large) / peak_bytes(read_small)
        met = large_s / parse_s <= MAX_OVER_PARSE and max(large_s / small_s, memory) <= MAX_GROWTH
        figures = f"{rows:10,}{large_s:8.3f}{large_s / parse_s:9.1f}{large_s / small_s:16.1f}{memory:18.1f}"
        print(f"{name:20}{figures}{'' if met else '  over target'}", flush=True)
        yield met


def large_files() -> Iterator[bool]:
    files = {
        "Detailed result": ("detailed(60_000)", 0),
        "Past the size limit": ("' ' * 2**28 + '{}'", 1),
        "Too many lists": ("'[' + '[],' * 60_000_000 + '[]]'", 1),
        "Too many values": ("'[[' + '1,' * 100_000_000 + '1]]'", 1),
        "Too deep": ("'[' * 1_000_000", 1),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "result.json")
        for name, (content, status) in files.items():
            # Written by another process, as a child inherits its parent's peak memory.
            write = f"from benchmarks.reading import *; Path({str(path)!r}).write_text({content})"
            subprocess.run([sys.executable, "-c", write], check=True)
            command = [str(Path(sys.executable).with_name("quotient")), "read", str(path)]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
                _, ended, usage = os.wait4(child.pid, 0)
            peak_mib, cpu_s = usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime
            outcome, size_mb = "refused" if ended else "read", path.stat().st_size / 1e6
            print(f"{name}: {size_mb:.0f} MB {outcome} in {cpu_s:.1f} s, peak {peak_mib:.0f} MiB")
            yield peak_mib < MAX_PEAK_MIB and os.waitstatus_to_exitcode(ended) == status


if __name__ == "__main__":
    met = list(ratios(CASES))
    if "--large" in sys.argv:
        met += [*ratios(LONG_CASES, repeats=2), *large_files()]
    sys.exit(not all(met))
