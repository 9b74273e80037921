"""What a line's own words say about its category, period and goods."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from formats.tables import plain
from tco.case.lines import Category, Every
from tco.datasheets import Accelerator, find_accelerator

_HOST = (
    "servers?|servidor(es)?|nodes?|nodos?|systems?|sistemas?|instances?|instancias?|dgx|nvl\\d+|chassis|host"
)
_SERVICES: dict[Category, str] = {
    "support": "(pro)?support|soporte|suporte|warranty|garantia|maintenance|mantenimiento|manutencao",
    "engineering": "install\\w*|instala\\w+|deployment|commissioning|engineering|ingenieria|engenharia|setup"
    "|professional services|implementa\\w+|implantacao|puesta en marcha|capacitacion|treinamento",
    "logistics": "freight|shipping|delivery|flete|frete|envio|transporte|insurance|seguro",
    "software": "software|licen[sc]\\w+|subscription|suscripcion|assinatura|ai enterprise",
    "migration": "migra\\w+",
}
_GOODS: dict[Category, str] = {
    "hardware": f"{_HOST}|gpus?|hgx|compute|hardware|discount|descuento|desconto|rebate"
    "|(h|b|gb|a|v|l|mi)\\d{2,3}[xs]?",
    "network": "switch(es)?|optics?|transceivers?|transceptor(es)?|cables?|cabos?|infiniband|ethernet"
    "|network(ing)?"
    "|red|rede|nics?|conmutador|fabric|egress",
    "storage": "storage|almacenamiento|armazenamento|nvme|ssd|flash|lustre",
    "facility": "cdus?|pdus?|racks?|colocation|coubicacion|cooling|ups|gabinete",
    "energy": "energy|energia|electricity",
    "tax": "duty|duties|arancel(es)?",
}
_PERIODS: dict[Every, str] = {
    "used_hour": r"used hour|on demand|bajo demanda|sob demanda",
    "hour": r"\b(hours?|hourly|hrs?|horas?)\b",
    "month": r"\b(monthly|mensual|mensal|month|mo|mes)\b",
    "year": r"\b(yearly|annual(ly)?|anual|year|yr|ano)\b",
    "once": r"\b(once|one time|one off|unico|unica)\b",
}
_TERM = re.compile(r"\b(\d{1,3}) ?(?:(months?|mo|meses|mes)|years?|yrs?|y|anos?)\b")
_RESPONSE_TIME = re.compile(r"\b\d+ ?(hours?|hrs?|horas?)\b")


def named_category(text: str) -> Category | None:
    return cast(Category, word) if (word := plain(text)) in get_args(Category) else None


def category_of(description: str) -> Category | None:
    """A service wins in the opening words ("server support"), and otherwise the first thing named does."""
    opening = plain(re.split(r"(?i)[,:(+]| (?:with|con|com|incl\w*) ", description)[0])
    for text, patterns in ((opening, _SERVICES), (plain(description), _GOODS | _SERVICES)):
        found = {
            m.start(): name for name, words in patterns.items() if (m := re.search(rf"\b({words})\b", text))
        }
        if found:
            return found[min(found)]
    return None


def period_of(text: str, *, prose: bool = False) -> Every | None:
    """In prose, "3 year" is a term and "4 hour" a response time."""
    words = _RESPONSE_TIME.sub("", _TERM.sub("", plain(text))) if prose else plain(text)
    return next((every for every, pattern in _PERIODS.items() if re.search(pattern, words)), None)


def term_months_of(text: str) -> int | None:
    found = _TERM.search(plain(text))
    return int(found[1]) * (1 if found[2] else 12) or None if found else None


def accelerator_in(text: str, known: Sequence[Accelerator]) -> Accelerator | None:
    words = re.sub(r"\b(\d+)x(?=[a-z])", r"\1x ", plain(text)).split()[:30]
    for size in (3, 2, 1):
        for start in range(len(words) - size + 1):
            phrase = " ".join(words[start : start + size])
            if re.search(r"\d", phrase) and (found := find_accelerator(phrase, known)):
                return found
    return None


def accelerators_in(text: str) -> int | None:
    """The 8 of "8x B200", "B200 x8" or "8-GPU", and never that of "2x Xeon" or "8x 400G"."""
    chip = r"(?:(?:nvidia|amd|instinct|intel|hgx) )*(?:(?:h|b|gb|a|v|l|mi)\d{1,3}[xs]?|gaudi|rtx|gpus?)"
    found = re.search(
        rf"\b(\d{{1,2}}) ?x? ?{chip}\b|\b{chip} x ?(\d{{1,2}})\b|\bnvl ?(\d{{2,3}})\b",
        plain(text.replace("×", "x")),
    )
    return int(found[found.lastindex or 0]) or None if found else None


def is_bare_accelerator(text: str) -> bool:
    words = plain(text)
    if re.search(r"\b(per|por) (gpu|accelerator)|\bgpu (hours?|hr|hora)\b", words):
        return True
    whole = re.search(rf"\b({_HOST})\b", words) or (accelerators_in(text) or 1) > 1
    return not whole and bool(re.search(r"\b(gpus?|(h|b|a|l|mi)\d{2,3}[xs]?)\b", words))
