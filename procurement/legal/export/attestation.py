"""An end-user attestation to fill in and sign."""

from django.http import HttpResponse
from django.template.loader import render_to_string

from core.files import attachment
from procurement.legal.export.standing import standings
from procurement.models import Offer


def template_for(offer: Offer) -> HttpResponse:
    """HTML, which a browser prints and a word processor edits."""
    context = {
        "rfp": offer.rfp,
        "buyer": offer.rfp.sections.get("buyer", {}),
        "offer": offer.record(),
        "standings": standings([offer.rfp], offer),
    }
    text = render_to_string("procurement/export/attestation.html", context)
    return attachment(text, f"end-user-attestation-{offer.key}.html", "text/html; charset=utf-8")
