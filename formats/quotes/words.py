"""What quotes call things in English, Spanish and Portuguese. Patterns match `plain` text."""

import re
from collections.abc import Sequence
from decimal import Decimal

from formats.quotes.currencies import without_currency
from formats.tables import plain
from tco.units import MAX_MONTHS

_HEADERS = {
    "name": "item name, product name, product, producto, produto, articulo, service, servicio, "
    "servico, equipment, equipo, equipamento, name, nombre, nome, line item, item",
    "description": "description, descripcion, descricao, item description, product description, desc, "
    "concepto, descripcion del producto, descripcion del articulo, descripcion del servicio, "
    "descricao do produto, descricao do item, descricao do servico, discriminacao, "
    "especificacao, especificacion, details, detalle",
    "part": "part no, part number, part, pn, sku, mpn, mfr part, code, codigo, cod, clave, "
    "numero de parte, no de parte, referencia, model, modelo",
    "category": "category, categoria, rubro, group, grupo",
    "quantity": "quantity, qty, cantidad, cant, quantidade, qtde, qtd, quant, count, units, unidades, uds, "
    "piezas, nodes, nodos",
    "net_price": "net unit price, unit net price, net price, your price, discounted price, "
    "discounted unit price, sale price, sell price, customer price, net unit, unit net, "
    "precio unitario neto, precio neto unitario, precio neto, precio con descuento, "
    "preco unitario liquido, preco liquido, valor unitario liquido, preco com desconto, net, "
    "now, now price, price now, ahora, precio ahora, agora",
    "unit_price": "unit price, unit cost, price per unit, cost per unit, price each, unit rate, each, "
    "precio unitario, precio unit, p unitario, p unit, pu, costo unitario, precio por unidad, "
    "valor unitario, preco unitario, preco unit, valor unit, vlr unit, vl unit, vlr unitario, "
    "vl unitario, custo unitario, unitario, rate, tarifa",
    "list_price": "list price, unit list price, list unit price, list, msrp, precio de lista, precio lista, "
    "preco de lista, preco de tabela, preco lista, was, was price, antes, precio antes",
    "price": "price, precio, preco, valor, cost, costo, custo, monthly",
    "discount": "discount, discount %, disc, disc %, % discount, % off, descuento, descuento %, "
    "% descuento, dto, dto %, dcto, % dcto, desc %, % desc, desconto, desconto %, % desconto, "
    "bonif %, % bonif, bonificacion %",
    "amount": "contract value, extended net price, ext net price, net amount, net total, total net, "
    "extended net, importe neto, total neto, total liquido, valor liquido, subtotal, extended price, "
    "ext price, ext, extended, extended cost, extension, line total, total price, total cost, "
    "total amount, amount, importe, importe total, precio total, costo total, monto, "
    "monto total, valor total, preco total, custo total, vlr total, vl total, total, "
    "total fees",
    "upfront": "upfront, upfront cost, estimated upfront cost, setup fee, one time fee, nrc",
    "currency": "currency, curr, moneda, moeda, divisa",
    "per": "per, unit of measure, uom, unit, unidad, unidade, por",
    "every": "every, billing, frequency, billing period, periodicidad, frecuencia, periodicidade, "
    "recorrencia",
    "months": "months covered, months, term months, duration months, meses, term, plazo, prazo, "
    "initial term, duration, contract term, commitment term, duracion, duracao",
}
HEADERS = {key: tuple(names.split(", ")) for key, names in _HEADERS.items()}
PRICES = ("net_price", "unit_price", "list_price", "price", "amount", "monthly")

