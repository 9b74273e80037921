"""Finds the messages in Python source."""

import ast
import re
from collections.abc import Iterator
from itertools import islice, product

HOLE = "\0"
MOST_VARIANTS = 16
_NOT_FOR_USERS = re.compile(
    r"(re|log|logging|os|path|shutil|subprocess|cursor|models)\.[a-z]\w*|.*\.(strftime|strptime|startswith|endswith"
    r"|removeprefix|removesuffix|partition|split|execute|setOptionValue)|(Value|Type|Runtime|Assertion|Key)Error"
    r"|ImproperlyConfigured|extend_schema|OpenApi\w+"
)
_TAKES_WORDS = re.compile(r"About|Text|Badge|Number|Axis|Kind|Measure|step|given")
"""Their lone lower-case words are shown: units, and marks such as "included"."""


def texts(source: str) -> Iterator[tuple[str, bool]]:
    """Each text with HOLE for its values, and whether it is known to be shown."""
    yield from _walk(ast.parse(source), shown=False)


def _walk(node: ast.AST, shown: bool) -> Iterator[tuple[str, bool]]:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.Compare() | ast.keyword(arg="help_text"):
            return
        case ast.Call(func=ast.Name(id="counted"), args=[_, ast.Constant(value=str(noun))]):
            yield from ((f"{HOLE} {noun}{plural}", True) for plural in ("", "s"))
        case ast.Call(func=function):
            name = ast.unparse(function)
            if _NOT_FOR_USERS.fullmatch(name):
                return
            shown = bool(_TAKES_WORDS.fullmatch(name))
        case ast.Subscript(value=ast.Name(id="Literal"), slice=members):
            choices = (each.value for each in ast.walk(members) if isinstance(each, ast.Constant))
            yield from ((each.replace("_", " "), True) for each in choices if isinstance(each, str))
            return
        case ast.Constant(value=str()) | ast.JoinedStr():
            yield from ((text, shown) for text in _variants(node))
            for value in getattr(node, "values", ()):
                if isinstance(value, ast.FormattedValue) and _variants(value.value) == [HOLE]:
                    yield from _walk(value.value, shown=False)
            return
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, shown)


def _variants(node: ast.AST) -> list[str]:
    """A choice between two wordings gives two messages."""
    match node:
        case ast.Constant(value=str(text)):
            return [re.sub(r"\{\w*\}|%\(\w+\)[sd]", HOLE, text)]
        case ast.JoinedStr(values=values):
            return ["".join(parts) for parts in islice(product(*map(_variants, values)), MOST_VARIANTS)]
        case ast.FormattedValue(value=value):
            return _variants(value)
        case ast.IfExp(body=body, orelse=other):
            return list(dict.fromkeys(_variants(body) + _variants(other)))
    return [HOLE]
