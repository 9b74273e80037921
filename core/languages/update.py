"""Brings the catalogs into line with the source: `python -m core.languages.update`, in a checkout."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize

from core.languages import LOCALE_FOLDER
from tco.words import CHOICE, HOLE, SHIPPED

ROOT = Path(__file__).parents[2]
PACKAGES = ("tco", "formats", "core", "catalog", "procurement", "reports", "contracts")
CATALOGS = sorted(LOCALE_FOLDER.glob("*/LC_MESSAGES/django.po"))
_SHIPPED_WORDING = {
    "requirements.yaml": ("title", "question"),
    "export_rules.yaml": ("title", "note", "question"),
    "import_taxes.yaml": ("name", "text", "unconfirmed", "duty_paid_doubt"),
}
"""What a buyer acts on. Sources and citations stay as they were published."""
_LITERALS_ARE_KEYS = ("tco/figures.py", "tco/trace.py", "tco/upgrades.py")
_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""


def messages() -> Iterator[Message]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            found = in_python(path.read_text(), str(path))
            only_keys = path.relative_to(ROOT).as_posix() in _LITERALS_ARE_KEYS
            yield from (each for each in found if not (only_keys and each.context == CHOICE))
    for path in sorted((ROOT / "templates").rglob("*.html")):
        yield from in_template(path.read_text())
    for name, keys in _SHIPPED_WORDING.items():
        seed = yaml.safe_load((ROOT / "catalog/seeds" / name).read_text())
        yield from (Message(text, context=SHIPPED) for text in _under(keys, seed))


def in_python(source: str, place: str) -> Iterator[Message]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id="say") | ast.Attribute(attr="say"), args=[text, *_]):
                if not isinstance(text, ast.Constant):
                    raise ValueError(f"{place}, line {node.lineno}: give `say` a literal.")
                yield from map(Message, _worded([text]))
            case ast.Call(func=ast.Name(id="as_shipped" | "as_source" as name), args=texts):
                yield from (Message(text, context=name.removeprefix("as_")) for text in _worded(texts))
            case ast.Call(func=ast.Name(id="About" | "optional" | "advanced" | "hidden"), args=texts):
                named = (each.value for each in node.keywords if each.arg in ("label", "unit", "help"))
                yield from map(Message, _worded([*texts, *named]))
            case ast.Call(func=ast.Name(id="counted") | ast.Attribute(attr="counted"), args=[_, *nouns]) if (
                nouns
            ):
                one, *several = _worded(nouns)
                yield Message((f"{{0}} {one}", f"{{0}} {several[0] if several else one + 's'}"))
            case ast.Subscript(value=ast.Name(id="Literal"), slice=members):
                yield from _choices(list(ast.walk(members)))
            case ast.Call(func=ast.Name(id="spelled" | "titled"), args=values):
                yield from _choices(values)
            case ast.ClassDef(
                bases=[ast.Name(id="StrEnum" | "Labelled") | ast.Attribute(attr="TextChoices")]
            ):
                values = [each.value for each in node.body if isinstance(each, ast.Assign)]
                yield from _choices(
                    [each.elts[0] if isinstance(each, ast.Tuple) else each for each in values]
                )


def _worded(nodes: list[Any]) -> list[str]:
    texts = (each.value for each in nodes if isinstance(each, ast.Constant))
    return [
        text for text in texts if isinstance(text, str) and re.search("[A-Za-z][a-z]", HOLE.sub("", text))
    ]


def _choices(nodes: list[Any]) -> Iterator[Message]:
    return (Message(text.replace("_", " "), context=CHOICE) for text in _worded(nodes))


def in_template(source: str) -> Iterator[Message]:
    calls = re.findall(rf"\b(?:n?gettext|_)\(({_LITERAL}(?:, {_LITERAL})?)", templatize(source))
    # Django's own extraction misses those among a block's values.
    calls += re.findall(rf"\b_\(({_LITERAL})\)", source)
    return (Message(ast.literal_eval(each)) for each in calls)


def _under(keys: tuple[str, ...], data: object) -> Iterator[str]:
    if isinstance(data, dict):
        yield from (data[key] for key in keys if isinstance(data.get(key), str))
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _under(keys, each)


def read(path: Path) -> Catalog:
    with path.open("rb") as stream:
        return read_po(stream)


def update(path: Path, wanted: list[Message]) -> list[Message]:
    """Gives what is still to be translated."""
    catalog = read(path)
    keys = {(each.id, each.context): each for each in wanted}
    for each in [each for each in catalog if each.id and (each.id, each.context) not in keys]:
        catalog.delete(each.id, each.context)
    for each in wanted:
        if not catalog.get(each.id, each.context):
            catalog.add(each.id, context=each.context)
    for each in catalog:
        each.flags.clear()
    with path.open("wb") as stream:
        write_po(stream, catalog, width=0, no_location=True, sort_output=True)
    with path.with_suffix(".mo").open("wb") as stream:
        write_mo(stream, catalog)
    return [each for each in catalog if each.id and not (each.string and all(each.string))]


if __name__ == "__main__":
    settings.configure()
    found = list(messages())
    for catalog_path in CATALOGS:
        print(f"{catalog_path}: {len(update(catalog_path, found))} to translate")
