"""Lets the sign-off page show an award as its scorecard will."""

from django import template

from procurement.models.signoff import Proposal
from reports.lots import lots_table
from reports.rendering import for_page
from tco import numbers

register = template.Library()
register.filter("money", numbers.money)
register.filter("whole_money", numbers.whole_money)


@register.simple_tag
def lot_blocks(proposal: Proposal) -> object:
    return for_page([lots_table(proposal.lots, proposal.rfp.currency)])
