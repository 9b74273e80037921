"""A million-row bill against its bare parse. Run: python -m benchmarks.billing"""

import csv
import io
import resource
import sys

from benchmarks.measuring import at_most, least_cpu_s
from formats.reading import read_file

ROWS = 1_000_000
_HEADER = (
    "BilledCost,BillingCurrency,BillingPeriodStart,ChargePeriodStart,ChargePeriodEnd,ChargeCategory,"
    "ChargeDescription,PricingQuantity,PricingUnit,SubAccountId,ResourceId,Tags\n"
)


def bill(rows: int) -> bytes:
    """A month by the hour, of resources in 20 accounts and 200 kinds."""
    stream = io.BytesIO(_HEADER.encode())
    stream.seek(0, io.SEEK_END)
    for row in range(rows):
        resource_id, hour = divmod(row, 720)
        time = f"2027-04-{hour // 24 + 1:02}T{hour % 24:02}"
        stream.write(
            f"{row % 9973 / 1000:.10f},USD,2027-04-01T00:00:00Z,{time}:00:00Z,{time}:59:59Z,Usage,"
            f"Instance of kind {resource_id % 200},1.0,Hours,{resource_id % 20:012},i-{resource_id:017},"
            f'"{{""team"": ""t{resource_id % 7}""}}"\n'.encode()
        )
    return stream.getvalue()


def main() -> bool:
    small, large = bill(ROWS // 10), bill(ROWS)

    def parse() -> None:
        for _ in csv.reader(io.TextIOWrapper(io.BytesIO(large), newline="")):
            pass

    bare_s, small_s, large_s = least_cpu_s(
        parse, lambda: read_file("small.csv", small), lambda: read_file("large.csv", large), repeats=2
    )
    peak_mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"{len(large) / 2**20:.0f} MiB in {large_s:.1f} s")
    return all(
        [
            at_most("Time over the bare parse", large_s / bare_s, 3),
            at_most("Time for ten times the rows", large_s / small_s, 12),
            at_most("Peak memory of the process, MiB", peak_mib, 1024),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
