"""An RFP's pages in two levels, and a result's sections by the question that they answer."""

from tco.words import say

TABS = {
    say("Overview"): {"overview": say("Overview")},
    say("Needs"): {
        "workloads": say("Workloads"),
        "sites": say("Sites"),
        "requirements": say("Requirements"),
        "scoring": say("Scoring"),
    },
    say("Offers"): {
        "offers": say("All offers"),
        "sheet": say("Levelling sheet"),
        "imports": say("Import"),
        "benchmarks": "Benchmarks",
        "bids": say("Bids"),
    },
    say("Evaluations"): {"evaluations": say("Evaluations")},
    say("Decision"): {
        "stages": say("Stages"),
        "export": say("Export control"),
        "signoff": say("Sign-off"),
        "audit": say("Audit"),
    },
    say("Contract"): {"contracts": say("Contract")},
    say("Members"): {"members": say("Members")},
}
"""By what a view gives as its `tab`."""
ROUTES = {"overview": "rfp", "export": "export_flags"}
"""Any other tab has the name of its route."""

ANSWER = say("The answer")
RECORD = say("The record")
"""Also takes any section that is not listed."""
SECTIONS = {
    ANSWER: ("ranking", "fleets", "gates", "scores"),
    say("What it costs"): ("costs", "tco", "landed", "targets", "split"),
    say("How sure it is"): ("uncertainty", "scenarios", "comparability", "proof"),
    say("How fast it is"): ("performance", "memory", "scale", "fabric"),
    say("Can we run it?"): ("supply", "facility", "software", "security"),
    say("May we buy it?"): ("export", "screening", "latin-america"),
    RECORD: (),
}
