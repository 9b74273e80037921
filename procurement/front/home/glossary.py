"""Short explanations of the words that a buyer meets."""

import re
from typing import NamedTuple

from tco.words import say


class Term(NamedTuple):
    word: str
    meaning: str
    pattern: str = ""
    """How it is found in a page, where that is not just the word."""


TERMS = {
    "accelerator": Term(say("Accelerator"), say("The chip that does the AI work, such as a GPU.")),
    "cost_per_result": Term(
        say("Cost per result"),
        say(
            "Everything that you pay, divided by the useful work that you get. Slow or rejected work "
            "adds cost and no result."
        ),
        say("per (accepted|completed)"),
    ),
    "concurrency": Term(say("Concurrency"), say("How many requests a system works on at once.")),
    "eccn": Term("ECCN", say("The code under which US export rules class a product.")),
    "fabric": Term(say("Fabric"), say("The fast network that joins servers so that they can work as one.")),
    "gate": Term(
        say("Gate"),
        say(
            "A check that price cannot make up for. An offer that fails one is not ranked. "
            "Conditional passes once something is done. Unknown means that nobody has answered yet."
        ),
    ),
    "grade": Term(say("Grade"), say("How far a value can be relied on, from measured down to assumed.")),
    "incoterm": Term("Incoterm", say("Who pays freight and import duty. With DDP the vendor pays both.")),
    "kv_cache": Term(
        say("KV cache"),
        say(
            "The model's working memory for each open request. Longer requests need more, so fewer fit at "
            "once."
        ),
        say("(KV|request) cache"),
    ),
    "landed": Term(say("Landed cost"), say("The price with freight, insurance, customs and import taxes.")),
    "mfu": Term("MFU", say("The share of a chip's peak speed that training really reaches.")),
    "percentile": Term(
        say("Percentile"),
        say("At the 99th, or p99, only 1 request in 100 is slower."),
        say("percentile|p9[0-9]"),
    ),
    "precision": Term(
        say("Precision"),
        say(
            "How many bits hold each of the model's numbers, such as 8 in fp8. Fewer is faster, and "
            "can give worse answers."
        ),
    ),
    "present_cost": Term(
        say("Present cost"),
        say("All payments over the horizon, with later ones reduced by the discount rate."),
    ),
    "pue": Term("PUE", say("A site's total power divided by the computers' own. 1.4 adds 40% to the bill.")),
    "pass_rate": Term(
        say("Quality pass rate"), say("The share of replies that pass your own check."), say("pass rate")
    ),
    "replica": Term(say("Replica"), say("One running copy of the model, on one or more accelerators.")),
    "draw": Term(
        say("Simulated draw"),
        say("One run of the sums with each uncertain input picked from its range."),
        say("draws"),
    ),
    "ttft": Term(say("Time to first token"), say("The wait before a reply starts."), say("first token|TTFT")),
    "tpot": Term(
        say("Time per output token"),
        say("How fast a reply appears once it starts."),
        say("per output token|TPOT"),
    ),
    "token": Term("Token", say("A piece of text, about three quarters of an English word.")),
    "unit": Term(say("Unit"), say("One server, rack or cloud instance. Each offer is sized to your demand.")),
}


def terms_in(text: str) -> list[Term]:
    """`text` is in the reader's language, and so are the patterns."""
    return [
        term for term in TERMS.values() if re.search(rf"(?i)\b({(term.pattern or term.word)!s})e?s?\b", text)
    ]
