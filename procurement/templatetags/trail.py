from django import template

from procurement.audit.trail import changes

register = template.Library()
register.filter(changes)
