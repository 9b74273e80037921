"""Translates the text of our own rendered HTML. Markup, typed values and `translate="no"` stay untouched."""

import re
from html import escape, unescape

from core.languages import current
from core.languages.translator import translated

TOKEN = re.compile(
    r"(<(script|style|textarea|pre|code)\b.*?</\2>"
    r"""|<(\w+)\b[^<>]*\stranslate="no".*?</\3>"""
    r"""|<(?:"[^"]*"|[^>"])*>)""",
    re.DOTALL,
)
SPOKEN = re.compile(r'(\s(?:aria-label|title|placeholder|alt|label|data-label|data-confirm)=")([^"]*)')
FORM_FIELD = "_language"
"""Tells which language a form was drawn in, and so which marks its numbers use."""


def translated_html(html: str) -> str:
    if not current().catalog:
        return html
    pieces, at = [], 0
    for token in TOKEN.finditer(html):
        pieces += [_text(html[at : token.start()]), token[0] if token[2] or token[3] else _tag(token[0])]
        at = token.end()
    return "".join([*pieces, _text(html[at:])])


def _text(html: str) -> str:
    core = html.strip()
    if not core:
        return html
    english = unescape(core)
    own = translated(english)
    return html if own == english else html.replace(core, escape(own), 1)


def _tag(tag: str) -> str:
    if tag.startswith("<html"):
        return tag.replace('lang="en"', f'lang="{current().code}"')
    tag = SPOKEN.sub(lambda found: found[1] + _text(found[2]), tag)
    if tag.startswith("<form") and 'method="post"' in tag:
        return f'{tag}<input type="hidden" name="{FORM_FIELD}" value="{current().code}">'
    return tag
