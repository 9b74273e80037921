"""Which sections the scorecard's PDF holds, and how much of each."""

from collections.abc import Sequence
from dataclasses import replace

from reports import overview
from reports.cells import Cells
from reports.document import Cell, Facts, Heading, Paragraph, Section, Table
from reports.sections.contents import build_sections
from reports.shortlist import shortlist_of
from tco.case import Case
from tco.results import Result
from tco.words import say

_WORKING = (
    "split",
    "performance",
    "memory",
    "scale",
    "fabric",
    "proof",
    "facility",
    "supply",
    "software",
    "security",
    "latin-america",
    "responses",
    "assumptions",
)
"""The annex has these. What they leave open is in the gates."""


def annex_sections(case: Case, result: Result) -> list[Section]:
    shortlist = shortlist_of(result)
    cells, built = Cells(case, result, shortlist), build_sections(case, result, shortlist)
    return [_in_brief(each, cells) for each in built if each.id in _WORKING and not each.nothing_stated]


def scorecard_sections(
    case: Case, result: Result, approvals: Sequence[tuple[str, Cell]] = ()
) -> list[Section]:
    """The decision comes first."""
    shortlist = shortlist_of(result)
    cells = Cells(case, result, shortlist)
    built = [each for each in build_sections(case, result, shortlist) if each.in_scorecard]
    sections = [overview.summary(cells, approvals), overview.every_offer(cells)]
    sections += [
        _in_brief(each, cells) for each in built if not each.nothing_stated and each.id not in _WORKING
    ]
    if empty := [(each.title, each.nothing_stated) for each in built if each.nothing_stated]:
        intro = Paragraph.say("Nothing was stated on these subjects. What is unknown never passes a gate.")
        sections.append(Section("not-assessed", say("Not assessed"), [intro, Facts(empty)]))
    return sections


def _in_brief(section: Section, cells: Cells) -> Section:
    blocks = [block for block in section.blocks if not (isinstance(block, Table) and block.folded)]
    only_words = all(isinstance(block, Paragraph | Heading) for block in blocks)
    if only_words and not all(map(cells.shows, cells.result.options)):
        blocks.append(
            Paragraph.say("There are no figures for the leading offers. The pages cover the others.")
        )
    return replace(section, blocks=blocks)
