"""Numbers as people type them. One that could mean two things is refused."""

import re
from decimal import Decimal

from core.languages import current
from tco.problems import BadInput

_EXPONENTS = {"": 0, "k": 3, "K": 3, "M": 6, "B": 9, "b": 9, "bn": 9, "T": 12, "%": -2}
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)"
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<mark>[, _])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?P<fraction>\.[0-9]+)?(?P<power>[eE][-+]?[0-9]{1,2})? ?(?P<suffix>[kKMBbT%]|bn|)"
)
_LONGEST = 60


def read_number(text: str, *, percent: bool = False) -> Decimal:
    """Read 1250.5, 90,000,000,000, 90B or, where `percent` allows it, 98%."""
    text = " ".join(text.replace("−", "-").split())
    typed = text
    if current().decimal_comma:
        text = _with_decimal_point(text)
    found = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or not (found["whole"] or found["fraction"]):
        raise BadInput("", _why_not(typed[:_LONGEST]))
    if found["suffix"] == "%" and not percent:
        raise BadInput("", "This is not a share. Write the number without the % sign.")
    # Nobody writes a decimal as 410.000, and much of the world writes 410,000 that way.
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{2}0", text):
        thousands, decimal = text.replace(".", ""), typed.rstrip("0").rstrip(".,")
        raise BadInput("", f"{typed} could mean two things. Write {thousands} or {decimal}.")
    digits = re.sub("[, _]", "", found["whole"]) + (found["fraction"] or "")
    power = int((found["power"] or "e0")[1:]) + _EXPONENTS[found["suffix"]]
    return Decimal(f"{Decimal(found['sign'] + digits + f'e{power}'):f}")


def _with_decimal_point(text: str) -> str:
    """Where the comma is the decimal mark. A point that can only be one, as in 2.5, is taken as one too."""
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3} ?\D*", text):
        thousands, decimal = text.replace(".", ""), text.replace(".", ",")
        raise BadInput("", f"{text} could mean two things. Write {thousands} or {decimal}.")
    if text.count(".") > 1 or (text.count(",") == 1 and text.rfind(",") > text.rfind(".")):
        return text.translate(str.maketrans(",.", ".,"))
    return text


def _why_not(text: str) -> str:
    if re.fullmatch(r"[-+]?[0-9][0-9., ]*[kKMBT%]?", text):
        return f"{text} could mean two things. Use a point for decimals, as in 2.5 or 1,250.50."
    return f"{text} is not a number. Write it like 1250.5, 90,000 or 90B, without its unit."


def typed_number(value: float | str | Decimal, *, percent: bool = False) -> str:
    """For an input, with the current language's decimal mark. Spaces group digits, and mislead nobody."""
    text = show_number(value, percent=percent)
    return text.translate(str.maketrans(",.", " ,")) if current().decimal_comma else text


def show_number(value: float | str | Decimal, *, percent: bool = False) -> str:
    """Every digit of the value, in English, which is how text reaches the translator."""
    number = Decimal(str(value))
    if percent:
        return f"{(number * 100).normalize():f}%"
    # Cents keep their zeros. Three decimals could be read as thousands, and one is a float's doing.
    if isinstance(value, float) or number.as_tuple().exponent in (-1, -3):
        number = number.normalize()
    return f"{number:,f}"
