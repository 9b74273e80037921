"""Reading quotes: a PDF against the bare extraction of its words, and how many invented ones come out right.

Run `python -m benchmarks.quotes`. It exits 1 when a figure misses its target.
"""

import io
import os
import sys
from collections import Counter
from collections.abc import Callable

import pdfplumber
import weasyprint

from formats.reading import read_file
from tests.formats.invented_quotes import outcome

MOST_TIMES_BARE = 2
MOST_GROWTH = 12
LEAST_RIGHT_SHARE = 0.9
HELD_OUT = {"csv": 500, "xlsx": 100, "html": 300, "pdf": 150}
FIRST_HELD_OUT_SEED = 200_000
"""The reader is tuned, and tested, on smaller seeds only."""


def long_pdf(pages: int) -> bytes:
    """One priced line to a page, over its configuration."""
    parts = "".join(f"<div>({n}) Part number {n} of the server, fitted and tested</div>" for n in range(40))
    row = f"<tr style='break-after: page'><td>2<td>GPU server{parts}<td>1,250.00<td>2,500.00</tr>"
    titles = (
        "<thead><tr><th>Qty</th><th>Description</th><th>Unit price</th><th>Amount (USD)</th></tr></thead>"
    )
    table = f"<table width=100%>{titles}{row * pages}</table>"
    return bytes(
        weasyprint.HTML(
            string=f"<style>* {{ font-size: 9pt; vertical-align: top }}</style>{table}"
        ).write_pdf()
    )


def bare(content: bytes) -> None:
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        for page in pdf.pages:
            page.extract_words()
            page.close()


def cpu_s(work: Callable[[], object]) -> float:
    """The least of three runs, with the child process that opens the file."""
    spent = []
    for _ in range(3):
        before = sum(os.times()[:4])
        work()
        spent.append(sum(os.times()[:4]) - before)
    return min(spent)


def main() -> int:
    short, long = long_pdf(10), long_pdf(100)
    assert read_file("long.pdf", long).summary()["total"] == "250000.00"
    short_s, long_s = cpu_s(lambda: read_file("a.pdf", short)), cpu_s(lambda: read_file("a.pdf", long))
    ratios = short_s / cpu_s(lambda: bare(short)), long_s / cpu_s(lambda: bare(long))
    print(f"10 and 100 pages take {ratios[0]:.2f} and {ratios[1]:.2f} times the bare extraction")
    print(f"Ten times the pages take {long_s / short_s:.1f} times as long")
    met = [max(ratios) <= MOST_TIMES_BARE, long_s / short_s <= MOST_GROWTH]
    for kind, count in HELD_OUT.items():
        found = Counter(outcome(FIRST_HELD_OUT_SEED + number, kind) for number in range(count))
        print(f"{kind}: {found['right']} right, {found['marked']} marked and {found['wrong']} wrong")
        met.append(found["right"] >= LEAST_RIGHT_SHARE * count and not found["wrong"])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