_QUALIFIERS = re.compile(
    r"\b((excl|excluding|ex|before|incl|including|with|sin|sem|con|com|mas|antes de|[sc]) (vat|tax"
    r"|iva|impostos?)"
    r"|((per|por) )?(gpu|node|nodo|server|hour|hr|hora|month|mo|mes|year|ano)"
    r"|hourly|monthly|annual|mensual|mensal|anual|in$|en$|em$)\b"
)
WITH_TAX = re.compile(
    r"\b(incl?|including|includes?|with|con|com|c|incluyen?|incluem|inclui) (el )?(vat|tax|taxes|iva"
    r"|igv|ipi|gst|impostos?)\b"
    r"|\b(vat|tax|taxes|iva|impostos|impuestos) (included|incluidos?|inclusos?)"
    r"|\b(ttc|brutto)\b|(?<![不未])含[税稅]"
)
NAMED_TAX = re.compile(r"(?=.*inc).*\b(vat|iva|igv|gst)\b")
"""Unlike the taxes in a Brazilian price, a buyer mostly recovers these."""
WITHOUT_TAX = re.compile(
    r"\b(ex|excl|excluding|before|sin|sem|s|antes de) (vat|tax|iva|igv|ipi|gst|impostos?)\b|(不含|未)[税稅]"
)
_TAXES = (
    "(sales )?tax|taxes|vat|gst|hst|[il1] ?v ?a|[i1] ?g ?v|itbms|icms|ipi|iss|pis|cofins|impuestos?"
    "|impto|impostos?|tributos"
    "|pst|qst|[csi]gst[0-9]*|ieps|difal|tva|mwst|ust|btw|moms|retencion(es)?|retencao|withholding|isr|irrf|csll"
    "|percepcion(es)?|iibb|rete(fuente|iva)"
    "|(umsatz|mehrwert)steuer|[^ ]+[^ 未含][税稅]"
)
TAX = re.compile(
    rf"((total|estimated|valor|mas|plus) (d[eo]s? )?)?([\d %]+ )?({_TAXES})"
    rf"( ({_TAXES}|\d+|%|at|al|de|e|st|total|amount|estimated|trasladado))*"
)
SUBTOTAL = re.compile(r"\bsub ?total\b|^(suma|soma|sum|neto|net)$")
TOTAL = re.compile(
    r"^(\w+ ){0,2}(total|totals|totales|totais)$|^(amount|balance) due$"
    r"|^((grand|gran|net|order|quote|estimated|valor|importe|precio|monto|preco) )?total\b"
)
OF_THE_WHOLE = re.compile(r"\b(grand?|gen?e?ral|global|quote|order|project|bid|award)\b")
REMARK = re.compile(r"\b(savings?|you saved?|ahorro|economia)\b|^total (list|de lista)")
DISCOUNT = re.compile(
    r"(?!.*\b(after|before|pre|with|net|incl\w*|con|com|sin|sem|apos|antes|despues|sub ?total|total less)\b)"
    r"([\w%]+ ){0,3}(discount|rebate|descuento|descto|dscto|dc?to|desconto|bonificacion|abatimento)"
    r"( [\w%]+){0,5}"
)
OFF = re.compile(r"\b(discount|rebate|off|descuento|desconto|trade in)\b")
PRICE = re.compile(r"\b(price|precio|preco|valor|total|offer|oferta|deal|can do|a vista|contado)\b")
SALES_TAX = re.compile(r"(?!.*\b(incl|excl|with|plus|exempt|software|licen))(.* )?(sales|use) tax\b")
CREDIT = re.compile(r"\b(credits?|credito|trade ?in|buy ?back|allowance|retoma|promo\w*)\b")
BALANCE = re.compile(r"\b(balance|due|outstanding|remaining|saldo|pendiente|restante)\b")
PAYMENT = re.compile(
    r"\b(paid|payments?|deposit|pagad[oa]|pagos?|pagamentos?|abonos?|anticipo|adelanto|a cuenta|sinal"
    r"|entrada|adiantamento)\b"
)
TRANSFER = re.compile(r"\b(wire|transfer\w*|ach|check|cheque|received|recibido|recebido|spei|pix|ted)\b")
_FOR_PAYING = re.compile(
    r"\b(discount|descuento|desconto|rebate|credit|credito|trade|off|savings?|bonus|incentive|waive\w+|early"
    r"|prompt|cash|annual|upfront|if|for|by|pronto|contado|por|vista|antecipado|anticipado|unico)\b"
)
CONTRACT = re.compile(
    r"(?!.*\b(monthly|mensual|mensal|annual|anual|month|mes)\b)"
    r"(tcv\b|(?=.*\b(contract|contrato|term|commitment|committed|plazo|prazo)\b)"
    r"(?=.*\b(total|value|valor|amount|importe|monto|fees?)\b))"
)
HOURLY = re.compile(r"\b(hours?|hourly|hrs?|horas?)\b")
PERIODS = re.compile(
    r"\b(months?|mo|meses|years?|yrs?|anos?|hours?|hrs?|horas?|days?|dias?|weeks?|semanas?)\b"
)
MONTHLY = re.compile(r"\b(monthly|mensual(idad)?|mensal(idade)?|month|mo|mes|mrc)\b")
ONE_OFF = re.compile(
    r"\b(nrc|one (time|off)|non ?recurring|set ?up|instal+a[ct]\w+|unic[oa]|habilitacion|ac?tiva[ct]\w+"
    r"|de alta$|^altas?( total)?$)\b"
)
ONCE = re.compile(
    r"(?<!\bno )(?<!incl )(?<!includes )(?<!with )\b(nrc|one (time|off)|non ?recurring|unica vez|^unic[oa]"
    r"|(pago|cargo|cobro|cuota|costo|taxa|pagamento|cobranca|custo)s? unic[oa]s?)\b"
)
EACH = re.compile(r"\b(unit|unitari[oa]|each)\b")
WHOLE = re.compile(r"\b(total|ext|extended)\b")
YEARLY = re.compile(r"\b(yearly|annual(ly)?|anual|year|yr|ano)\b")
A_YEAR = re.compile(r"\b(year|yr|ano) ?\d\b")
PER_ACCELERATOR = re.compile(r"\b(per|por) (gpu|accelerator)|\bgpu (hours?|hr|horas?)\b|\bhoras? (de )?gpu\b")
PREPAID = re.compile(
    r"\b(pre ?paid|pre ?pay\w*|up ?front|in advance|advance payment|deposit|down payment|prepag\w+|pre pag\w+"
    r"|anticip\w+|antecip\w+|adelant\w+|adiant\w+|de entrada)\b"
)
_TERM = re.compile(r"\b(\d{1,3}) ?(?:(months?|mo|mes(?:es|i)?|mois|monaten?|maanden)|years?|yrs?|y|anos?)\b")
_COUNTS = {
    word: str(number)
    for number, names in enumerate(
        ("one un um", "two dos dois", "three tres", "four cuatro quatro", "five cinco"), 1
    )
    for word in names.split()
}
_SPELLED = re.compile(rf"\b({'|'.join(_COUNTS)})(?= (years?|anos?)\b)")
_FROM_YEAR_ONE = re.compile(r"\b(?:years|anos) 1 (?:(?:to|through|a|al|ao) )?([2-9])\b")
_RESPONSE_TIME = re.compile(r"\b\d+ ?(hours?|hrs?|horas?)\b")
INCLUDED = re.compile(
    r"included( .*)?|incl|inc|inclus[oa]s?( .*)?|incluid[oa]s?( .*)?|no charge|n c|free( of charge)?"
    r"|inkl|compris|std|foc|waived|bundled|nsp|not separately priced"
    r"|sin (costo|cargo)|sem custo|gratis|gratuito|cortesia"
)
CARRIAGE = re.compile(
    "(total (de )?)?(freight|shipping|flete|envio|frete|portes)( (and |y |e )?(?!sub|total)\\w+)?( total)?"
)
A_CHARGE = re.compile(r"\b(freight|shipping|insurance|handling|flete|envio|frete|seguro)\b")
LABELLED_MONEY = re.compile(
    r"([^:]{3,50}?)(?::|(?<=[^\W\d]) (?=[A-Z]{0,3}\$))\s*([-−(]?\s?(?:[A-Z]{0,3}\$|[€£]"
    r"|[A-Z]{3})?\s?-?\d[\d.,]{3,}\)?(?: ?(?:€|[A-Z]{3}))?)"
)
TOKEN_PRICES = re.compile(r"\b(1 ?[mk]|million|millon(es)?|milhao|milhoes)( de)?( \w+)? tokens\b|\bmtok\b")
NO_BID = re.compile("no bid|not bid|not quoted|no cotiza(do)?|nao cotado")
UNPRICED = re.compile(
    "tbd|tba|tbc|poa|call|quote|extra|on request|pend(ing|i?ente)|consultar?"
    "|(a|por) (definir|confirmar|cotizar)|sob consulta"
)
LIST = re.compile(r"\b(list|lista|tabela|msrp|rrp)\b")
LEASE = re.compile(r"\b(leas\w+|financ\w+|arrendamiento)\b")
NOT_NEEDED = re.compile("not needed|not applicable|no aplica|nao se aplica")
OPTIONAL = re.compile(
    r"^(\d+ )?(optional|opcional|opcionales|opcionais|(itens|items) opcion\w+)\b|\boption (period|year)s?\b"
    r"|\b(optional|opcional|option)$|^op\w+ (not|no|nao) (\w+ ){1,4}total$"
)
EXTRAS = re.compile(
    r"(\w+ ){0,2}(options|add ons|upgrades|alternates?|opciones|opcoes)"
    r"|(\w+ ){0,8}(not (included|part of|in( the)? total)|no incluid[oa]s|nao inclu\w+s|recommended|suggested"
    r"|consider)( \w+){0,5}"
)
"""Optional only after the total. Above it, a server's options are its parts."""
ALTERNATIVE = re.compile(
    r"^(option|alternative|opcion|alternativa|opcao|scenario|escenario|cenario) ([a-z]|\d+)\b"
)
LATIN = re.compile(r"descri[pc]ci|descricao|cant|qtd|quantidade|precio|preco|valor|importe|concepto")


