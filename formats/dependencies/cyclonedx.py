"""A CycloneDX bill of materials, as JSON or XML."""

from collections.abc import Iterator
from typing import Any

from defusedxml import ElementTree

from formats.dependencies.listing import Dependencies, listing, package
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

_NOT_SOFTWARE = (
    "file",
    "operating-system",
    "device",
    "data",
    "machine-learning-model",
    "cryptographic-asset",
)


def _is_json(source: Source) -> bool:
    return isinstance(source.json, dict) and source.json.get("bomFormat") == "CycloneDX"


def recognises(source: Source) -> bool:
    head = source.text[:2_000].lstrip()
    return _is_json(source) or (head.startswith("<") and "cyclonedx.org/schema/bom" in head)


def _from_json(source: Source) -> Iterator[dict[str, Any]]:
    parents = [source.json]
    for parent in parents:
        inner = parent.get("components") or []
        if not isinstance(inner, list) or not all(isinstance(each, dict) for each in inner):
            raise BadInput(source.at("components"), say("Must be a list of components."))
        parents += inner
        yield from inner


def _from_xml(source: Source) -> Iterator[dict[str, Any]]:
    try:
        parents = [ElementTree.fromstring(source.text.lstrip())]
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInput(source.name, say("Is not valid XML: {0}.", error)) from None
    for parent in parents:
        for each in parent.findall("{*}components/{*}component"):
            parents.append(each)
            texts = {key: each.findtext("{*}" + key) for key in ("name", "version", "scope")}
            yield texts | {"type": each.get("type")}


def read(source: Source) -> Dependencies:
    found = (
        package(
            source.at(say("component {0}", number)),
            "-".join(name.split()) if isinstance(name := each.get("name"), str) else None,
            each.get("version"),
            optional=each.get("scope") == "optional",
        )
        for number, each in enumerate(_from_json(source) if _is_json(source) else _from_xml(source), 1)
        if each.get("type") not in _NOT_SOFTWARE and each.get("scope") != "excluded"
    )
    return listing(source, "CycloneDX", found)
