"""Kinds of value for a record that is only ever a form or an API body, and no part of a case."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from pydantic import AfterValidator, BeforeValidator, InstanceOf, WithJsonSchema

from tco.records import Record, printable, refuse
from tco.words import joined, say

R = TypeVar("R", bound=Record)


def _cleaned(field: forms.Field, value: object) -> Any:
    try:
        return field.clean(str(value))
    except forms.ValidationError as error:
        raise refuse(joined(error.messages, " ")) from None


def _moment(value: object) -> datetime:
    try:
        return timezone.localtime(_cleaned(forms.DateTimeField(), value))
    except OverflowError:
        raise refuse(say("Enter a valid date/time.")) from None


Printable = Annotated[str, AfterValidator(printable)]
"""For text whose service says how long it may be, and whether it may be blank."""
Moment = Annotated[datetime, BeforeValidator(_moment)]
"""Without an offset, it is in the deployment's time zone."""
Email = Annotated[
    str, AfterValidator(lambda text: _cleaned(forms.EmailField(max_length=254, required=False), text))
]
"""It may be blank."""
File = Annotated[InstanceOf[UploadedFile], WithJsonSchema({"type": "string", "format": "binary"})]  # type: ignore[type-arg]


def asked_in(record: type[R], query: Mapping[str, Any]) -> R:
    """From an address, which may hold other keys, and blanks from a form."""
    return record.load({name: query[name] for name in record.model_fields if query.get(name, "").strip()})
