"""What a line's own words say about its category, period and goods."""

import re
from collections.abc import Callable, Sequence
from typing import cast, get_args

from formats.quotes import words
from formats.quotes.records import QuoteLine
from formats.tables import plain
from tco.case.lines import Category, Every
from tco.datasheets import Accelerator, find_accelerator
from tco.words import joined

_HOST = (
    "servers?|servidor(es)?|nodes?|nodos?|systems?|sistemas?|instances?|instancias?|dgx|nvl\\d+|chassis|host"
)
_IMPORT_TAXES = "import taxes|duties (and )?taxes|(impuestos|impostos) de importac\\w+"
_SERVICES: dict[Category, str] = {
    "support": "(pro)?support|soporte|suporte|warranty|garantia|maintenance|mantenimiento|manutencao"
    "|sntc|smart ?net|(remote|smart) hands",
    "engineering": "install\\w*|instala\\w+|deployment|commissioning|engineer(s|ing)?|ingenieria|engenharia"
    "|bring up|onboarding|setup|professional services|implementa\\w+|implantacao"
    "|puesta en marcha|capacitacion|treinamento",
    "logistics": "freight|customs (broker\\w*|clearance)|agente aduanal|despacho aduan\\w+"
    "|shipping|delivery|flete|frete|portes|envio|transporte|insurance|seguro",
    "software": "software|licen[sc]\\w+|subscription|suscripcion|assinatura|ai enterprise",
    "migration": "migra\\w+",
}
_GOODS: dict[Category, str] = {
    "hardware": f"{_HOST}|gpus?|hgx|compute|hardware|discount|descuento|desconto|rebate"
    "|(h|b|gb|a|v|l|mi)\\d{2,3}[xs]?",
    "network": "\\w*switch(es)?|optics?|transceivers?|transceptor(es)?|cables?|cabos?|infiniband|ethernet"
    "|network(ing)?"
    "|red|rede|nics?|conmutador|fabric|egress|cross connects?|ip transit|internet|link dedicado",
    "storage": "storage|almacenamiento|armazenamento|nvme|ssd|flash|lustre|nas|file ?system"
    "|power(scale|store|vault)|netapp|weka|ddn",
    "facility": "cdus?|pdus?|racks?|colocation|coubicacion|cooling|ups|gabinete|cabinets?",
    "energy": "energy|energia|electricity|(committed|critical) power|power (per )?kw|potencia contratada",
    "tax": f"{_IMPORT_TAXES}|duty|duties|arancel(es)?",
}
_PERIODS: dict[Every, str] = {
    "used_hour": r"used hour|on demand|bajo demanda|sob demanda",
    "hour": words.HOURLY.pattern,
    "month": words.MONTHLY.pattern,
    "year": words.YEARLY.pattern,
    "once": r"\b(once|one time|one off|unico|unica)\b",
}
PERIOD_NAMES = ("month", "mo", "me", "mese", "year", "yr", "ano")
"""Without a final s."""
_PERIOD = r"(hours?|hr|hora|month|mo|mes|year|yr|ano|annum)"
_LABOUR = (
    r"\b(rack (and )?stack|consult\w+|labou?r|mano de obra|mao de obra|onboarding"
    r"|(on ?site|admin\w*|user|staff) training|training (days?|course|session))\b"
)


