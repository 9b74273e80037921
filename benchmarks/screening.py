"""The name matcher's accuracy on public samples, and its speed in CPU time.

Run `python -m benchmarks.screening ../shared/samples/screening`. It exits 1 when a figure misses its target.
"""

import csv
import random
import string
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from formats.reading import read_path
from formats.screening.listing import usable
from tco.screening.matcher import Entry, Matcher
from tco.screening.names import parse

FORMS = ("Ltd.", "LLC", "S.A. de C.V.", "GmbH", "Ltda.", "Inc.", "S.A.", "Co., Ltd.", "SpA", "S. de R.L.")
LISTS = ("csl_2026-07_organisations_reduced.csv", "csl_2022-04_organisations.csv")


def entries_of(path: Path) -> tuple[Entry, ...]:
    return usable(path.name, read_path(path)).entries


def with_typo(name: str, chance: random.Random) -> str:
    """Any character, a space or a digit included, is dropped, replaced, swapped or preceded by a letter."""
    at, letter = chance.randrange(len(name) - 1), chance.choice(string.ascii_lowercase)
    this, following = name[at], name[at + 1]
    changed = chance.choice((following, letter + following, following + this, letter + this + following))
    return name[:at] + changed + name[at + 2 :]


def still_found(entries: Sequence[Entry], every: int = 1) -> tuple[float, float]:
    """The share of names found with one typo, and with an added legal form."""
    matcher, chance, tried = Matcher(entries), random.Random(1), entries[::every]
    typos = forms = 0
    for entry in tried:
        typos += any(match.entry == entry for match in matcher.matches(with_typo(entry.name, chance)))
        forms += any(m.entry == entry for m in matcher.matches(f"{entry.name} {chance.choice(FORMS)}"))
    return typos / len(tried), forms / len(tried)


def on_pairs(path: Path) -> dict[str, tuple[float, float]]:
    """Precision and recall."""
    with path.open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file))
    scored = [pair for pair in pairs if pair["logic_v2_score"]]

    def ours(pair: dict[str, str]) -> bool:
        return bool(Matcher([Entry(pair["name2"], "")]).matches(pair["name1"]))

    def rates(some: list[dict[str, str]], said: list[bool]) -> tuple[float, float]:
        true = [pair["is_match"].lower() == "true" for pair in some]
        right = sum(one and other for one, other in zip(said, true, strict=True))
        return right / sum(said), right / sum(true)

    others = [pair for pair in pairs if not pair["logic_v2_score"]]
    return {
        "logic-v2": rates(scored, [float(pair["logic_v2_score"]) >= 0.7 for pair in scored]),
        "Quotient": rates(scored, list(map(ours, scored))),
        "Quotient, other pairs": rates(others, list(map(ours, others))),
    }


def full_size(real: Sequence[Entry], chance: random.Random) -> list[Entry]:
    """26,000 entries: copies of the real ones, each copy with its own cipher on four in five own words."""
    entries = list(real)
    while len(entries) < 26_000:
        cipher = str.maketrans(string.ascii_lowercase, "".join(chance.sample(string.ascii_lowercase, 26)))

        def renamed(text: str, cipher: dict[int, int] = cipher) -> str:
            name = parse(text)
            own = {word.text for word in name.own if chance.random() < 0.8}
            return " ".join(word.translate(cipher) if word in own else word for word in name.written)

        entries += (Entry(renamed(e.name), e.source, tuple(map(renamed, e.aliases))) for e in real)
    return entries[:26_000]


def main(samples: Path) -> bool:
    rates = on_pairs(samples / "organisation_name_pairs.csv")
    for who, (precision, recall) in rates.items():
        print(f"{who}: precision {precision:.3f}, recall {recall:.3f}")
    met = all(ours > theirs for ours, theirs in zip(rates["Quotient"], rates["logic-v2"], strict=True))
    for file in LISTS:
        typos, forms = still_found(entries_of(samples / file))
        print(f"{file}: {typos:.1%} found with a typo, {forms:.1%} with an added legal form")
        met &= min(typos, forms) >= 0.97
    chance = random.Random(2)
    entries = full_size(entries_of(samples / LISTS[0]), chance)
    names = [with_typo(entry.name, chance) for entry in chance.sample(entries, 1000)]
    start = time.process_time()
    matcher = Matcher(entries)
    indexed = time.process_time()
    for name in names:
        matcher.matches(name)
    end = time.process_time()
    listed = [text for entry in entries for text in (entry.name, *entry.aliases)]
    process.cdist(names[:50], listed, scorer=fuzz.token_set_ratio)
    ratio = (end - start) / ((time.process_time() - end) * 20)
    print(f"1,000 names, 26,000 entries ({len(listed):,} with aliases): {end - start:.1f} s")
    print(f"Of that, {indexed - start:.1f} s to index. {ratio:.2f} of RapidFuzz's time for every pair")
    return met and end - start < 10


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
