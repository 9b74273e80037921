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

from benchmarks.measuring import least_cpu_s
from benchmarks.reading import Case, csv_rows, fixture, ratios
from formats.reading import read_file
from tco.problems import BadInput

MAX_REFUSAL_S = 5
ACCELERATED_EVERY = 20
"""A provider's whole list is mostly machines without accelerators."""


def skypilot(rows: int, accelerated_every: int = ACCELERATED_EVERY) -> str:
    """Like AWS's list: three zones to a region, each with a spot price of its own."""
    lines = [
        "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,GpuInfo,Price,SpotPrice,Region,AvailabilityZone"
    ]
    for n in range(rows):
        region, size = divmod(n // 3, 40)
        kind = f"m7i.{size}xlarge,," if size % accelerated_every else f"p5.{size}xlarge,H100,8.0"
        lines.append(
            f"{kind},192.0,2048.0,,{n // 3 + 1}.2568,{n + 1}.125900,region-{region},zone-{region}-{n % 3}"
        )
    return "\n".join(lines)


def azure(rows: int) -> str:
    item = fixture("prices-azure.json")["Items"][2] | {"productName": "Virtual Machines"}
    item |= dict.fromkeys(("meterId", "productId", "skuId", "serviceId", "location", "skuName"), "0" * 16)
    other = item | {"armSkuName": "Standard_D14"}
    return json.dumps([(other if n % ACCELERATED_EVERY else item) | {"retailPrice": n} for n in range(rows)])


def ecb(rows: int) -> str:
    codes = ["USD", *(f"X{a}{b}" for a in "ABCDE" for b in "ABCDEFGH")]
    days = (datetime.date(1999, 1, 4) + datetime.timedelta(n) for n in range(rows))
    return f"Date,{','.join(codes)},\n" + "".join(f"{day},{'1.1684,' * len(codes)}\n" for day in days)


CASES = {
    "SkyPilot": Case("vms.csv", skypilot, csv_rows, 30_000),
    "SkyPilot, GPUs only": Case("vms.csv", partial(skypilot, accelerated_every=1), csv_rows, 30_000),
    "Azure": Case("prices.json", azure, json.loads, 30_000),
    "ECB": Case("eurofxref-hist.csv", ecb, csv_rows, 30_000),
}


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
    sys.exit(not all([*ratios(CASES), *refusals()]))
