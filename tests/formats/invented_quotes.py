"""Seeded quotes in many layouts, each with the total that it was built from."""

import csv
import io
import random
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape

import xlsxwriter

CENT = Decimal("0.01")
# By language: the titles of each column, then the labels of the rows that are no items.
WORDS = {
    "en": {
        "number": ["#", "Line", "Item", "No."],
        "part": ["Part #", "SKU", "Mfr. P/N", "Product code"],
        "text": ["Description", "Product description", "Item & details", "Goods supplied"],
        "count": ["Qty", "Quantity", "QTY.", "Ordered"],
        "list": ["List price", "MSRP", "Unit list"],
        "off": ["Disc. %", "Discount"],
        "price": ["Unit price", "Your price", "Net each", "Partner price", "Rate"],
        "amount": ["Amount", "Ext. price", "Line total", "Extended net", "Total"],
        "monthly": ["Monthly fee", "Monthly total"],
        "term": ["Contract value", "Total for the term"],
        "subtotal": ["Subtotal", "Sub-total", "Goods", "Net value", ""],
        "total": ["Total", "Grand total", "Amount payable", "Your investment", "Quote total"],
        "tax": ["Sales tax 8%", "VAT (8%)", "Tax"],
        "freight": ["Freight", "Shipping and handling", "Shipping total"],
        "discount": ["Project discount", "Trade-in credit"],
        "optional": ["Optional items"],
    },
    "es": {
        "number": ["Partida", "Ítem", "N°"],
        "part": ["Clave", "Código", "No. de parte"],
        "text": ["Descripción", "Concepto", "Bien o servicio"],
        "count": ["Cant.", "Cantidad"],
        "list": ["Precio de lista"],
        "off": ["Dto. %", "Descuento"],
        "price": ["P. unitario", "Precio unitario", "Precio especial"],
        "amount": ["Importe", "Total", "Valor parcial"],
        "monthly": ["Renta mensual"],
        "term": ["Valor del contrato"],
        "subtotal": ["Subtotal", "Suma", "Base imponible"],
        "total": ["Total", "Gran total", "A pagar"],
        "tax": ["IVA 8%", "I.V.A."],
        "freight": ["Flete", "Envío y maniobras"],
        "discount": ["Descuento comercial", "Bonificación"],
        "optional": ["Opcionales"],
    },
    "pt": {
        "number": ["Item", "Nº"],
        "part": ["Código", "Referência"],
        "text": ["Descrição", "Especificação", "Produto"],
        "count": ["Qtde.", "Quant."],
        "list": ["Preço de tabela"],
        "off": ["Desc. %"],
        "price": ["Valor unitário", "Preço unit."],
        "amount": ["Valor total", "Total"],
        "monthly": ["Valor mensal"],
        "term": ["Valor total do contrato"],
        "subtotal": ["Subtotal", "Soma dos itens"],
        "total": ["Valor global", "Total geral", "Investimento"],
        "tax": ["ICMS 8%", "Impostos"],
        "freight": ["Frete"],
        "discount": ["Desconto"],
        "optional": ["Itens opcionais"],
    },
    "de": {
        "number": ["Pos."],
        "part": ["Art.-Nr."],
        "text": ["Bezeichnung", "Leistung"],
        "count": ["Menge", "Anzahl"],
        "price": ["Einzelpreis"],
        "amount": ["Gesamtpreis", "Betrag"],
        "subtotal": ["Zwischensumme", "Nettobetrag"],
        "total": ["Endbetrag", "Gesamtsumme"],
        "tax": ["MwSt. 8%"],
        "freight": ["Versand"],
        "discount": ["Rabatt"],
    },
}
GOODS = (
    "GPU server with 8x B200, two processors, 2 TB of memory and a rail kit for a deep rack",
    "400G switch, 64 ports",
    "Transceiver, 400G DR4, 500 m",
    "NVMe storage node, 368 TB raw, with two controllers and replication",
    "On-site support, 24x7",
    "Login node, 2U",
    "Rack PDU, 63 A",
    "Installation and tuning",
    "Cluster manager licence",
)
PARTS = ("Power cord, 2.5 m", "Blank filler", "TPM 2.0 module", "Bezel", "64 GB RDIMM", "No operating system")
DETAILS = "(2) 64-core CPUs\n(24) 96 GB DIMMs\nWeighs 130 kg\nCables worth $415 come in the crate"
TERMS = (
    "Orders under $2,500.00 carry a fee of $85.00.",
    "Liability is limited to $1,000,000.00 in all.",
    "A lease is available from $9,800.00 a month.",
)
FONTS = ("DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono", "Liberation Sans", "Liberation Serif")


