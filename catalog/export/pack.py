"""The rules that ship with Quotient, and packs that add to them. Needs no Django."""

from collections.abc import Iterator
from functools import cache

from catalog.builtin import seed
from formats.source import Source
from formats.yaml_text import Located, parse_yaml
from tco.case.export_rules import KINDS, Dated, Group, Rule, RulePack, words
from tco.export.countries import country_names
from tco.problems import BadInput, Problem
from tco.words import say

MAX_PACK_BYTES = 2 * 2**20
_PLACE_FIELDS = ("destinations", "except_destinations", "parties", "recipients", "remote_users")


@cache
def shipped() -> RulePack:
    return RulePack.load(seed("export_rules.yaml"))


def read_pack(name: str, content: bytes) -> RulePack:
    if len(content) > MAX_PACK_BYTES:
        raise BadInput(name, say("Is larger than a rule pack's limit of 2 MiB."))
    source = Source(name, content)
    located = Located(name, source.json) if isinstance(source.json, dict) else parse_yaml(name, source.text)
    try:
        pack = RulePack.load(located.data)
    except BadInput as error:
        raise located.locate(error) from None
    if not pack.entries():
        raise BadInput(name, say("Holds no rules. Download the current pack to see the layout."))
    return pack


def overlaid(base: RulePack, changes: RulePack) -> RulePack:
    """An entry replaces the one with its short name. Nothing is ever dropped."""
    merged = {
        kind: {each.id: each for each in (*getattr(base, kind), *getattr(changes, kind))} for kind in KINDS
    }
    return RulePack.load({kind: tuple(entries.values()) for kind, entries in merged.items()})


def checked_overlay(base: RulePack, changes: RulePack) -> RulePack:
    """A misspelt country or group would make a rule that silently never fires, so it is refused."""
    merged, problems = overlaid(base, changes), []
    for kind in KINDS:
        seen = set()
        for index, entry in enumerate(getattr(changes, kind)):
            found = list(_problems(merged, entry))
            if entry.id in seen:
                found.append(("id", say("{0} is used twice. Keep one.", entry.id)))
            seen.add(entry.id)
            problems += [Problem(f"{kind}.{index}.{field}", message) for field, message in found]
    if problems:
        raise BadInput.of(problems)
    return merged


def _problems(pack: RulePack, entry: Dated) -> Iterator[tuple[str, str]]:
    places = country_names().keys() | {group.group for group in pack.groups}
    fields = _PLACE_FIELDS if isinstance(entry, Rule) else ("countries",) if isinstance(entry, Group) else ()
    for field in fields:
        for name in sorted(words(getattr(entry, field)) - places)[:5]:
            yield field, say("{0} is neither a two-letter country code nor a country group.", name[:40])
    if isinstance(entry, Rule):
        licences = {rule.id for rule in pack.rules if rule.effect == "licence"}
        for name in sorted(words(entry.relieves) - licences)[:5]:
            yield "relieves", say("No licence rule has the short name {0}.", name[:60])
