"""A budget's address says how its numbers are written, so that 1,234 means the same to every reader."""

from contextlib import suppress

from django.http import QueryDict

from core.forms.groups import Group
from core.forms.numbers import read_number, typed_number
from core.forms.scalars import Number
from core.forms.schema import Layout, control_for
from core.languages import ENGLISH, decimal_mark, speaking
from procurement.budget.question import Question
from tco.problems import BadInput

_WRITES_WITH = {".": ENGLISH, ",": "pt-br"}


def answers(query: QueryDict) -> QueryDict:
    """With its numbers in the reader's notation. An address that names no mark has a point, as in the API."""
    mark, sent = "," if query.get("decimal") == "," else ".", query.copy()
    if mark == decimal_mark():
        return sent
    form = control_for(Question, Layout())
    assert isinstance(form, Group)
    for name, control in form.fields.items():
        text = query.get(name, "")
        if isinstance(control, Number) and ("." in text or "," in text):
            with suppress(BadInput):  # The form says what is wrong with it.
                with speaking(_WRITES_WITH[mark]):
                    value = read_number(text, percent=control.is_share)
                percent = text.strip().endswith("%")
                sent[name] = typed_number(f"{value.normalize():f}", percent=percent)
    return sent
