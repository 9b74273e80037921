"""Reading price lists and exchange rates against a bare parse, and refusing zips past the limits.

Run `python -m benchmarks.importing`. It exits 1 when a figure is over its target.
"""

import datetime
import io
import json
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from benchmarks.measuring import least_cpu_s, peak_bytes
from benchmarks.reading import MAX_GROWTH, MAX_OVER_PARSE, csv_rows, fixture
from formats.reading import read_file
from tco.problems import BadInput

MAX_REFUSAL_S = 5
ACCELERATED_EVERY = 20
"""A provider's whole list is mostly machines without accelerators."""


def skypilot(rows: int) -> str:
    header = "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,GpuInfo,Price,SpotPrice,Region\n"
    kinds = ("p5.48xlarge,H100,8.0", "m7i.48xlarge,,")
    return header + "".join(
        f"{kinds[bool(n % ACCELERATED_EVERY)]},192.0,2048.0,,{n + 1}.25,{n + 1}.125,region-{n // 100}\n"
        for n in range(rows)
    )


def azure(rows: int) -> str:
    item = fixture("prices-azure.json")["Items"][2] | {"productName": "Virtual Machines"}
    item |= dict.fromkeys(("meterId", "productId", "skuId", "serviceId", "location", "skuName"), "0" * 16)
    other = item | {"armSkuName": "Standard_D14"}
    return json.dumps([(other if n % ACCELERATED_EVERY else item) | {"retailPrice": n} for n in range(rows)])


def ecb(rows: int) -> str:
    codes = ["USD", *(f"X{a}{b}" for a in "ABCDE" for b in "ABCDEFGH")]
    days = (datetime.date(1999, 1, 4) + datetime.timedelta(n) for n in range(rows))
    return f"Date,{','.join(codes)},\n" + "".join(f"{day},{'1.1684,' * len(codes)}\n" for day in days)


def ratios() -> Iterator[bool]:
    for make, parse in ((skypilot, csv_rows), (azure, json.loads), (ecb, csv_rows)):
        small, large = make(3000).encode(), make(30_000).encode()
        read_small, read_large = partial(read_file, "small", small), partial(read_file, "large", large)
        small_s, large_s, parse_s = least_cpu_s(read_small, read_large, partial(parse, large))
        over, time, memory = (
            large_s / parse_s,
            large_s / small_s,
            peak_bytes(read_large) / peak_bytes(read_small),
        )
        print(f"{make.__name__}: {over:.1f} × parse; 10 × the rows: {time:.1f} × time, {memory:.1f} × memory")
        yield over <= MAX_OVER_PARSE and max(time, memory) <= MAX_GROWTH


def refusals() -> Iterator[bool]:
    for files, size_bytes in ((3, 200 * 2**20), (210_000, 0)):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number in range(files):
                archive.writestr(f"{number}.json", b" " * size_bytes)
        (cpu_s,) = least_cpu_s(partial(refuse, buffer.getvalue()))
        print(f"A zip of {files:,} files of {size_bytes:,} bytes: refused in {cpu_s:.2f} s")
        yield cpu_s <= MAX_REFUSAL_S


def refuse(content: bytes) -> None:
    with suppress(BadInput):
        read_file("large.zip", content)
        raise AssertionError("The zip was read.")


if __name__ == "__main__":
    sys.exit(not all([*ratios(), *refusals()]))
