"""Short explanations of the words that a buyer meets."""

import re
from typing import NamedTuple


class Term(NamedTuple):
    word: str
    meaning: str
    pattern: str = ""
    """How it is found in a page, where that is not just the word."""


TERMS = {
    "accelerator": Term("Accelerator", "The chip that does the AI work, such as a GPU."),
    "cost_per_result": Term(
        "Cost per result",
        "Everything that you pay, divided by the useful work that you get. Slow or rejected work adds cost "
        "and no result.",
        r"per (accepted|completed)",
    ),
    "concurrency": Term("Concurrency", "How many requests a system works on at once."),
    "eccn": Term("ECCN", "The code under which US export rules class a product."),
    "fabric": Term("Fabric", "The fast network that joins servers so that they can work as one."),
    "gate": Term(
        "Gate",
        "A check that price cannot make up for. An offer that fails one is not ranked. Conditional passes "
        "once something is done. Unknown means that nobody has answered yet.",
    ),
    "grade": Term("Grade", "How far a value can be relied on, from measured down to assumed."),
    "incoterm": Term("Incoterm", "Who pays freight and import duty. With DDP the vendor pays both."),
    "kv_cache": Term(
        "KV cache",
        "The model's working memory for each open request. Longer requests need more, so fewer fit at once.",
        r"(KV|request) cache",
    ),
    "landed": Term("Landed cost", "The price with freight, insurance, customs and import taxes."),
    "mfu": Term("MFU", "The share of a chip's peak speed that training really reaches."),
    "percentile": Term(
        "Percentile", "At the 99th, or p99, only 1 request in 100 is slower.", r"percentile|p9\d"
    ),
    "precision": Term(
        "Precision",
        "How many bits hold each of the model's numbers, such as 8 in fp8. Fewer is faster, and can give "
        "worse answers.",
    ),
    "present_cost": Term(
        "Present cost", "All payments over the horizon, with later ones reduced by the discount rate."
    ),
    "pue": Term("PUE", "A site's total power divided by the computers' own. 1.4 adds 40% to the bill."),
    "pass_rate": Term("Quality pass rate", "The share of replies that pass your own check.", "pass rate"),
    "replica": Term("Replica", "One running copy of the model, on one or more accelerators."),
    "draw": Term(
        "Simulated draw", "One run of the sums with each uncertain input picked from its range.", "draws"
    ),
    "ttft": Term("Time to first token", "The wait before a reply starts.", "first token|TTFT"),
    "tpot": Term(
        "Time per output token", "How fast a reply appears once it starts.", "per output token|TPOT"
    ),
    "token": Term("Token", "A piece of text, about three quarters of an English word."),
    "unit": Term("Unit", "One server, rack or cloud instance. Each offer is sized to your demand."),
}


def terms_in(text: str) -> list[Term]:
    return [term for term in TERMS.values() if re.search(rf"\b({term.pattern or term.word})s?\b", text, re.I)]
