"""What quotes call things in English, Spanish and Portuguese. Patterns match `plain` text."""

import re

from formats.quotes.currencies import without_currency
from formats.tables import plain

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
    "quantity": "quantity, qty, cantidad, cant, quantidade, qtde, qtd, quant, count, units, unidades, piezas",
    "net_price": "net unit price, unit net price, net price, your price, discounted price, "
    "discounted unit price, sale price, sell price, customer price, net unit, unit net, "
    "precio unitario neto, precio neto unitario, precio neto, precio con descuento, "
    "preco unitario liquido, preco liquido, valor unitario liquido, preco com desconto, net",
    "unit_price": "unit price, unit cost, price per unit, cost per unit, price each, unit rate, each, "
    "precio unitario, precio unit, p unitario, p unit, pu, costo unitario, precio por unidad, "
    "valor unitario, preco unitario, preco unit, valor unit, vlr unit, vl unit, vlr unitario, "
    "vl unitario, custo unitario, unitario, rate, tarifa",
    "list_price": "list price, unit list price, list unit price, list, msrp, precio de lista, precio lista, "
    "preco de lista, preco de tabela, preco lista",
    "price": "price, precio, preco, valor, cost, costo, custo",
    "discount": "discount, discount %, disc, disc %, % discount, % off, descuento, descuento %, "
    "% descuento, dto, dto %, desc %, % desc, desconto, desconto %, % desconto",
    "amount": "extended net price, ext net price, net amount, net total, total net, extended net, "
    "importe neto, total neto, total liquido, valor liquido, subtotal, extended price, "
    "ext price, extended, extended cost, extension, line total, total price, total cost, "
    "total amount, amount, importe, importe total, precio total, costo total, monto, "
    "monto total, valor total, preco total, custo total, vlr total, vl total, total",
    "currency": "currency, moneda, moeda, divisa",
    "per": "per, unit of measure, uom, unit, unidad, unidade, por",
    "every": "every, billing, frequency, billing period, periodicidad, frecuencia, periodicidade, "
    "recorrencia",
    "months": "months covered, months, term months, duration months, meses, term, plazo, prazo",
}
HEADERS = {key: tuple(names.split(", ")) for key, names in _HEADERS.items()}
PRICES = ("net_price", "unit_price", "list_price", "price", "amount")

_QUALIFIERS = re.compile(
    r"\b((excl|excluding|ex|before|incl|including|with|sin|sem|con|com|mas|antes de|[sc]) (vat|tax"
    r"|iva|impostos?)"
    r"|((per|por) )?(gpu|node|nodo|server|hour|hr|hora|month|mo|mes|year|ano)"
    r"|hourly|monthly|annual|mensual|mensal|anual|in$|en$|em$)\b"
)
WITH_TAX = re.compile(
    r"\b(incl|including|includes?|with|con|com|c|incluyen?|incluem|inclui) (el )?(vat|tax|taxes|iva"
    r"|impostos?)\b"
    r"|\b(vat|tax|taxes|iva|impostos|impuestos) (included|incluidos?|inclusos?)"
)
_TAXES = (
    "(sales )?tax|taxes|vat|gst|hst|iva|i v a|igv|itbms|icms|ipi|iss|pis|cofins|impuestos?|impostos?|tributos"
)
TAX = re.compile(
    rf"((total|estimated|valor|mas) (d[eo]s? )?)?([\d %]+ )?({_TAXES})"
    rf"( ({_TAXES}|\d+|%|at|al|de|e|st|total|amount|estimated|trasladado))*"
)
SUBTOTAL = re.compile(r"\bsub ?total\b|^(suma|soma|sum|neto|net)$")
TOTAL = re.compile(
    r"^(\w+ ){0,2}(total|totals|totales|totais)$|^(amount|balance) due$"
    r"|^((grand|gran|net|order|quote|estimated|valor|importe|precio|monto|preco) )?total\b"
)
REMARK = re.compile(r"\b(savings?|you save|ahorro|economia)\b|^total (list|de lista)")
DISCOUNT = re.compile(
    r"((less|project|volume|special|total) )?(discount|rebate|descuento|desconto)( (\d+|%|comercial"
    r"|especial))*"
)
INCLUDED = re.compile(
    r"included( .*)?|incl|inc|inclus[oa]s?( .*)?|incluid[oa]s?( .*)?|no charge|n c|free( of charge)?"
    r"|foc|bundled"
    r"|sin (costo|cargo)|sem custo|gratis|gratuito|cortesia"
)
NOT_NEEDED = re.compile("not needed|not applicable|no aplica|nao se aplica")
OPTIONAL = re.compile(
    r"^(optional|opcional|opcionales|opcionais)\b|\b(optional|opcional)$|^(itens|items) opcion"
)
ALTERNATIVE = re.compile(
    r"^(option|alternative|opcion|alternativa|opcao|scenario|escenario|cenario) ([a-z]|\d+)\b"
)
LATIN = re.compile(r"descri[pc]ci|descricao|cant|qtd|quantidade|precio|preco|valor|importe|concepto")


def bare_header(text: str) -> str:
    """`Price per GPU hour, USD` as `price`."""
    return _QUALIFIERS.sub("", plain(without_currency(text)))


_KNOWN = {name.replace(" ", "") for names in HEADERS.values() for name in names}
_MONEY = r"(?=.*\b(price|cost|amount|precio|costo|importe|monto|preco|custo|valor|vlr|net|list)\b)"
_WHOLE = r"(?=.*\b(ext|extended|total|subtotal|line)\b)"
_NET = r"(?=.*\b(net|neto|liquido|discounted|final)\b)"
_LIST = r"(?=.*\b(list|lista|tabela|msrp)\b)"
_BY_WORDS = (
    (rf".*\b({_TAXES}|discount|descuento|desconto|margin)\b|{_WHOLE}{_LIST}", ""),
    (r".*\b(qty|quantity|cantidad|quantidade|qtde?)\b|(no|number) of (units|nodes|servers)$", "piezas"),
    (_MONEY + _WHOLE + _NET, "net total"),
    (_MONEY + _WHOLE, "total"),
    (_MONEY + _NET, "net"),
    (_MONEY + _LIST, "list"),
    (_MONEY + r".*\b(unit|unitario|each|unidad|unidade)\b", "unitario"),
    (r".*\b(description|descripcion|descricao)\b", "detalle"),
    (r"(products?|productos?|produtos?|items?) (or |o |ou |and |y |e )?servi", "product"),
)


def known_header(text: str) -> str:
    """For a header that is in no list, the listed one that its words amount to: `Ext. Net` is a net total."""
    bare = bare_header(text)
    if bare.replace(" ", "") in _KNOWN or len(bare.split()) > 6:
        return bare
    return next((name for pattern, name in _BY_WORDS if re.match(pattern, bare)), "")


def names_a_tax(label: str) -> bool:
    """For a row with no quantity: "State sales tax (TX)", but not "Server incl. VAT" or an import tax."""
    other = r"\b(incl\w*|excl\w*|ex|with|before|after|plus|sin|sem|con|com|mas|antes|import[ae]?c?\w*)\b"
    if TOTAL.match(label) or SUBTOTAL.match(label) or re.search(other, label):
        return False
    return len(label.split()) <= 6 and bool(re.search(rf"\b({_TAXES})\b", label))
