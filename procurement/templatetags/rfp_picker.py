"""Lets a catalog page offer the user's RFPs, though the catalog's code knows nothing of them."""

from django import template
from django.template.context import RequestContext

from procurement.models import Rfp
from procurement.records import access

register = template.Library()


@register.simple_tag(takes_context=True)
def editable_rfps(context: RequestContext) -> list[Rfp]:
    return list(access.rfps_as(context.request.user, *access.EDITORS))
