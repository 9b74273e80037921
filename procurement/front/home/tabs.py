"""An RFP's pages in two levels, and a result's sections by the question that they answer."""

from typing import NamedTuple

from tco.words import say


class Tab(NamedTuple):
    name: str
    """What a view gives as its `tab`."""
    label: str
    route: str


TABS = {
    say("Overview"): (Tab("overview", say("Overview"), "procurement:rfp"),),
    say("Needs"): (
        Tab("workloads", say("Workloads"), "procurement:workloads"),
        Tab("sites", say("Sites"), "procurement:sites"),
        Tab("requirements", say("Requirements"), "procurement:requirements"),
        Tab("scoring", say("Scoring"), "procurement:scoring"),
    ),
    say("Offers"): (
        Tab("offers", say("All offers"), "procurement:offers"),
        Tab("imports", say("Import"), "procurement:imports"),
        Tab("benchmarks", "Benchmarks", "procurement:benchmarks"),
        Tab("bids", say("Bids"), "procurement:bids"),
    ),
    say("Evaluations"): (Tab("evaluations", say("Evaluations"), "procurement:evaluations"),),
    say("Decision"): (
        Tab("stages", say("Stages"), "procurement:stages"),
        Tab("export", say("Export control"), "procurement:export_flags"),
        Tab("signoff", say("Sign-off"), "procurement:signoff"),
        Tab("audit", say("Audit"), "procurement:audit"),
    ),
    say("Members"): (Tab("members", say("Members"), "procurement:members"),),
}

ANSWER = say("The answer")
RECORD = say("The record")
"""Also takes any section that is not listed."""
SECTIONS = {
    ANSWER: ("ranking", "gates", "scores"),
    say("What it costs"): ("costs", "tco", "landed", "targets", "split"),
    say("How sure it is"): ("uncertainty", "scenarios", "comparability", "proof"),
    say("How fast it is"): ("performance", "memory", "scale", "fabric"),
    say("Can we run it?"): ("supply", "facility", "software", "security"),
    say("May we buy it?"): ("export", "screening", "latin-america"),
    RECORD: (),
}
