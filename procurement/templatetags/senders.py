from typing import Any

from django import template

from procurement.models import Offer
from procurement.models.senders import senders_of
from procurement.records.senders import sent_by
from tco.case.senders import files_of, rival_files

register = template.Library()


@register.inclusion_tag("procurement/senders.html", takes_context=True)
def evidence_senders(context: template.Context, offer: Offer) -> dict[str, Any]:
    record = offer.record()
    files = files_of(record)
    senders = senders_of(offer.rfp, files)
    rivals = rival_files(record, senders)
    names = dict(offer.rfp.import_items.filter(sha256__in=files).values_list("sha256", "name"))
    rows = [(names.get(file, file), sent_by(senders, file), file in rivals) for file in sorted(files)]
    return {"offer": offer, "rows": rows, "rivals": rivals, "may_edit": context.get("may_edit")}
