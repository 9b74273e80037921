"""Sort an upload into the things that it holds. Unlike `read_folder`, it takes a mix of kinds."""

import hashlib
import posixpath
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter

from formats.base import Reading
from formats.folders import Folder, check_totals, folder_in_zip, is_zip
from formats.inference.benchmark import InferenceBenchmark
from formats.reading import NESTED_ZIP, joined, recognised, unknown
from formats.source import Source
from tco.problems import BadInput, Problem
from tco.runs import Run
from tco.words import say


@dataclass(frozen=True)
class Found:
    name: str
    reading: Reading
    hashes: dict[str, str]
    """The SHA-256 of each original, by its path."""
    original: Callable[[], bytes] | None = field(default=None, repr=False)
    """None when several files were joined."""

    @property
    def sha256(self) -> str:
        """The file's own. For several, the hash of their sorted hashes, one a line."""
        hashes = sorted(self.hashes.values())
        return hashes[0] if len(hashes) == 1 else hashlib.sha256("\n".join(hashes).encode()).hexdigest()


@dataclass
class Findings:
    found: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files of a folder or zip that are in no known format."""


def find(
    upload: Folder,
    loose_kinds: Collection[str] = (),
    progress: Callable[[float, str], None] | None = None,
    *,
    by_subfolder: bool = False,
    refused: Callable[[Source, BadInput], None] = lambda source, why: None,
) -> Findings:
    """Files of one kind in one folder or zip are joined where their kind allows it.

    A damaged file fails its whole folder, since a sweep with a step missing looks whole.
    `refused` gets each one that came in no folder or zip, with the views that were made of it.
    """
    findings, groups = Findings(), dict[tuple[str, str, str], list[Found]]()
    failed = set[str]()
    for top, path, outcome in _outcomes(upload, progress or (lambda share, text: None), refused):
        if isinstance(outcome, BadInput):
            findings.problems += outcome.problems
            failed.add(top)
        elif isinstance(outcome, Problem):
            findings.problems.append(outcome)
        elif outcome is None:
            findings.skipped.append(path)
        else:
            kind, folder = outcome.reading.kind, posixpath.dirname(outcome.name) if by_subfolder else top
            name = folder or ("" if kind in loose_kinds else path)
            groups.setdefault((top, name, kind), []).append(outcome)
    if not by_subfolder:
        _gather_sweeps(groups)
    for (top, name, kind), parts in groups.items():
        together = _joined(name, parts)
        is_set = len(together) < len(parts) or (kind in _SETS and (top or kind in loose_kinds))
        if top in failed and is_set:
            message = say(
                "The files read with it are left out too, as a set with a part missing looks whole."
            )
            findings.problems.append(Problem(name or together[0].name, message))
        else:
            findings.found += together
    return findings


_SETS = ("inference_benchmark", "training_benchmark")
_deployment = attrgetter(
    "tool", "model", "hardware", "engine", "engine_version", "precision", "layout", "accelerator_count"
)
_Outcome = Found | BadInput | Problem | None
"""Read; damaged, which fails its set; unread, which deserves an error; or unread in a folder."""


def _gather_sweeps(groups: dict[tuple[str, str, str], list[Found]]) -> None:
    """Loose benchmark files are one sweep if they differ only in load. Two could well be two vendors'."""
    alike: dict[object, list[tuple[tuple[str, str, str], Run]]] = {}
    for key, (first, *_) in groups.items():
        if not key[0] and isinstance(first.reading, InferenceBenchmark) and len(first.reading.runs) == 1:
            (run,) = first.reading.runs
            alike.setdefault(_deployment(run), []).append((key, run))
    for steps in alike.values():
        loads = {(run.concurrency, run.request_rate_per_s) for _, run in steps}
        if len(loads) == len(steps) >= 3:
            parts = [part for key, _ in steps for part in groups.pop(key)]
            groups["", f"{parts[0].name} (+{len(parts) - 1})", InferenceBenchmark.kind] = parts


def _outcomes(
    upload: Folder, progress: Callable[[float, str], None], refused: Callable[[Source, BadInput], None]
) -> Iterator[tuple[str, str, _Outcome]]:
    """Each file with the folder or zip that it came in, if any."""
    files = unpacked_bytes = 0
    for done, path in enumerate(sorted(upload.loaders)):
        progress(done / len(upload.loaders), say("Reading {0}.", path))
        top = path.partition("/")[0] if "/" in path else ""
        source = None
        try:
            source = replace(upload.source(path), in_a_set=bool(top))
            if found := _found(source, source.name, upload.loaders[path]):
                yield top, path, found
            elif is_zip(source):
                inner = folder_in_zip(source)
                files, unpacked_bytes = files + len(inner.loaders), unpacked_bytes + inner.unpacked_bytes
                check_totals(upload.name, files, unpacked_bytes)
                for number, member in enumerate(sorted(inner.loaders)):
                    share = (done + number / len(inner.loaders)) / len(upload.loaders)
                    progress(share, say("Reading {0}.", member))
                    yield source.name, f"{source.name}/{member}", _member(inner, member)
                if not inner.loaders:
                    raise BadInput(source.name, say("The zip holds no files."))
            else:
                yield top, source.name, None if top else unknown(source).problems[0]
        except BadInput as error:
            if source and not top:
                refused(source, error)
            yield top, path, error


def _member(archive: Folder, path: str) -> _Outcome:
    try:
        source = archive.source(path)
        found = _found(source, f"{archive.name}/{source.name}", archive.loaders[path])
        return found or (Problem(f"{archive.name}, {source.name}", NESTED_ZIP) if is_zip(source) else None)
    except BadInput as error:
        return BadInput.of(Problem(f"{archive.name}, {p.place}", p.message) for p in error.problems)


def _found(source: Source, name: str, load: Callable[[], bytes]) -> Found | None:
    if (reading := recognised(source)) is None:
        return None
    return Found(name, reading, {source.name: hashlib.sha256(source.content).hexdigest()}, load)


def _joined(name: str, parts: list[Found], by_folder: bool = True) -> list[Found]:
    """All as one; failing that, each subfolder as one; failing that, each file alone."""
    if len(parts) == 1:
        return parts
    readings = {path: part.reading for part in parts for path in part.hashes}
    hashes = {path: sha256 for part in parts for path, sha256 in part.hashes.items()}
    name = name or f"{parts[0].name} (+{len(parts) - 1})"
    try:
        return [Found(name, joined(name, readings), hashes)]
    except BadInput:
        folders = dict[str, list[Found]]()
        for part in parts:
            folders.setdefault(posixpath.dirname(part.name), []).append(part)
        if not by_folder or len(folders) == 1:
            return parts
        return [found for path, inside in folders.items() for found in _joined(path, inside, False)]
