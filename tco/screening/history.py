"""Sets what legal has decided before beside today's matches."""

from collections.abc import Iterable, Iterator, Sequence

from tco.case.screening import Hit
from tco.spelling import plain
from tco.words import joined, say


def with_history(hits: Sequence[Hit], decided: Sequence[Hit]) -> tuple[Hit, ...]:
    """Both are of one party. `decided` holds each hit as legal saw it, oldest first.

    A confirmation outlives a changed or removed entry until legal lifts it. A dismissal does not.
    """
    found, left = [], list(decided)
    for hit in hits:
        own = [seen for seen in decided if seen.id == hit.id or _has_become(seen, hit, hits)]
        left = [seen for seen in left if seen not in own]
        found.append(_after(hit, own) if own else hit)
    for entry in dict.fromkeys(map(_entry, left)):
        own = [seen for seen in left if _entry(seen) == entry]
        if _confirmed(own[-1]):
            gone = (say("No list in force has this entry."),)
            found.append(_after(own[-1], own).model_copy(update={"changes": gone}))
    return tuple(found)


def _entry(hit: Hit) -> tuple[str, str]:
    """A source goes by the code in its brackets, which outlasts a change of title."""
    return plain(hit.name), plain(hit.source.rpartition("(")[2].partition(")")[0])


def _has_become(seen: Hit, hit: Hit, hits: Sequence[Hit]) -> bool:
    """The same entry in another spelling, or under a new name with the old one as an alias."""
    if any(each.id == seen.id for each in hits):
        return False
    (name, source), entries = _entry(seen), set(map(_entry, hits))
    if (name, source) in entries:
        return (name, source) == _entry(hit)
    return source == _entry(hit)[1] and name in map(plain, hit.aliases or ())


def _confirmed(hit: Hit) -> bool:
    return hit.disposition is not None and hit.disposition.verdict == "confirmed"


def _after(hit: Hit, own: Sequence[Hit]) -> Hit:
    changes = () if own[-1].version == hit.version else tuple(_changes(own[-1], hit))
    verdicts = [seen.disposition for seen in reversed(own)]
    holding = verdicts.pop(0) if _confirmed(own[-1]) or not changes else None
    return hit.model_copy(update={"disposition": holding, "earlier": tuple(verdicts), "changes": changes})


def _changes(seen: Hit, hit: Hit) -> Iterator[str]:
    if plain(seen.name) != plain(hit.name):
        yield say("The entry's name was {0}.", seen.name)
    if seen.aliases is None or hit.aliases is None:
        yield say("The entry has changed, perhaps in its aliases.")
    else:
        if added := _beyond(hit.aliases, (*seen.aliases, seen.name)):
            yield say("Aliases added: {0}.", added)
        if removed := _beyond(seen.aliases, (*hit.aliases, hit.name)):
            yield say("Aliases removed: {0}.", removed)
    if added := _beyond(hit.countries, seen.countries):
        yield say("Countries added: {0}.", added)
    if removed := _beyond(seen.countries, hit.countries):
        yield say("Countries removed: {0}.", removed)
    if plain(seen.remarks) != plain(hit.remarks):
        yield say("The list said before: {0}", seen.remarks or say("nothing"))


def _beyond(texts: Iterable[str], others: Iterable[str]) -> str:
    known = set(map(plain, others))
    return joined((text for text in texts if plain(text) not in known), "; ")
