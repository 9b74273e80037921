"""Prices in a mail's sentences, as the rows of a table. The mail's own total then proves the reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from formats.quotes import words
from formats.quotes.currencies import MONEY
from formats.quotes.prices import digits_of
from formats.tables import plain
from formats.tables.numbers import meanings

HEADER = ["Description", "Quantity", "Unit price", "Amount"]
_NUMBERS = {
    word: str(number)
    for number, names in enumerate(
        ("one un una uno um uma", "two dos dois duas", "three tres três", "four cuatro quatro", "five cinco",
         "six seis", "seven siete sete", "eight ocho oito", "nine nueve nove", "ten diez dez"), 1)
    for word in names.split()
}  # fmt: skip
_BULLET = r"\s*(?:[-*•–]|\d{1,2}[.)])\s+"
_COUNTED = re.compile(
    rf"(?i)(?:^(\d[\d,.]*)(?: ?[x×])? |\b({'|'.join(_NUMBERS)}) (?:of (?:the|our) |de (?:los|las) )?"
    r"|\b(\d+) (?:[x×]|of the|of our|de los|de las) )(.+)"
)
_COUNTED_AFTER = re.compile(r"(?i)(.+?)[\s,:(]+(?:[x×]|qty:?|cant\.?:?|qtde?\.?:?) ?(\d+)\)?$")
_EACH = re.compile(
    r"(?i)\s*(/ ?)?(each|ea\b|c/u|cada|apiece|(per|por|/) ?(unit|unidad|node|nodo|server|servidor))"
)
_A_PERIOD = re.compile(r"(?i)\s*(?:/ ?|per |por |al |a )(month|mo|mes|mês|year|año|ano)\b")
_AT = re.compile(r"(?i)[\s,:=–-]*(\b(at|for|a|por|is|costs?|would be( another)?)|@)?[\s:]*$")
_PRICED_AT = re.compile(
    r"(?i)(\b(at|for|a|al|ao|por)\b( (a |un |um )?(unit )?(price|precio|pre[cç]o)( \w+){0,2})?|@"
    r"|\bqty)[\s:]*$"
)
_IF = re.compile(
    r"(?i)\b(?:if you(?: would|'d)? (?:like|want|need)|si (?:desea|quiere)n?"
    r"|se (?:desejar|quiser)(?:em)?) ([^,]+)"
)
_EARLIER = re.compile(r"(?i)\b(from|was|list|instead of|antes|era|lista):? $")
SUM = re.compile(r"\b(total|together|altogether|comes? to|suma|soma|valor global)\b")
_REPLY = re.compile(
    r"(?im)^(>|on .{5,200} wrote:|el .{5,200} escribi[oó]:|em .{5,200} escreveu:|-+ ?original message)"
)
ORIGINAL_MESSAGE = re.compile(r"(?im)^-+ ?original message ?-+\s+(?=from:.*\s+sent:)")
"""Outlook puts it over a mail that is forwarded, as over one that is answered."""
_SENDER = re.compile(r"(?i)\W*(from|de):")
_SENT = re.compile(r"(?i)\W*(sent|date|enviad[oa]( el| em)?|fecha|data):")


def own_words(text: str) -> str:
    """Without the earlier mail that it answers."""
    return _REPLY.split(text.replace("\r", ""))[0]


def earlier_mail_at(lines: Sequence[str]) -> int:
    """Outlook marks the mail that is answered, or forwarded, only by its sender and date."""
    starts = (at for at, x in enumerate(lines[:-1]) if at and _SENDER.match(x) and _SENT.match(lines[at + 1]))
    return next(starts, len(lines))


def sentences(text: str) -> Iterator[str]:
    for paragraph in re.split(
        rf"\n\s*\n|\n(?={_BULLET})|\n(?=\d+ ?[x×] )|(?:(?<=\d)|(?<=c/u)|(?<=each)|(?<=/ea)|(?<= ea)"
        rf"|(?<=cada)|(?<=€))\n|\n(?=[A-Z][^:\n]{{2,30}}: )",
        text,
    ):
        for sentence in re.split(r"(?<=[.!?])\s+(?=[A-ZÁÉ¿])", re.sub(f"^{_BULLET}", "", paragraph)):
            if sentence.strip():
                yield " ".join(sentence.split())[:1000]


def _multiplied(sentence: str, amounts: list[re.Match[str]]) -> list[str] | None:
    """Whatever its words, a count in it times one sum gives the next."""
    for price, amount in pairwise(amounts[:4]):
        pairs = product(*(meanings(digits_of(x[0])).values() for x in (price, amount)))
        counts = {f"{whole / each:.0f}" for each, whole in pairs if each > 0 and whole % each == 0}
        lead = sentence[: price.start()]
        for found in re.finditer(r"(?<![\w.,])\(?(?:[x×] ?)?(\w+?)\)?(?: ?[x×])?(?![\w.]|,\d)", lead):
            count = _NUMBERS.get(found[1].lower(), found[1])
            if count in counts:
                after = re.sub(
                    rf"^\s*(\({count}\))?\s*(of (the|our) |de (los|las) )?", "", lead[found.end() :]
                )
                named = (_PRICED_AT.sub("", x).strip(" ,:-–(") for x in (after, lead[: found.start()]))
                worded = [x for x in named if x]
                if worded and not words.PERIODS.match(plain(after)):
                    is_unit = len(worded[0].split()) == 1 and worded[1:]
                    return [worded[-1] if is_unit else worded[0], count, price[0], amount[0]]
    return None


def priced_row(sentence: str) -> list[str] | None:
    amounts = list(MONEY.finditer(sentence))
    if not amounts:
        return None
    lead, first = _AT.sub("", sentence[: amounts[0].start()]), amounts[0][0]
    label = plain(lead)
    if not _IF.search(lead) and (row := _multiplied(sentence, amounts)):
        return row
    if wish := _IF.search(lead):
        return [f"{wish[1]} (optional)", "", "", first]
    if words.names_a_tax(label):
        return [lead, "", "", first]
    if SUM.search(label) or words.SUBTOTAL.search(label):
        return ["Subtotal" if words.SUBTOTAL.search(label) else "Total", "", "", first]
    if found := _COUNTED_AFTER.match(lead):
        description, count = found.groups()
    elif found := _COUNTED.search(lead):
        description, count = found[4], found[1] or found[3] or _NUMBERS[found[2].lower()]
    else:
        # "Freight: $1,200" is a line. A sum in running text may be anything.
        is_listed = len(label.split()) <= 8 and not sentence[amounts[0].end() :].strip(" .") and lead
        is_label = re.search(r"[:–-]\s*$", sentence[: amounts[0].start()]) or words.CARRIAGE.fullmatch(label)
        return [lead, "", "", first] if is_listed and is_label else None
    if len(amounts) > 1 and not _EARLIER.search(sentence[: amounts[1].start()]):
        return [description, count, first, amounts[1][0]]
    period = _A_PERIOD.match(sentence, amounts[0].end())
    is_each = count == "1" or _EACH.match(sentence, (period or amounts[0]).end()) or "@" in sentence
    first += f" per {period[1]}" if period else ""
    return [description, count, first, ""] if is_each else [description, count, "", first]
