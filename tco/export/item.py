"""An offer's classification: the vendor's own, checked against the datasheet."""

from collections.abc import Iterator

from tco.case.export import ExportTerms
from tco.case.export_rules import Part, RulePack, words
from tco.case.offers import Offer
from tco.datasheets import Accelerator
from tco.export.classification import Chip, classify, listed_as
from tco.numbers import number
from tco.records import Record
from tco.words import Said, joined, say, spelled

TPP_TOLERANCE = 0.05
"""Filed values run a little above datasheet arithmetic: 3.5% for the B200."""


class OfferedItem(Record):
    eccn: str | None
    tpp: float | None
    source: Said
    datasheet_tpp: float | None
    datasheet_density: float | None
    datasheet_eccn: str | None
    disagreements: tuple[Said, ...]


def datasheet_tpp(chip: Accelerator | None) -> float | None:
    """Dense TFLOPS × bit length, at the precision that gives the most."""
    if chip is None:
        return None
    rates = (chip.bf16_dense_tflops, 16), (chip.fp8_dense_tflops, 8), (chip.fp4_dense_tflops, 4)
    return max((rate * bits for rate, bits in rates if rate), default=None)


def same_part(one: str, other: str) -> bool:
    return [*filter(str.isalnum, one.casefold())] == [*filter(str.isalnum, other.casefold())]


def part_for(pack: RulePack, offer: Offer, chip: Accelerator | None, as_of: Chip) -> Part | None:
    """By part number, then by the catalog's system, then by the accelerator."""
    parts = [part for part in pack.parts if part.in_force(as_of.date)]
    wanted = offer.export.part_number if offer.export else None
    found = [part for part in parts if wanted and same_part(part.part_number, wanted)]
    for key in (offer.system and offer.system.catalog, chip and chip.id):
        found += [part for part in parts if key in words(part.stands_for)]
    return next(iter(found), None)


def offered_item(pack: RulePack, terms: ExportTerms, part: Part | None, sheet: Chip) -> OfferedItem:
    """`sheet` holds the datasheet's figures."""
    eccn, tpp = terms.eccn or (part.eccn if part else None), terms.tpp or (part.tpp if part else None)
    sources = [terms.source or say("The offer")] if terms.eccn or terms.tpp else []
    if part and not (terms.eccn and terms.tpp):
        sources.append(say("{0}: {1} [{2}]", part.part_number, part.citation, spelled(part.status)))
    return OfferedItem(
        eccn=eccn,
        tpp=tpp,
        source=joined(sources, "; "),
        datasheet_tpp=sheet.tpp,
        datasheet_density=sheet.performance_density,
        datasheet_eccn=classify(pack, sheet).eccn,
        disagreements=tuple(_disagreements(pack, eccn, tpp, part, sheet)),
    )


def _disagreements(
    pack: RulePack, eccn: str | None, tpp: float | None, part: Part | None, sheet: Chip
) -> Iterator[str]:
    if tpp and sheet.tpp and abs(tpp / sheet.tpp - 1) > TPP_TOLERANCE:
        yield say("The vendor's TPP is {0}, but the datasheet gives {1}.", number(tpp), number(sheet.tpp))
    if eccn is None:
        return
    stated, computed = set(listed_as(pack, eccn, sheet.date)), classify(pack, sheet)
    if sheet.tpp and stated.isdisjoint(computed.items):
        if computed.eccn in (None, "undetermined"):
            yield say("The vendor's ECCN is {0}, but the datasheet's figures do not fit it.", eccn)
        else:
            yield say("The vendor's ECCN is {0}, but the datasheet's figures give {1}.", eccn, computed.eccn)
    if part and part.eccn and stated.isdisjoint(listed_as(pack, part.eccn, sheet.date)):
        yield say(
            "The offer's ECCN is {0}, but the catalog holds {1} for {2}.", eccn, part.eccn, part.part_number
        )
