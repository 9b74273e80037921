"""Brings the catalogs into line with the source: `python -m core.languages.update`, in a checkout."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml
from babel.messages import Catalog
from babel.messages.pofile import write_po

from core.languages import LANGUAGES, from_python, from_templates
from core.languages.messages import FOLDER, numbered, sentences, translations

ROOT = FOLDER.parent.parent
CATALOGS = tuple(dict.fromkeys(language.catalog for language in LANGUAGES.values() if language.catalog))
PACKAGES = ("tco", "core", "catalog", "procurement", "reports", "formats")
_ALWAYS_ENGLISH = re.compile(
    r"migrations|management|languages/(?!unwritten)|workbook|terminal|reference\.py|api\w*[./]"
)
_SEED_WORDING = {
    "requirements.yaml": ("title", "question"),
    "export_rules.yaml": ("title", "note", "question"),
    "import_taxes.yaml": ("name", "text", "unconfirmed"),
}
"""What a buyer acts on. Sources and citations stay as they were published."""
_CODE = re.compile(
    r"""[<>\\|*]|="|charset"""
    r"""|^\S*[a-z][._][a-z]\S*$|^[A-Z_]{2,} [A-Z_]{2,}|^[A-Z]\w*-[A-Z]|^[A-Z][a-z]+[A-Z]\w*$"""
)
_HEADER = "# Model-translated from English. Corrections from native speakers are welcome."


def messages() -> dict[str, list[str]]:
    """By the package that first uses each."""
    found: dict[str, dict[str, str]] = {}
    seen = set()
    for package in (*PACKAGES, "templates"):
        for text, shown in _texts(package):
            for sentence in sentences(text):
                message = numbered(sentence.strip(" ,;:·"), from_python.HOLE)
                # The translator finds a label in either case.
                key = message[:1].lower() + message[1:]
                if key not in seen and _is_wording(message, shown, package):
                    seen.add(key)
                    found.setdefault(package, {})[key] = message
    return {package: list(own.values()) for package, own in found.items()}


def _texts(package: str) -> Iterator[tuple[str, bool]]:
    if package == "catalog":
        for name, keys in _SEED_WORDING.items():
            seed = yaml.safe_load((ROOT / "catalog/seeds" / name).read_text())
            yield from ((text, True) for text in _under(keys, seed))
    for path in sorted((ROOT / package).rglob("*.html" if package == "templates" else "*.py")):
        if package == "templates":
            yield from from_templates.texts(path.read_text())
        elif path.match("proof/commands.py"):  # its other texts are for a shell
            yield from (each for each in from_python.texts(path.read_text()) if each[0][:1].isupper())
        elif not _ALWAYS_ENGLISH.search(path.relative_to(ROOT).as_posix()):
            yield from from_python.texts(path.read_text())


def _under(keys: tuple[str, ...], data: object) -> Iterator[str]:
    if isinstance(data, dict):
        yield from (data[key] for key in keys if isinstance(data.get(key), str))
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _under(keys, each)


def _is_wording(message: str, shown: bool, package: str) -> bool:
    words = re.findall(r"(?<![\w.])[A-Za-z][a-z]+(?![\w])", message)
    if not words or _CODE.search(message):
        return False
    if package == "formats":
        # Readers are full of other tools' column names.
        return shown or (len(words) > 1 and message.endswith((".", "?")))
    return shown or " " in message or message[0].isupper()


def write(catalog: str, known: dict[str, str], wanted: dict[str, list[str]]) -> None:
    for package, own in wanted.items():
        entries = Catalog(locale=catalog, header_comment=_HEADER, fuzzy=False)
        for message in sorted(own):
            entries.add(message, known.get(message, "")).flags.clear()
        path: Path = FOLDER / catalog / f"{package}.po"
        with path.open("wb") as stream:
            stream.write(
                f'{_HEADER}\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'.encode()
            )
            write_po(stream, entries, width=0, omit_header=True, no_location=True)


if __name__ == "__main__":
    needed = messages()
    for name in CATALOGS:
        done = translations(name)
        write(name, done, needed)
        print(f"{name}: {sum(each not in done for own in needed.values() for each in own)} to translate")
