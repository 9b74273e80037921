"""A result as stored: JSON whose white space lets a page skip the traces, which are most of it.

A tab stands on each side of a trace's nodes, and a line break between them. JSON allows neither in a string.
"""

import json
from collections.abc import Sequence
from typing import Any

from tco.results import Result
from tco.trace import Node, Trace

_compact = json.JSONEncoder(separators=(",", ":")).encode


def text_of(result: Result) -> str:
    data, options = result.dump(), []
    for option in data.pop("options"):
        nodes = ",\n".join(map(_compact, option.pop("trace", {}).get("nodes", ())))
        options.append(f'{_compact(option)[:-1]},"trace":{{"nodes":[\t{nodes}\t]}}}}')
    return f'{_compact(data)[:-1]},"options":[{",".join(options)}]}}'


def skimmed(text: str) -> Result:
    """For reading only: a node is parsed when it is first looked at, so this result can't be dumped."""
    parts = text.split("\t")
    result = Result.load(json.loads("".join(parts[::2])))
    if len(parts) == 1:
        return result
    options = tuple(
        option.model_copy(update={"trace": Trace().model_copy(update={"nodes": _Nodes(nodes)})})
        for option, nodes in zip(result.options, parts[1::2], strict=True)
    )
    return result.model_copy(update={"options": options})


class _Nodes(Sequence[Node]):
    def __init__(self, text: str) -> None:
        self._nodes: list[str | Node] = list(text.split(",\n")) if text else []

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, index: Any) -> Any:
        node = self._nodes[index]
        if isinstance(node, str):
            node = self._nodes[index] = Node.model_validate_json(node)
        return node