def bare_header(text: str) -> str:
    """`Price per GPU hour, USD` as `price`."""
    return _QUALIFIERS.sub("", plain(without_currency(text)))


_KNOWN = {name.replace(" ", "") for names in HEADERS.values() for name in names}
_MONEY = r"(?=.*\b(price|cost|amount|precio|costo|importe|monto|preco|custo|valor|vlr?|vr?|net|list|sell)\b)"
_WHOLE = r"(?=.*\b(ext|extended|total|subtotal|line)\b)"
_NET = r"(?=.*\b(net|neto|liquido|discounted|final)\b)"
_LIST = r"(?=.*\b(list|lista|tabela|msrp)\b)"
_BY_WORDS = (
    (CONTRACT.pattern, "contract value"),
    (r"(?!.*\bin\b).* currency$", "currency"),
    (rf".*\b({_TAXES}|discount|descuento|desconto|margin)\b|{_WHOLE}{_LIST}", ""),
    (r".*\b(qty|quantity|cantidad|quantidade|qtde?)\b|(no|number) of (units|nodes|servers)$", "piezas"),
    (_MONEY + _WHOLE + _NET, "net total"),
    (r".*\b(lines?|items?) subtotal$", "subtotal"),
    (_MONEY + _WHOLE, "total"),
    (_MONEY + _NET, "net"),
    (_MONEY + _LIST, "list"),
    (_MONEY + r".*\b(unit|unitario|each|unidad|unidade)\b", "unitario"),
    (r".*\b(description|descripcion|descricao)\b", "detalle"),
    (r".*\bduration\b", "duration"),
    (r"(products?|productos?|produtos?|items?) (or|o|ou|and|y|e|servi\w+)\b", "product"),
    (r".*\b(price|precio|preco|cost|valor de venta)\b", "price"),
)


