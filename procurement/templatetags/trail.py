from django import template

from procurement.tender.audit.trail import changes

register = template.Library()
register.filter(changes)
