"""An RFP as a case file, in and out."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from django.db import transaction
from django.http import HttpResponse
from django.utils.text import slugify

from core import audit
from core.files import attachment
from core.models import User
from formats.case_file import read_case, write_case
from formats.inference.benchmark import InferenceBenchmark
from procurement.models import Benchmark, Offer, Rfp, Site, Workload
from procurement.records import access, additions, freezing
from procurement.records.benchmarks import read_benchmark, write_benchmark
from procurement.records.editing import locked
from procurement.records.offers import write_revision
from procurement.records.rfps import Terms, create_rfp
from tco.case import Case
from tco.problems import BadInput
from tco.words import say


def import_case(actor: User, case: Case, readings: Mapping[str, InferenceBenchmark] | None = None) -> Rfp:
    """A new RFP. It follows this deployment's catalog, not the facts frozen with the case.

    `readings` are the benchmark files behind the case's runs, by the hash of each, where they are at hand.
    """
    data = case.dump()
    with transaction.atomic():
        rfp = create_rfp(actor, {name: data[name] for name in Terms.model_fields if name in data})
        for model in (Site, Workload):
            for spec in data.get(model.section, []):
                model(rfp=rfp, key=spec["id"], spec=spec).save()
        for name, benchmark in case.benchmarks.items():
            _check_fits(name, benchmark.sha256)
            write_benchmark(actor, rfp, name, benchmark, (readings or {}).get(benchmark.sha256))
        for one in case.senders:
            rfp.sent_files.create(file=one.file, vendor=one.vendor or "", offers=list(one.offers))
        for spec in data.get("offers", []):
            write_revision(actor, Offer(rfp=rfp), spec)
        additions.follow_change(rfp)
        audit.record(actor, "rfp.imported", rfp.scope, rfp, after={"sha256": freezing.freeze(rfp).digest()})
    return rfp


def import_case_file(actor: User, name: str, content: bytes, files: Iterable[tuple[str, bytes]] = ()) -> Rfp:
    """The benchmark files that the case names are looked up in `files` by base name."""
    access.require_creator(actor)
    uploads = _Uploads(files)
    case = read_case(name, content, uploads.open)
    wanted = {benchmark.sha256 for benchmark in case.benchmarks.values()}
    by_hash = {hashlib.sha256(file[1]).hexdigest(): file for file in uploads.opened.values()}
    return import_case(actor, case, {key: read_benchmark(*by_hash[key]) for key in wanted & by_hash.keys()})


def export_case(actor: User, rfp: Rfp) -> bytes:
    """A case file that needs no other file. Withdrawn offers and old revisions stay behind."""
    with locked(actor, rfp):
        case = freezing.freeze(rfp, every_benchmark=True)
        audit.record(actor, "rfp.exported", rfp.scope, rfp, after={"sha256": case.digest()})
    return write_case(case)


def _check_fits(name: str, sha256: str) -> None:
    limit = Benchmark._meta.get_field("name").max_length or 0
    if len(name) > limit or len(sha256) > 64 or not (name + sha256).isprintable():
        raise BadInput(
            "benchmarks",
            say("{0} needs a plain name of up to {1} characters and a SHA-256.", repr(name[:60]), limit),
        )


class _Uploads:
    """A browser sends no folders, so a base name that could stand for two files is refused."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.files = set(files)
        self.opened: dict[PurePosixPath, tuple[str, bytes]] = {}

    def open(self, text: str) -> bytes:
        path = PurePosixPath(text.replace("\\", "/"))
        found = [file for file in self.files if file[0] == path.name]
        if not found:
            raise BadInput("", say("The case names {0}. Choose it too, under benchmark files.", path.name))
        if len(found) > 1 or any(other != path and other.name == path.name for other in self.opened):
            raise BadInput(
                "", say("More than one file is called {0}. Rename them, in the case too.", path.name)
            )
        self.opened[path] = found[0]
        return found[0][1]


def download(actor: User, rfp: Rfp) -> HttpResponse:
    name = slugify(rfp.title)[:80] or "rfp"
    return attachment(export_case(actor, rfp), f"{name}.yaml", "application/yaml")