def known_header(text: str) -> str:
    """For a header that is in no list, the listed one that its words amount to: `Ext. Net` is a net total."""
    text = re.sub(r"(?i)\bmrc\b|\bmonthly recurring( charges?| fees?| costs?)?", "monthly price", text)
    bare = bare_header(text)
    if bare.strip() in ("", "ea", "unit", "u") and (
        re.match(r"[A-Z]{0,3}[$€£]? ?/|(?i:p[eo]r .*h)", text)
    ):  # "$/GPU-hr"
        return "rate"
    if plain(without_currency(text)) in ("monthly", "mensual", "mensal"):
        return "monthly"
    is_of_a_term = term_months_of(text) and without_terms(without_currency(text)).strip() == "total"
    if is_of_a_term or (MONTHLY.search(plain(text)) and CONTRACT.match(bare)):
        return "total"
    if bare.replace(" ", "") in _KNOWN or len(bare.split()) > 6:
        return bare
    return next((name for pattern, name in _BY_WORDS if re.match(pattern, bare)), "")


def _in_digits(text: str) -> str:
    return _FROM_YEAR_ONE.sub(r"\1 years", _SPELLED.sub(lambda found: _COUNTS[found[1]], plain(text)))


def term_months_of(text: str) -> int | None:
    found = _TERM.search(_in_digits(text))
    return min(int(found[1]) * (1 if found[2] else 12), MAX_MONTHS) or None if found else None


def without_terms(text: str) -> str:
    """In prose, "3 year" is a term and "4 hour" a response time. Neither says how often a price is paid."""
    return _RESPONSE_TIME.sub("", _TERM.sub("", _in_digits(text)))


