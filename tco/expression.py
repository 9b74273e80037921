"""The type that formulas are written in. It computes as it goes and remembers how."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any, NoReturn, TypedDict, Unpack

import numpy as np

from tco.operations import Value, apply
from tco.problems import BadInput
from tco.records import GRADES, Grade, Role, weakest
from tco.trace import Figure, Holder, Node, Trace
from tco.words import say


# Never changed, but not frozen, which would treble the cost of making one.
@dataclass(eq=False, slots=True)
class Expr:
    value: Value
    node: dict[str, Any]
    """The fields of its `Node`, other than arguments, value and grade."""
    arguments: tuple["Expr", ...] = ()
    grade: Grade | None = None

    def __bool__(self) -> NoReturn:
        raise TypeError("A formula may not branch on a value: a simulation or workbook would not follow it")

    def __float__(self) -> float:
        """For searches and gates, which run outside the formulas."""
        return float(self.value)

    def __add__(self, other: "Term") -> "Expr":
        return operation("add", self, other)

    def __radd__(self, other: float) -> "Expr":
        return operation("add", other, self)

    def __sub__(self, other: "Term") -> "Expr":
        return operation("sub", self, other)

    def __rsub__(self, other: float) -> "Expr":
        return operation("sub", other, self)

    def __mul__(self, other: "Term") -> "Expr":
        return operation("mul", self, other)

    def __rmul__(self, other: float) -> "Expr":
        return operation("mul", other, self)

    def __truediv__(self, other: "Term") -> "Expr":
        return operation("div", self, other)

    def __rtruediv__(self, other: float) -> "Expr":
        return operation("div", other, self)

    def __pow__(self, other: "Term") -> "Expr":
        return operation("pow", self, other)

    def __neg__(self) -> "Expr":
        return operation("neg", self)


Term = Expr | float
Range = tuple[float, float]
_WEAKNESS = {grade: weakness for weakness, grade in enumerate((None, *GRADES))}


def constant(value: float | Value, label: str = "") -> Expr:
    return Expr(np.asarray(value, dtype=np.float64), {"kind": "constant", "label": label})


def _lifted(term: Term) -> Expr:
    return term if isinstance(term, Expr) else constant(term)


def operation(name: str, *terms: Term) -> Expr:
    # One plain loop, as an evaluation spends more time here than anywhere else.
    arguments, values, grade = [], [], None
    for term in terms:
        argument = term if isinstance(term, Expr) else constant(term)
        arguments.append(argument)
        values.append(argument.value)
        if _WEAKNESS[argument.grade] > _WEAKNESS[grade]:
            grade = argument.grade
    return Expr(apply(name, *values), {"kind": "operation", "operation": name}, tuple(arguments), grade)


class Declared(TypedDict, total=False):
    """See `Node`."""

    held: bool
    roles: tuple[Role, ...]
    belongs_to: Holder
    line: int | None
    country: str
    between: Range | None
    """Its `low` and `high`."""


def given(
    key: str,
    label: str,
    value: float | Value,
    unit: str,
    source: str,
    grade: Grade,
    **declared: Unpack[Declared],
) -> Expr:
    """An input. One key means one input, in every option that uses it."""
    node = {"kind": "input", "key": key, "label": label, "unit": unit, "source": source, **declared}
    return Expr(np.asarray(value, dtype=np.float64), node, grade=grade)


def step(
    label: str,
    term: Term,
    unit: str = "",
    source: str = "",
    *,
    at_best: Grade | None = None,
    key: str = "",
    **declared: Unpack[Declared],
) -> Expr:
    """A named result. `at_best` caps its grade, for a formula that is itself an estimate."""
    argument = _lifted(term)
    grades = [grade for grade in (argument.grade, at_best) if grade]
    node = {"kind": "step", "key": key, "label": label, "unit": unit, "source": source, **declared}
    return Expr(argument.value, node, (argument,), weakest(*grades) if grades else None)


Unary = Callable[[Term], Expr]
Binary = Callable[[Term, Term], Expr]
exp: Unary = partial(operation, "exp")
sqrt: Unary = partial(operation, "sqrt")
ceil: Unary = partial(operation, "ceil")
floor: Unary = partial(operation, "floor")
remainder: Binary = partial(operation, "mod")
equal: Binary = partial(operation, "equal")
at_most: Binary = partial(operation, "at_most")
"""1 where left ≤ right, else 0."""
month_later: Callable[[Expr], Expr] = partial(operation, "later")
total: Callable[[Expr], Expr] = partial(operation, "total")
highest: Callable[[Expr], Expr] = partial(operation, "highest")


def least(first: Term, *others: Term) -> Expr:
    return reduce(lambda a, b: operation("min", a, b), others, _lifted(first))


def most(first: Term, *others: Term) -> Expr:
    return reduce(lambda a, b: operation("max", a, b), others, _lifted(first))


def choose(condition: Expr, then: Term, otherwise: Term) -> Expr:
    return operation("choose", condition, then, otherwise)


def added(terms: Iterable[Expr]) -> Expr:
    """The sum, built in halves so that a quote of 500 lines is not a formula 500 deep."""
    items = list(terms)
    if len(items) <= 1:
        return items[0] if items else constant(0)
    middle = (len(items) + 1) // 2
    return added(items[:middle]) + added(items[middle:])


def scaled_by(expr: Expr, role: Role, factors: Value, known: dict[Expr, Value]) -> Value:
    """A row for each factor, with the inputs of that role multiplied by it. Calls share `known`."""
    if (found := known.get(expr)) is None:
        values, found = [scaled_by(each, role, factors, known) for each in expr.arguments], expr.value
        if not values and role in expr.node.get("roles", ()):
            found = found * factors[:, np.newaxis]
        elif any(value is not each.value for each, value in zip(expr.arguments, values, strict=True)):
            found = values[0] if expr.node["kind"] == "step" else apply(expr.node["operation"], *values)
        known[expr] = found
    return found


@dataclass
class Recorder:
    """Writes expressions into one trace, each node after its arguments."""

    nodes: list[Node] = field(default_factory=list)
    _positions: dict[object, int] = field(default_factory=dict)

    def position(self, expr: Expr) -> int:
        identity: object = expr.node["key"] if expr.node["kind"] == "input" else expr
        if identity not in self._positions:
            arguments = tuple(map(self.position, expr.arguments))
            fields = {
                name: item
                for name, item in expr.node.items()
                if item is not False and item not in ("", (), None)
            }
            if between := fields.pop("between", None):
                fields["low"], fields["high"] = between
            if arguments:
                fields["arguments"] = arguments
            if expr.node["kind"] != "operation":
                fields |= {"value": _stored(expr), "grade": expr.grade}
            self._positions[identity] = len(self.nodes)
            self.nodes.append(Node(**fields))
        return self._positions[identity]

    def figure(self, expr: Expr) -> Figure:
        position = self.position(expr)
        node = self.nodes[position]
        return Figure(value=float(expr), label=node.label, unit=node.unit, grade=node.grade, node=position)

    def trace(self) -> Trace:
        return Trace(nodes=tuple(self.nodes))


class Untraced(Recorder):
    """For a search that reads only the values."""

    def figure(self, expr: Expr) -> Figure:
        return Figure(value=float(expr), label="", unit="", grade=expr.grade, node=0)


def _stored(expr: Expr) -> float | tuple[float, ...]:
    if not np.isfinite(expr.value).all():
        raise BadInput(
            "", say("{0} is too large to compute. Check the inputs for a wrong unit.", expr.node["label"])
        )
    # Adding zero turns −0.0, which prints with a sign, into 0.0.
    return tuple((expr.value + 0.0).tolist()) if expr.value.ndim else float(expr.value) + 0.0