@dataclass
class Invented:
    columns: list[str]
    titles: list[str]
    rows: list[dict] = field(default_factory=list)
    total: Decimal = Decimal(0)
    """Of the lines, before tax and without options."""
    prints_a_wrong_total: bool = False
    traits: set[str] = field(default_factory=set)
    decimal_comma: bool = False
    sign: str = ""

    def shown(self, row, column):
        value = row.get(column, "")
        if not isinstance(value, Decimal):
            return str(value)
        digits = f"{abs(value):,.2f}"
        digits = self.sign + (digits.translate(str.maketrans(",.", ".,")) if self.decimal_comma else digits)
        return digits if value >= 0 else f"({digits})" if "brackets" in self.traits else f"-{digits}"


def invent(seed):
    dice = random.Random(seed)
    language = dice.choices(list(WORDS), (5, 2, 2, 1))[0]
    words = {key: dice.choice(options) for key, options in WORDS[language].items()}
    chances = {
        "number": 0.5, "part": 0.5, "list": 0.3, "count last": 0.3, "sections": 0.25, "free parts": 0.2,
        "unpriced parts": 0.2, "priced parts": 0.1, "details": 0.3, "price below": 0.12, "discount": 0.3,
        "freight": 0.4, "tax": 0.5, "optional": 0.2, "one line": 0.08, "monthly": 0.07, "wrong": 0.08,
        "brackets": 0.3, "repeated": 0.08, "long": 0.06,
    }  # fmt: skip
    traits = {name for name, chance in chances.items() if dice.random() < chance} | {language}
    traits -= {name for name in ("list", "optional", "monthly") if name not in words}
    if traits & {"one line", "monthly"}:
        traits &= {language, "one line", "monthly", "number", "part", "count last"}
    prices = ["list", "off", "price"] if "list" in traits else ["price"]
    figures = [*prices, "count"] if "count last" in traits else ["count", *prices]
    columns = [*(key for key in ("number", "part") if key in traits), "text", *figures]
    columns += ["monthly", "term"] if "monthly" in traits else ["amount"]
    if "monthly" in traits:
        words["price"] = {"en": "Unit price per month", "es": "Precio unitario mensual"}.get(
            language, "Valor unitário mensal"
        )
    quote = Invented(columns, [words[key] for key in columns], traits=traits)
    quote.decimal_comma = language in ("pt", "de") or (language == "es" and dice.random() < 0.5)
    quote.sign = dice.choice(["", {"pt": "R$ ", "de": "€ "}.get(language, "$")])
    _fill(quote, dice, words)
    return quote


