"""Reading an inference benchmark against the bare parse of the same bytes, in CPU time.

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
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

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
    header, row, _ = (FIXTURES / "inference-table.csv").read_text().splitlines(keepends=True)
    return header + "".join(row.replace("1250.5", f"{number}.5") for number in range(rows))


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
    return list(csv.reader(io.StringIO(content.decode())))


CASES: dict[str, tuple[Callable[[int], str], Callable[[bytes], object]]] = {
    "vLLM detailed": (detailed, json.loads),
    "InferenceX": (inferencex, json.loads),
    "AIPerf records": (aiperf_records, json_lines),
    "GuideLLM": (guidellm, json.loads),
    "Plain table": (table, csv_rows),
}


def ratios() -> Iterator[bool]:
    print(f"{'10,000 rows':16}{'read s':>8}{'÷ parse':>9}{'time ÷ 1,000':>14}{'memory ÷ 1,000':>16}")
    for name, (make, parse) in CASES.items():
        small, large = make(1000).encode(), make(10_000).encode()
        read_small, read_large = partial(read_file, name, small), partial(read_file, name, large)
        small_s, large_s, parse_s = least_cpu_s(read_small, read_large, partial(parse, large))
        memory = peak_bytes(read_large) / peak_bytes(read_small)
        met = large_s / parse_s <= MAX_OVER_PARSE and max(large_s / small_s, memory) <= MAX_GROWTH
        figures = f"{large_s:8.3f}{large_s / parse_s:9.1f}{large_s / small_s:14.1f}{memory:16.1f}"
        print(f"{name:16}{figures}{'' if met else '  over target'}")
        yield met


def long_tables() -> Iterator[bool]:
    for name, make in (("Request trace", trace), ("Telemetry", telemetry)):
        small, large = make(100_000).encode(), make(1_000_000).encode()
        read_small, read_large = partial(read_file, name, small), partial(read_file, name, large)
        small_s, large_s, parse_s = least_cpu_s(read_small, read_large, partial(csv_rows, large), repeats=2)
        speed, growth = large_s / parse_s, large_s / small_s
        memory = peak_bytes(read_large) / peak_bytes(read_small)
        print(
            f"{name}: a million rows in {large_s:.1f} s, {speed:.1f} × the parse; "
            f"{growth:.1f} × the time and {memory:.1f} × the memory of 100,000"
        )
        yield speed <= MAX_OVER_PARSE and max(growth, memory) <= MAX_GROWTH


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
    sys.exit(not all([*ratios(), *((*long_tables(), *large_files()) if "--large" in sys.argv else ())]))