def _says(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", plain(text)))


def _saying(pattern: str) -> Callable[[str], bool]:
    return lambda text: _says(text, pattern)


is_part_of_a_server = _saying(
    r"boot|arranque|m 2|u 2|e[13] s|drives?|discos?|ssds?|nvme|raid|nics?|adapters?|adaptador(es)?"
    r"|hca|dpu|(network|ethernet) cards?|(tarjetas?|placas?) de rede?"
    r"|bmc|ipmi|idrac\d*|ilo|out of band|firmware"
    r"|(power|jumper) (cables?|cords?)|(cables?|cabos?) de (poder|corriente|alimentac\w+|forca|energia)"
)
stands_alone = _saying(
    r"\w*switch(es)?|conmutador|fabric|arrays?|arreglo|cabina|appliance|shared|compartido|compartilhado"
    r"|parallel|object|file ?system|nas|san|egress|subscription|ai enterprise"
)
"""Bought beside the servers, whatever parts it has."""
is_declined = _saying(r"declined?|no|none|without|sin|sem")
is_fee = _saying(r"fees?|surcharges?|charges?|services?|servicios?|servicos?|cargos?|taxas?|travel|viaticos")
is_rented = _saying(
    r"reserv(ed|ation|a|ad[oa]s?)|instances?|instancias?|rent(al|a)?|alquiler|aluguel"
    r"|locacao|capacity block|committed (use|capacity)|savings? plan"
    r"|(uso|capacidade?) comprometid[oa]|compromis+o de uso|as a service|gpuaas|dedicated host"
)
is_left_to_others = _saying(
    r"(customer|client|buyer) (supplied|provided|furnished|to \w+)"
    r"|by (others|(the )?(customer|client|buyer))"
    r"|not (included|quoted|in scope)|excluded|out of scope|no bid|(quoted|priced|sold) separately"
    r"|tb[acd]|to be (determined|confirmed|quoted|advised)"
    r"|(no|nao) (incluid|inclus|cotizad|cotad)[oa]s?|(por el|pelo|cargo del|cuenta del|conta do) cliente"
    r"|(por|a) (definir|cotizar|cotar|confirmar)"
)
"""Such a line's zero is no price."""
covers_import_taxes = _saying(_IMPORT_TAXES)
counts_accelerators = _saying("gpus?|accelerators?")
says_per_thing = _saying(rf"(per|por) (?!{_PERIOD}\b)\w+")
names_accelerators = _saying(r"gpus?|hgx|dgx|gaudi|(\d+x)?(h|b|gb|a|v|l|mi)\d{2,3}[xs]?")
names_one_host = _saying(r"server|servidor|node|nodo|system|sistema|instance|instancia|chassis|nvl\d+")


def named_category(text: str) -> Category | None:
    return cast(Category, word) if (word := plain(text)) in get_args(Category) else None


def category_of(description: str) -> Category | None:
    """A service wins in the opening words ("server support"), and otherwise the first thing named does."""
    opening = plain(re.split(r"(?i)[,:(+]| (?:with|con|com|incl\w*) ", description)[0])
    labour = re.search(_LABOUR, plain(description))
    if labour and not names_accelerators(plain(description)[: labour.start()]):
        return "engineering"
    for text, patterns in ((opening, _SERVICES), (plain(description), _GOODS | _SERVICES)):
        found = {
            m.start(): name for name, names in patterns.items() if (m := re.search(rf"\b({names})\b", text))
        }
        if found:
            return found[min(found)]
    return None


def discounted_category(label: str) -> Category | None:
    return category_of(re.sub(r"\b(discount|descuento|desconto|rebate)\b", "", plain(label)))


def is_bulk_storage(text: str) -> bool:
    inside = _says(text, "local|boot|internal|intern[oa]|drives?|controller")
    return _says(text, "storage|almacenamiento|armazenamento") and not inside


def without_extras(text: str) -> str:
    """A server "with annual support" or "with a 5 year warranty" is not rented."""
    clauses = re.split(
        r"(?i)[;(+]|,(?!\d)| (?=(?:with|con|com|incl\w*) )", re.sub(r"(?i)multi.?instance", "", text)
    )
    extras = f"{_SERVICES['support']}|{_SERVICES['software']}"
    if is_rented(clauses[0]):
        return text
    return joined(x for at, x in enumerate(clauses) if not at or says_per_period(x) or not _says(x, extras))


def is_given_once(text: str) -> bool:
    """Of a credit: free months and a sum of credit come off the bill once, whatever they stand beside."""
    named = _says(text, r"free|gratis|gratuit[oa]s?|credits?|creditos?|bonus|bono|sign up|welcome|trade in")
    return named and not says_per_period(text) and not _says(text, r"monthly|mensual|mensal|an+ual|yearly")


def is_partly_prepaid(text: str) -> bool:
    return _says(text, r"partial(ly)?|parcial(mente)?") and bool(words.PREPAID.search(plain(text)))


def counts_time(text: str) -> bool:
    said = words.without_terms(text)
    found = re.search(r"\b(hours?|hourly|hrs?|horas?|days|dias|daily|per day|por dia)\b", said)
    return bool(found or re.fullmatch(r"\d+ ?(hours|hrs?|horas)", plain(text)))


def says_per_period(text: str) -> bool:
    return _says(text.replace("/", " per "), rf"(per|por|a|al|each) (\w+ )?{_PERIOD}")


def says_per_unit(text: str) -> bool:
    return _says(text.replace("/", " per "), rf"(per|por) (gpu|accelerator|{_HOST})|(gpu|node) (hours?|hr)")


def egress_gigabytes(line: QuoteLine) -> int | None:
    """How many its price is for, or 0 if it doesn't say. None for any other line."""
    if not _says(line.description, r"egress|data transfer( out)?|(salida|saida|transferencia) de dad?t?os"):
        return None
    said = joined([line.description, *(f"per {text}" for text in line.basis)], " ").replace("/", " per ")
    return 1000 if _says(said, "(per|por) tb") else int(_says(said, "(per|por) gb"))


def period_of(text: str, *, prose: bool = False) -> Every | None:
    said = words.without_terms(text) if prose else plain(text)
    return next((every for every, pattern in _PERIODS.items() if re.search(pattern, said)), None)


def accelerator_in(text: str, known: Sequence[Accelerator]) -> Accelerator | None:
    said = re.sub(r"\b(\d+)x(?=[a-z])", r"\1x ", plain(text)).split()[:30]
    for size in (3, 2, 1):
        for start in range(len(said) - size + 1):
            phrase = joined(said[start : start + size], " ")
            if re.search(r"\d", phrase) and (found := find_accelerator(phrase, known)):
                return found
    return None


def accelerators_in(text: str) -> int | None:
    """The 8 of "8x B200", "B200 x8" or "8-GPU", and never that of "2x Xeon" or "8x 400G"."""
    chip = r"(?:(?:nvidia|amd|instinct|intel|hgx) )*(?:(?:h|b|gb|a|v|l|mi)\d{1,3}[xs]?|gaudi|rtx|gpus?)"
    found = re.search(
        rf"\b(\d{{1,2}}) ?x? ?{chip}\b|\b(\d{{3,4}}) ?(?:x ?{chip}|(?:{chip} )?gpus)\b"
        rf"|\b{chip} x ?(\d{{1,2}})\b|\bnvl ?(\d{{2,3}})\b",
        plain(text.replace("×", "x")),
    )
    return int(found[found.lastindex or 0]) or None if found else None


def is_bare_accelerator(text: str) -> bool:
    said = plain(text.replace("/", " per "))
    if words.PER_ACCELERATOR.search(said):
        return True
    whole = re.search(rf"\b({_HOST})\b", said) or (accelerators_in(text) or 1) > 1
    return not whole and bool(re.search(r"\b(gpus?|(h|b|a|l|mi)\d{2,3}[xs]?)\b", said))
