"""Offers that hold a rival's evidence."""

from collections.abc import Iterator

from procurement.models import Rfp
from procurement.senders.rules import holding_rival_evidence
from procurement.stages.todo import Task


def tasks(rfp: Rfp) -> Iterator[Task]:
    if offers := holding_rival_evidence(rfp):
        names = ", ".join(map(str, offers))
        detail = f"These offers hold a file that another vendor sent, and are not ranked on it: {names}."
        yield Task("Take a rival's evidence off", offers[0].get_absolute_url(), detail=detail, order=10)