def percentage_in(text: str) -> Decimal | None:
    """As a share of 1."""
    found = re.search(r"(?<![\d.,])(100|\d{1,2}(?:[.,]\d{1,3})?) ?%", text)
    return Decimal(found[1].replace(",", ".")) / 100 if found else None


def prepaid_share(text: str) -> Decimal | None:
    """From "25% prepaid, balance monthly", "All Upfront" or "No upfront". None where no share is given."""
    for clause in re.split(r"[;(]|,(?!\d)|\. | (?:and|y|e) ", text):
        said = plain(clause)
        if not PREPAID.search(said) or re.search(r"\b(discount|descuento|desconto|off|save)\b", said):
            continue
        if (share := percentage_in(clause)) is not None:
            return share
        if re.search(r"\b(no|none|sin|sem)\b", said):
            return Decimal(0)
        if re.search(r"\b(all|full|fully|total(mente)?|integral(mente)?)\b", said):
            return Decimal(1)
    return None


def names_a_tax(label: str) -> bool:
    """For a row with no quantity: "State sales tax (TX)", but not "Server incl. VAT" or an import tax."""
    other = r"\b(incl\w*|excl\w*|ex|with|before|after|plus|sin|sem|con|com|mas|antes|import[ae]?c?\w*)\b"
    if TOTAL.match(label) or SUBTOTAL.match(label) or is_partly_tax(label):
        return False
    if (opening := TAX.match(label)) and "%" in opening[0]:  # "Sales tax 7% (excludes freight)"
        return True
    if re.search(other, label):
        return False
    return len(label.split()) <= 6 and bool(re.search(rf"\b({_TAXES})\b", label))


def is_partly_tax(label: str) -> bool:
    """ "Freight and taxes" is one figure for both. A rate would show that all of it is tax."""
    parts = re.split(r" (?:and|y|e) |(?<=shipping) |(?<=freight) |(?<=duties) | (?=fees$|duties$)", label)
    named = {bool(re.search(rf"\b({_TAXES})\b", part)) for part in parts}
    return len(named) > 1 and "%" not in label and not re.search(r"\b(on|sobre|incl\w*|excl\w*)\b", label)


def names_a_payment(label: str) -> bool:
    """ "Amount paid", but no reward for a way of paying, which may be given as a bare percentage."""
    is_rate = "%" in label and not re.search(
        r"\b(paid|pagado|deposit|anticipo|adelanto|sinal|entrada)\b", label
    )
    return bool(PAYMENT.search(label)) and not is_rate and not _FOR_PAYING.search(label)


def labelled_sum(text: str) -> tuple[str, str] | None:
    """ "Grand total: $610,000.00" as its label and figure, if that is a total, tax, discount or freight."""
    if not (found := LABELLED_MONEY.fullmatch(text.strip().removesuffix("."))):
        return None
    label = plain(found[1])
    is_sum = TOTAL.search(label) or SUBTOTAL.search(label) or TAX.fullmatch(label)
    return (found[1], found[2]) if is_sum or DISCOUNT.fullmatch(label) or CARRIAGE.fullmatch(label) else None


def heads_a_choice(text: str) -> bool:
    """A caption that makes the lines under it optional, or one of several alternatives."""
    label = plain(text)
    return len(label.split()) < 12 and bool(OPTIONAL.search(label) or ALTERNATIVE.match(label))


def is_the_total(label: str) -> bool:
    """Not the total of something else, such as power or list prices."""
    named = re.fullmatch(
        r"((grand|gran|sub|net|order|quote|quotation|estimated?|price|amount|value|due|valor|importe|precio"
        r"|monto|preco|geral|general|a pagar|usd|mxn|brl|eur) ?|(total) ?)+",
        WITHOUT_TAX.sub("", label),
    )
    return bool(named and (named[3] or re.fullmatch(r"quote (net )?(amount|price|value)", label)))


def written_sums(texts: Sequence[str]) -> set[int]:
    """The indexes of those that `labelled_sum` reads, and of any other charge between two of them."""
    found, since = set[int](), None
    for at, text in enumerate(texts):
        if labelled_sum(text):
            found.update(range(at if since is None else since, at + 1))
            since = at
        elif not LABELLED_MONEY.fullmatch(text):
            since = None
        elif since is None and term_months_of(text):  # A rental's summary opens with the whole term's rent.
            since = at
    return found
