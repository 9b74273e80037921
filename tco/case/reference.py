"""Writes docs/case-fields.md from the schema: `python -m tco.case.reference > docs/case-fields.md`."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from tco.case.sourced import Country, Sourced
from tco.case.whole import Case
from tco.records import Entered

_HEAD = """# Case fields

Every field of a [case file](case-file.md), of the forms and of the API. A share is a fraction of 1.
Records marked † also take `source`, `grade` and `inputs`. `python -m tco.case.reference` writes this page.
"""
_SCALARS = {
    bool: "true or false",
    int: "whole number",
    float: "number",
    Decimal: "decimal",
    datetime.date: "date",
}


def reference() -> str:
    records: list[type[Entered]] = [Case]
    parts = [_HEAD]
    for record in records:  # grows as fields name other records
        sourced = issubclass(record, Sourced)
        parts += [f"## {record.__name__}{' †' if sourced else ''}\n", "| Field | Holds | Default | Meaning |"]
        parts.append("|---|---|---|---|")
        for name, field in record.model_fields.items():
            if sourced and name in Sourced.model_fields:
                continue
            about = record.about(name)
            holds = " or ".join(dict.fromkeys(_holds(field.rebuild_annotation(), records)))
            unit = f" ({about.unit.replace('{currency}', 'currency')})" if about.unit else ""
            meaning = f"{about.label.rstrip('?')}{unit}. {about.help}".strip()
            parts.append(f"| `{name}` | {holds} | {_default(field)} | {meaning} |")
        parts.append("")
    return "\n".join(parts)


def _holds(annotation: Any, records: list[type[Entered]]) -> Iterator[str]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated and get_args(Country)[1] in arguments[1:]:
        yield "two-letter country code"
    elif origin is Annotated:
        yield from _holds(arguments[0], records)
    elif origin is Literal:
        yield ", ".join(f"`{choice}`" for choice in arguments)
    elif origin in (tuple, list, dict):
        item = " or ".join(_holds(arguments[origin is dict], records))
        yield f"{'map' if origin is dict else 'list'} of {item}"
    elif arguments:
        for member in arguments:
            yield from _holds(member, records)
    elif isinstance(annotation, type) and issubclass(annotation, Entered):
        if annotation not in records:
            records.append(annotation)
        anchor = annotation.__name__.lower() + "-" * issubclass(annotation, Sourced)
        yield f"[{annotation.__name__}](#{anchor})"
    elif annotation is not type(None):
        yield _SCALARS.get(annotation, "text" if annotation is str else "data that Quotient writes")


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    shown = isinstance(field.default, int | float | Decimal | str) and field.default != ""
    return f"`{str(field.default).lower()}`" if shown else ""


if __name__ == "__main__":
    print(reference(), end="")
