"""Putting a list in force, and matching names against those that are."""

import datetime
import gzip
import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, Any

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from pydantic import Field

from catalog import followers
from catalog.access import SCREENING
from catalog.screening.models import PartyList
from core import audit, files, jobs
from core.forms.kinds import File
from core.models import Job, StoredFile, User
from formats.finding import Found, find
from formats.folders import Folder
from formats.screening.listing import ScreeningList, checked_name, usable
from formats.source import check_size
from tco.case.rfp import Day
from tco.numbers import exact
from tco.problems import BadInput
from tco.records import About, Entered, Text
from tco.screening.matcher import Entry, Match, Matcher, can_screen
from tco.words import joined, say

LOADING = "screening:list"
MAX_LOSS = 0.05
"""A file cut between two rows looks whole, so a list that loses more than this share is suspect."""
FEWEST_IN_A_WHOLE_LIST = 5000


class Correcting(Entered):
    date: Annotated[Day, About("Date of the list", help="The day on which it was published or downloaded.")]
    withdrawn: Annotated[
        bool, About("Loaded by mistake?", help="It is then withdrawn, and the newest other list is in force.")
    ] = False
    reason: Annotated[Text, About("Reason")]


class Upload(Entered):
    files: list[File]
    date: Annotated[Day | None, About("Date of the list", help="The file's own, or else today.")] = None
    shorter: Annotated[bool, Field(description=say("Accept one much shorter than the last."))] = False


def in_force() -> list[PartyList]:
    usable: QuerySet[Any] = PartyList.objects.filter(Q(withdrawn=False))
    newest = usable.filter(family=OuterRef("family")).order_by(F("dated").desc(), "-id").values("pk")[:1]
    return list(usable.filter(pk=Subquery(newest)).select_related("content").order_by("family"))


@transaction.atomic
def correct(actor: User, edition: PartyList, data: object) -> PartyList:
    """Redates, withdraws or restores a load. The load itself stays on record."""
    SCREENING.require(actor)
    asked = Correcting.load(data)
    if asked.date > (loaded := timezone.localdate(edition.added_at)):
        raise BadInput("date", say("Is after the day that the list was loaded, {0}.", loaded))
    edition.corrections.create(author=actor, **dict(asked))
    before = {"date": str(edition.dated), "withdrawn": edition.withdrawn}
    audit.record(actor, "screening_list.corrected", "catalog", edition, before, asked.model_dump(mode="json"))
    followers.after_list_change()
    return PartyList.objects.get(pk=edition.pk)


def matches(edition: PartyList, name: str) -> list[Match]:
    """For jobs: a process's first call takes seconds, to index the list."""
    return _matcher(edition.content, edition.content.sha256).matches(name)


@lru_cache(maxsize=len(PartyList.FAMILIES))
def _matcher(content: StoredFile, sha256: str) -> Matcher:
    rows = json.loads(gzip.decompress(files.read(content)))
    return Matcher(
        Entry._make(tuple(cell) if isinstance(cell, list) else cell for cell in row) for row in rows
    )


@transaction.atomic
def upload(
    actor: User, chosen: list[tuple[str, bytes]], date: datetime.date | None = None, shorter: bool = False
) -> Job:
    SCREENING.require(actor)
    if not 1 <= len(dict(chosen)) == len(chosen) <= 2:
        raise BadInput("files", say("Choose one list, or OFAC's sdn.csv and alt.csv together."))
    stored = [files.store(name, content).pk for name, content in chosen]
    payload = {"files": stored, "date": date and date.isoformat(), "shorter": shorter, "actor": actor.pk}
    return jobs.enqueue(LOAD_JOB.name, payload, subject=LOADING, actor=actor)


def upload_form(actor: User, sent: Upload) -> Job:
    check_size("files", sum(file.size or 0 for file in sent.files))
    return upload(actor, [(str(file.name), file.read()) for file in sent.files], sent.date, sent.shorter)


