"""Offers that hold a rival's evidence."""

from collections.abc import Iterator

from procurement.models import Rfp
from procurement.records.senders import holding_rival_evidence
from procurement.records.todo import Todo
from tco.words import joined, say


def todo(rfp: Rfp) -> Iterator[Todo]:
    if offers := holding_rival_evidence(rfp):
        names = joined(map(str, offers))
        detail = say(
            "These offers hold a file that another vendor sent, and are not ranked on it: {0}.", names
        )
        yield Todo(say("Take a rival's evidence off"), offers[0].get_absolute_url(), detail=detail, order=10)