def _item(quote, dice, text):
    count, off = dice.choice([1, 1, 2, 3, 4, 8, 12, 64]), dice.choice([0, 10, 25, 37])
    listed = Decimal(dice.randrange(20_000, 40_000_000 // count)) * CENT
    price = (listed * (100 - off) / 100).quantize(CENT)
    number = sum("count" in row for row in quote.rows) + 1
    row = {"number": number, "part": f"AX-{dice.randrange(100, 9999)}", "text": text, "count": count}
    row |= {"list": listed, "off": f"{off}%", "price": price, "amount": count * price}
    return row | {"monthly": count * price, "term": count * price * 36}


def _fill(quote, dice, words):
    traits, last = quote.traits, quote.columns[-1]

    def figure(label, amount):
        quote.rows.append({"text": label, last: amount, "is sum": True})

    items = []
    for section in range(dice.randint(2, 3) if "sections" in traits else 1):
        before = quote.total
        for text in dice.sample(GOODS, 1 if "one line" in traits else dice.randint(2, 5)):
            items.append(row := _item(quote, dice, text))
            quote.total += row[last]
            if "price below" in traits:
                quote.rows.append({key: row[key] for key in ("number", "part", "text")})
                row = {key: value for key, value in row.items() if key not in ("number", "part", "text")}
            quote.rows.append(
                row | ({"details": DETAILS} if "details" in traits and dice.random() < 0.5 else {})
            )
            quote.rows += _parts(quote, dice, row)
        if "sections" in traits:
            figure(f"{words['subtotal']} {'ABC'[section]}" * bool(words["subtotal"]), quote.total - before)
    if "one line" in traits:
        return
    printed = quote.total - (items[-1][last] if "wrong" in traits else 0)
    quote.prints_a_wrong_total = "wrong" in traits
    if traits & {"discount", "freight", "tax"}:
        figure(words["subtotal"], printed)
    for trait, amount in (
        ("discount", -dice.randrange(10_000, 99_000)),
        ("freight", dice.randrange(9_000, 900_000)),
    ):
        if trait in traits:
            figure(words[trait], amount * CENT)
            quote.total, printed = quote.total + amount * CENT, printed + amount * CENT
    if "tax" in traits:
        figure(words["tax"], tax := (printed * Decimal("0.08")).quantize(CENT))
        printed += tax
    figure(words["total"], printed)
    if "repeated" in traits and not traits & {"wrong", "price below"}:
        quote.rows += [dict(zip(quote.columns, quote.titles, strict=True)), *items]
    elif "optional" in traits:
        quote.rows += [
            {"text": words["optional"], "is heading": True},
            _item(quote, dice, "Fourth year of cover"),
        ]


def _parts(quote, dice, whole):
    count = dice.randint(30, 60) if "long" in quote.traits else dice.randint(2, 4)
    parts = [
        {"part": f"P-{dice.randrange(999)}", "text": dice.choice(PARTS), "count": 2} for _ in range(count)
    ]
    if "free parts" in quote.traits or "long" in quote.traits:
        return [part | dict.fromkeys(("list", "price", "amount"), Decimal(0)) for part in parts]
    if "unpriced parts" in quote.traits:
        return [
            part | dict.fromkeys(("price", "amount"), "-" * ("brackets" in quote.traits)) for part in parts
        ]
    if "priced parts" in quote.traits and dice.random() < 0.6:
        first = (whole["amount"] / 3).quantize(CENT)
        shares = (first, whole["amount"] - first)
        return [
            x | {"count": 1, "price": share, "amount": share} for x, share in zip(parts, shares, strict=False)
        ]
    return []


def _grid(quote, cell):
    heading = [["Invented Compute Ltd."], ["Quotation 4417"], ["Currency", "USD"], [], quote.titles]
    return [
        *heading,
        *([cell(row, column) for column in quote.columns] for row in quote.rows),
        [],
        [TERMS[0]],
    ]


def as_csv(quote, seed):
    text = io.StringIO()
    csv.writer(text, delimiter=";" if quote.decimal_comma else ",").writerows(_grid(quote, quote.shown))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(quote, seed):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(_grid(quote, lambda row, column: row.get(column, ""))):
            sheet.write_row(number, 0, cells)
    return content.getvalue()


def as_html(quote, seed):
    dice = random.Random(-seed)
    wide = len(quote.columns) > 6 or dice.random() < 0.2
    style = f"""
        @page {{ size: {"A4 landscape" if wide else "letter"}; margin: 16mm;
            @bottom-right {{ content: counter(page); font-size: 8pt }}
            @top-left {{ content: "Invented Compute Ltd. | Quotation 4417"; font-size: 8pt }} }}
        body {{ font: {dice.choice([7.5, 8, 9, 10])}pt/{dice.choice([1.15, 1.3])}
            "{dice.choice(FONTS)}" }}
        table {{ width: 100%; border-collapse: collapse }}
        td, th {{ padding: {dice.choice([1, 3, 5])}pt {dice.choice([4, 7])}pt;
            vertical-align: {dice.choice(["top", "top", "middle"])};
            border: {dice.choice([0, 0.5])}pt solid }}
        th {{ text-align: {dice.choice(["left", "center", "right"])} }}
        .figure {{ text-align: right; white-space: nowrap }}
        .details {{ font-size: 88%; white-space: pre-line }}
        .mark {{ position: fixed; top: 35%; left: 15%; font-size: 60pt; color: #ddd;
            transform: rotate(-30deg) }}
    """
    rows, spanned = [], dice.random() < 0.6
    for row in quote.rows:
        cells = [
            f'<td class="{"figure" * (column not in ("text", "part"))}">{escape(quote.shown(row, column))}'
            + (
                f'<div class="details">{row["details"]}</div>'
                if column == "text" and "details" in row
                else ""
            )
            + "</td>"
            for column in quote.columns
        ]
        if row.get("is sum") and spanned:
            cells[:-1] = [f'<td class="figure" colspan="{len(cells) - 1}">{escape(row["text"])}</td>']
        elif row.get("is heading"):
            cells = [f'<td colspan="{len(cells)}"><b>{row["text"]}</b></td>']
        rows.append(f"<tr>{''.join(cells)}</tr>")
    titles = "".join(f"<th>{escape(title)}</th>" for title in quote.titles)
    head = f"<thead><tr>{titles}</tr></thead>" if dice.random() < 0.7 else f"<tr>{titles}</tr>"
    mark = '<div class="mark">CONFIDENTIAL</div>' * (dice.random() < 0.25)
    terms = "".join(f"<p>{number}. {text}</p>" for number, text in enumerate(TERMS * 3, 1))
    return (
        f'<html><meta charset="utf-8"><style>{style}</style>{mark}<h2>Invented Compute Ltd.</h2>'
        f"<p>Quotation 4417<br>Currency: USD</p><table>{head}{''.join(rows)}</table>{terms}</html>"
    ).encode()


def as_pdf(quote, seed):
    import weasyprint

    return weasyprint.HTML(string=as_html(quote, seed).decode()).write_pdf()


WRITERS = {"csv": as_csv, "xlsx": as_xlsx, "html": as_html, "pdf": as_pdf}


def outcome(seed, kind):
    """One of "right", "marked" (not read, or its total is withheld or flagged) and "wrong"."""
    from formats.reading import read_file
    from tco.problems import BadInput

    quote = invent(seed)
    try:
        read = read_file(f"quote.{kind}", WRITERS[kind](quote, seed))
    except BadInput:
        return "marked"
    if read.total == quote.total and (read.reconciled is False) == quote.prints_a_wrong_total:
        return "right"
    return "marked" if read.total is None or read.reconciled is False else "wrong"