def load(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    progress(0.1, say("Reading the list."))
    found = read({file.name: files.read(file) for file in StoredFile.objects.filter(pk__in=payload["files"])})
    date = datetime.date.fromisoformat(payload["date"]) if payload["date"] else None
    actor = User.objects.get(pk=payload["actor"])
    return lambda: {"list": add(actor, found, date, payload["shorter"]).pk}


def read(contents: Mapping[str, bytes]) -> Found:
    place = joined(contents)
    loaders = {name: contents[name].__bytes__ for name in contents}
    findings = find(Folder(place, loaders), [ScreeningList.kind])
    if findings.problems:
        raise BadInput.of(findings.problems)
    if len(findings.found) != 1:
        raise BadInput(
            place, say("These are not one whole list. Give one, or OFAC's two files of the same day.")
        )
    usable(place, findings.found[0].reading)
    return findings.found[0]


@transaction.atomic
def add(
    actor: User | None, found: Found, date: datetime.date | None = None, shorter: bool = False
) -> PartyList:
    """With no actor, it is the scheduled download. A refusal leaves the previous list in force."""
    if actor:
        SCREENING.require(actor)
    reading, today = usable(found.name, found.reading), timezone.localdate()
    if date and date > today:
        raise BadInput("date", say("A list cannot be dated in the future."))
    facts = reading.facts()
    # A file that someone loads again is no newer than it was.
    if actor and (same := PartyList.objects.filter(Q(withdrawn=False), sha256=found.sha256).first()):
        date = date or same.dated
    edition = PartyList(
        family=reading.family,
        date=date or min(reading.dated or today, today),
        origin=joined(found.hashes),
        sha256=found.sha256,
        warnings=list(reading.warnings),
        added_by=actor,
        **{key: facts[key] for key in ("entries", "aliases", "sources")},
    )
    if edition.entries < FEWEST_IN_A_WHOLE_LIST:
        edition.warnings.append(
            say("The published list has many more entries. This one looks like an extract.")
        )
    if previous := next((each for each in in_force() if each.family == reading.family), None):
        if edition.date < previous.dated:
            cause = say(
                "Is dated {0}, so it is older than the list in force, of {1}. If that one has the "
                "wrong date, correct its load first."
            )
            raise BadInput(found.name, cause.format(edition.date, previous.dated))
        if not shorter:
            _check_losses(found.name, previous, edition)
    packed = gzip.compress(json.dumps(reading.entries).encode(), compresslevel=3, mtime=0)
    edition.content = files.store(f"{reading.family}.json.gz", packed)
    edition.save()
    edition = PartyList.objects.get(pk=edition.pk)
    after = {"sha256": edition.sha256, "entries": edition.entries, "shorter_accepted": shorter}
    audit.record(actor, "screening_list.added", "catalog", edition, after=after)
    followers.after_list_change()
    return edition


def _check_losses(place: str, old: PartyList, new: PartyList) -> None:
    def by_code(edition: PartyList) -> Counter[str]:
        """By the code in brackets, which outlasts a change of title."""
        counts = Counter[str]()
        for source, count in edition.sources.items():
            counts[source.rpartition("(")[2].partition(")")[0]] += count
        return counts

    now = by_code(new)
    for source, count in by_code(old).items():
        if not now[source] or count - now[source] > max(2, MAX_LOSS * count):
            cause = say(
                "Has {0} entries from {1}, and the list in force has {2}, so it may be cut off. "
                "Download it again, or confirm that the list is shorter."
            )
            raise BadInput(place, cause.format(exact(now[source]), source, exact(count)))
    if old.aliases - new.aliases > max(2, MAX_LOSS * old.aliases):
        cause = say(
            "Has {0} aliases, and the list in force has {1}, so it may be cut off. Download it "
            "again, or confirm that the list is shorter."
        )
        raise BadInput(place, cause.format(exact(new.aliases), exact(old.aliases)))


def searches_of(user: User) -> str:
    return f"screening:user:{user.pk}"


def search(actor: User, names: list[str]) -> Job:
    """For names that are in no offer yet."""
    SCREENING.require(actor)
    if not 1 <= len(names) <= 1000:
        raise BadInput("names", say("Give between 1 and 1,000 names."))
    payload = [checked_name("names", name) for name in names]
    return jobs.enqueue(SEARCH_JOB.name, payload, subject=searches_of(actor), actor=actor)


def run_search(names: list[str], progress: jobs.Progress) -> jobs.Save:
    editions, results = in_force(), []
    for count, name in enumerate(names):
        progress(count / len(names), say("Screening the names."))
        found = [
            {**match.entry._asdict(), "score": match.score, "matched": match.matched, "list_date": each.dated}
            for each in editions
            for match in matches(each, name)[:50]
        ]
        answer = "hits" if found else "no_match" if editions and can_screen(name) else "unknown"
        results.append({"name": name, "answer": answer, "matches": found})
    return lambda: {"lists": list(map(str, editions)), "results": results}


def _loading(actor: User, job: Job) -> jobs.Work:
    """It cannot be tried again, as that could put an older list in force over a newer one."""
    SCREENING.require(actor)
    return jobs.Work("screening_list", "catalog", outcome=reverse("api-screening-lists"), result=job.result)


def _searching(actor: User, job: Job) -> jobs.Work:
    if job.subject != searches_of(actor):
        raise Http404
    SCREENING.require(actor)
    return jobs.Work("name_search", "catalog", retry=partial(jobs.retry, job), result=job.result)


LOAD_JOB = jobs.Kind("catalog.screening.lists.load", load, _loading, long=True)
SEARCH_JOB = jobs.Kind("catalog.screening.lists.run_search", run_search, _searching)
