"""All three keep JSON as text: jsonb doesn't keep bytes, and the digests are of bytes."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.append_only import AppendOnly, Logged
from core.models import Job, User
from core.versioned import Versioned
from procurement.models.rfps import Rfp
from tco.case import Case
from tco.results import Result
from tco.trace import Node, Trace
from tco.words import STORING, restored, say

_compact = json.JSONEncoder(separators=(",", ":")).encode


class Evaluation(Logged, Versioned):
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="evaluations")
    number = models.PositiveIntegerField(help_text="Counts from 1 within its RFP.")
    case_json = models.TextField()
    case_sha256 = models.CharField(max_length=64)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "number"], name="one_evaluation_per_number")]

    def __str__(self) -> str:
        return say("Evaluation {0}", self.number)

    def get_absolute_url(self) -> str:
        return reverse("procurement:evaluation", args=[self.pk])

    def case(self) -> Case:
        return Case.load(self.read("case", self.case_json))

    def result(self) -> Result | None:
        """None until its job is done."""
        stored = EvaluationResult.objects.filter(evaluation=self).first()
        return stored.result() if stored else None

    def skimmed_result(self) -> Result | None:
        """The same for a page, which reads few nodes of the traces and writes none out."""
        stored = EvaluationResult.objects.filter(evaluation=self).first()
        return stored.skimmed() if stored else None

    @property
    def identity(self) -> tuple[object, ...]:
        """A key for what is made of it. The id alone may come again after a restore."""
        return self.pk, self.case_sha256, self.created_at


class EvaluationResult(AppendOnly, Versioned):
    evaluation = models.OneToOneField(Evaluation, models.PROTECT, related_name="outcome")
    result_json = models.TextField(help_text="Without the traces that have rows of their own.")
    sha256 = models.CharField(max_length=64, help_text="Of the whole text, traces included.")
    method = models.PositiveIntegerField(help_text="The version of the arithmetic.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return say("Result {0}", self.sha256[:12])

    @classmethod
    def store(cls, evaluation: Evaluation, result: Result) -> "EvaluationResult":
        data = result.model_dump(mode="json", exclude_unset=True, context=STORING)
        traces = [option.pop("trace", {}) for option in (*data["options"], *data.get("fleets", ()))]
        text = _compact(data)
        sha256 = hashlib.sha256(_in_english(_joined(data, traces)).encode()).hexdigest()
        row = cls.objects.create(evaluation=evaluation, result_json=text, sha256=sha256, method=result.method)
        rows = (OptionTrace(result=row, option=at, text=_compact(each)) for at, each in enumerate(traces))
        OptionTrace.objects.bulk_create(rows, batch_size=50)
        return row

    def whole_json(self) -> str:
        """What `sha256` is of. The first release kept the traces inside the result."""
        return _in_english(text) if (text := self._with_traces()) else self.result_json

    def _with_traces(self) -> str:
        traces = [json.loads(row.text) for row in OptionTrace.objects.filter(result=self)]
        return _joined(json.loads(self.result_json), traces) if traces else ""

    def result(self) -> Result:
        return Result.load(self.read("result", self._with_traces() or self.result_json))

    def skimmed(self) -> Result:
        """For reading only: a trace is fetched when it is first looked at, so this result can't be dumped."""
        result = Result.load(self.read("result", self.result_json))
        rows = OptionTrace.objects.filter(result=self.pk)
        options = [
            option
            if "trace" in option.model_fields_set
            else option.model_copy(update={"trace": Trace().model_copy(update={"nodes": _Nodes(rows, at)})})
            for at, option in enumerate(result.traced)
        ]
        return result.with_traced(options)


class OptionTrace(AppendOnly, Versioned):
    """Traces are most of a result, and a page shows few of them."""

    result = models.ForeignKey(EvaluationResult, models.PROTECT, related_name="+")
    option = models.PositiveIntegerField(help_text="Its position in the result.")
    text = models.TextField()

    class Meta:
        ordering = ["option"]
        constraints = [models.UniqueConstraint(fields=["result", "option"], name="one_trace_per_option")]

    def __str__(self) -> str:
        return f"Trace {self.option}"

    @classmethod
    def archived(cls, rows: models.QuerySet["OptionTrace"]) -> models.QuerySet["OptionTrace"]:
        """An archive has them inside each result."""
        return rows.none()


def _joined(data: dict[str, Any], traces: list[Any]) -> str:
    left = iter(traces)
    lists = (name for name in ("options", "fleets") if name in data)
    return _compact(data | {name: [each | {"trace": next(left)} for each in data[name]] for name in lists})


def _in_english(text: str) -> str:
    """As auditors and programs read it. What is stored also keeps the parts of each sentence."""
    return _compact(json.loads(text, object_hook=restored))


class _Nodes(Sequence[Node]):
    def __init__(self, rows: models.QuerySet[OptionTrace], option: int) -> None:
        self._rows, self._option = rows, option

    @cached_property
    def _nodes(self) -> tuple[Node, ...]:
        row = self._rows.get(option=self._option)
        return Trace.load(row.read("trace", row.text)).nodes

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, index: Any) -> Any:
        return self._nodes[index]
