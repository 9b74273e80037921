"""The part of this subject that a case needs."""

from tco.case import Case
from tco.case.export import ExportFacts
from tco.case.export_rules import RulePack, words
from tco.datasheets import find_accelerator
from tco.export.item import same_part


def needed(case: Case, rules: RulePack) -> ExportFacts:
    """Every rule, and only the parts on offer."""
    names = {offer.system.accelerator or "" for offer in case.offers if offer.system}
    chips = (find_accelerator(name, case.facts.accelerators) for name in names)
    keys = {chip.id for chip in chips if chip}
    keys |= {key for sheet in case.facts.systems for key in (sheet.id, sheet.accelerator)}
    numbers = {offer.export.part_number for offer in case.offers if offer.export and offer.export.part_number}
    parts = tuple(
        part
        for part in rules.parts
        if keys & words(part.stands_for) or any(same_part(part.part_number, number) for number in numbers)
    )
    return ExportFacts.load(dict(rules) | {"parts": parts})
