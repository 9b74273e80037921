"""Who sent each file of evidence. A bidder's file counts for that bidder's offers alone."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Any

from tco.case.inference import InferenceEvidence
from tco.case.offers import Offer
from tco.records import About, Entered, Key, Record, Text, optional
from tco.spelling import plain

CITED = re.compile(r"SHA-256 ([0-9a-f]{64})")
"""How a measurement's source names its file."""


class Sender(Entered):
    file: Annotated[
        Text,
        About("File", help="A benchmark as evidence names it, or the SHA-256 in a measurement's source."),
    ]
    vendor: Text | None = optional(
        "Sent by", help="As its offers name it. Blank for your own file, or a public one."
    )
    offers: tuple[Key, ...] = optional(
        "Its offers under another vendor's name", help="As a reseller's may be.", default=()
    )

    def shares_with(self, offer: Offer) -> bool:
        return self.vendor is None or same_vendor(self.vendor, offer.vendor) or offer.id in self.offers


def same_vendor(one: str, other: str) -> bool:
    """Whatever the letter case, accents and punctuation."""
    return (plain(one) or one) == (plain(other) or other)


def closed_to(offer: Offer, senders: Collection[Sender]) -> set[str]:
    """The files that only its rivals sent."""
    return {one.file for one in senders} - {one.file for one in senders if one.shares_with(offer)}


def rival_files(offer: Offer, senders: Collection[Sender]) -> set[str]:
    """Those of them that it cites."""
    closed = closed_to(offer, senders)
    return closed and closed & files_of(offer)


def files_of(offer: Offer) -> set[str]:
    return set(_files_in([*offer.evidence.values(), offer.fabric, offer.proof]))


def without_files(offer: Offer, files: set[str]) -> Offer:
    """The offer with nothing left that was read from these files."""
    if not files:
        return offer

    def clean(record: Record | None) -> bool:
        return files.isdisjoint(_files_in([record]))

    evidence, fields = {}, dict[str, Any]()
    for workload, stated in offer.evidence.items():
        if clean(stated):
            evidence[workload] = stated
        elif own := [name for name in _benchmarks(stated) if name not in files]:
            evidence[workload] = stated.model_copy(update={"file": own[0], "files": tuple(own[1:])})
    if offer.fabric:
        fields["fabric"] = offer.fabric.model_copy(update={"tests": tuple(filter(clean, offer.fabric.tests))})
    if offer.proof and not clean(offer.proof.soak):
        fields["proof"] = offer.proof.model_copy(update={"soak": None})
    return offer.model_copy(update=fields | {"evidence": evidence})


def _benchmarks(record: Record) -> tuple[str, ...]:
    return record.file_names() if isinstance(record, InferenceEvidence) else ()


def _files_in(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Record):
            yield from _benchmarks(value)
            yield from CITED.findall(getattr(value, "source", None) or "")
            yield from _files_in(getattr(value, name) for name in value.model_fields_set)
        elif isinstance(value, tuple | dict):
            yield from _files_in(value.values() if isinstance(value, dict) else value)
