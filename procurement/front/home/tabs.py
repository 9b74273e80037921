"""An RFP's pages in two levels, and a result's sections by the question that they answer."""

from typing import NamedTuple


class Tab(NamedTuple):
    name: str
    """What a view gives as its `tab`."""
    label: str
    route: str


TABS = {
    "Overview": (Tab("overview", "Overview", "procurement:rfp"),),
    "Needs": (
        Tab("workloads", "Workloads", "procurement:workloads"),
        Tab("sites", "Sites", "procurement:sites"),
        Tab("requirements", "Requirements", "procurement:requirements"),
        Tab("scoring", "Scoring", "procurement:scoring"),
    ),
    "Offers": (
        Tab("offers", "All offers", "procurement:offers"),
        Tab("imports", "Import", "procurement:imports"),
        Tab("benchmarks", "Benchmarks", "procurement:benchmarks"),
        Tab("bids", "Bids", "procurement:bids"),
    ),
    "Evaluations": (Tab("evaluations", "Evaluations", "procurement:evaluations"),),
    "Decision": (
        Tab("stages", "Stages", "procurement:stages"),
        Tab("export", "Export control", "procurement:export_flags"),
        Tab("signoff", "Sign-off", "procurement:signoff"),
        Tab("audit", "Audit", "procurement:audit"),
    ),
    "Members": (Tab("members", "Members", "procurement:members"),),
}

ANSWER = "The answer"
RECORD = "The record"
"""Also takes any section that is not listed."""
SECTIONS = {
    ANSWER: ("ranking", "gates", "scores"),
    "What it costs": ("costs", "tco", "landed", "targets", "split"),
    "How sure it is": ("uncertainty", "scenarios", "comparability", "proof"),
    "How fast it is": ("performance", "memory", "scale", "fabric"),
    "Can we run it?": ("supply", "facility", "software", "security"),
    "May we buy it?": ("export", "screening", "latin-america"),
    RECORD: (),
}
