"""When a purchase is paid: "50% with order, 50% on delivery"."""

import re
from collections.abc import Iterable
from decimal import Decimal

from formats.quotes import words
from formats.quotes.records import Instalment
from formats.tables import plain

_ORDER = r"\b(order|po|signing|signature|pedido|orden|firma|assinatura)\b"
_DELIVERY = r"\b(delivery|acceptance|installation|entrega|aceptacion|aceite|instalacion|instalacao)\b"
_SHIPMENT = r"\b(ship\w+|dispatch|embarque|envio)\b"
_REST = r"\b(balance|remainder|rest|saldo|resto|restante)\b"
_DAYS = r"\bnet (\d{1,3})\b|\b(\d{1,3}) (?:days|dias)\b(?! (?:before|prior|antes))"
_NO_PAYMENT = r"\b(discount|descuento|desconto|fee|penalty|multa|interest|cancel\w+|restock\w+)\b"


def instalments_in(texts: Iterable[str]) -> tuple[Instalment, ...]:
    """Empty unless their shares make the whole price."""
    found: list[Instalment] = []
    for text in texts:
        for clause in re.split(r"[;/+]|,(?!\d)|\. | (?:and|y|e) ", text):
            said, share = plain(clause), words.percentage_in(clause)
            if share is None and found and re.search(_REST, said):
                share = 1 - sum((each.share for each in found), Decimal(0))
            days = re.search(_DAYS, said)
            is_early = re.search(_ORDER, said) or words.PREPAID.search(said)
            is_late = re.search(_DELIVERY, said) or re.search(_SHIPMENT, said) or (days and not is_early)
            if share and (is_early or is_late) and not re.search(_NO_PAYMENT, said):
                after = int(days[1] or days[2]) if days else 0
                found.append(Instalment(share, "delivery" if is_late else "order", after))
            if len(found) > 1 and sum(each.share for each in found) == 1:
                return tuple(found)
    return ()
