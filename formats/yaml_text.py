"""YAML as plain data, with the line of every key.

Scalars stay text and the schema converts them. YAML's own guesses would read Norway's `NO` as
false, `010` as 8 and a price of 0.10 as a float that is no longer exact.
"""

from dataclasses import dataclass, field
from typing import Any

import yaml

from tco.problems import BadInput, Problem
from tco.words import joined, say

MAX_YAML_BYTES = 8 * 2**20
MAX_VALUES = 1_000_000
MAX_DEPTH = 40
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class Located:
    name: str
    data: Any = None
    lines: dict[str, int] = field(default_factory=dict)
    """By dotted path."""

    def locate(self, error: BadInput) -> BadInput:
        """The same problems, each with the file and the nearest line."""
        return BadInput.of(Problem(self._place(p.place), p.message) for p in error.problems)

    def _place(self, path: str) -> str:
        known = path
        while known and known not in self.lines:
            known = known.rpartition(".")[0]
        return joined((self.name, say("line {0}", self.lines[known]) if known else "", path))


def parse_yaml(name: str, text: str) -> Located:
    if len(text) > MAX_YAML_BYTES:
        raise BadInput(
            name, say("Is larger than the limit of {0} MiB for YAML. Use JSON.", MAX_YAML_BYTES // 2**20)
        )
    try:
        _check_size(name, text)
        root = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
        fix = say("Check its indentation (spaces, not tabs) and brackets, and that it is not cut off.")
        raise BadInput(
            say("{0}, line {1}", name, mark.line + 1) if mark else name,
            say("Is not YAML: {0}. {1}", cause, fix),
        ) from None
    located = Located(name)
    located.data = None if root is None else _Builder(located).build(root, "", 0)
    return located


def _check_size(name: str, text: str) -> None:
    # The C composer recurses, and would overflow its stack before anything could be raised.
    in_mapping, values = list[bool](), 0.0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            in_mapping.pop()
        elif isinstance(event, yaml.NodeEvent):
            values += 0.5 if in_mapping and in_mapping[-1] else 1  # Every other one is a key.
        if isinstance(event, yaml.CollectionStartEvent):
            in_mapping.append(isinstance(event, yaml.MappingStartEvent))
        if values > MAX_VALUES:
            raise BadInput(name, say("Has more than the limit of a million values. Use JSON."))
        if len(in_mapping) > MAX_DEPTH:
            raise BadInput(name, say("Nests deeper than the limit of {0} levels.", MAX_DEPTH))


@dataclass
class _Builder:
    located: Located
    values: int = 0

    def build(self, node: yaml.Node, path: str, depth: int) -> Any:
        self.values += 1
        if self.values > MAX_VALUES or depth > MAX_DEPTH:
            raise self._error(node, say("Its aliases expand past the limit, or refer to themselves."))
        self.located.lines.setdefault(path, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [
                self.build(item, f"{path}.{n}".lstrip("."), depth + 1) for n, item in enumerate(node.value)
            ]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path, depth)
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode, path: str, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, say("A key must be a plain word."))
            if key.tag.endswith(":merge"):
                for part in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(part, yaml.MappingNode):
                        raise self._error(part, say("Only keys and values can be merged with <<."))
                    merged = self.build(part, path, depth + 1) | merged
                continue
            if key.value in own:
                raise self._error(key, say("The key {0} appears twice. Keep one.", key.value[:60]))
            child = f"{path}.{key.value}".lstrip(".")
            self.located.lines[child] = key.start_mark.line + 1
            own[key.value] = self.build(value, child, depth + 1)
        return merged | own

    def _error(self, node: yaml.Node, message: str) -> BadInput:
        return BadInput(say("{0}, line {1}", self.located.name, node.start_mark.line + 1), message)
