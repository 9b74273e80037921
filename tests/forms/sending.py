"""The forms of a page, as a browser would send them untouched."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    files: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    """The name and value that each adds, with the address that it sends to."""


class _Page(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.links = address, [], []
        self.form = self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        name, value = said.get("name"), said.get("value") or ""
        if tag == "a" and said.get("href"):
            self.links.append(said["href"])
        elif tag == "form" and said.get("method") == "post":
            self.form = Form(urljoin(self.address, said.get("action") or ""))
            self.forms.append(self.form)
        elif self.form is None or "disabled" in said:
            return
        elif tag == "button" and said.get("type") != "button" and "form" not in said:
            action = urljoin(self.address, said.get("formaction") or self.form.action)
            self.form.buttons.append(({name: value} if name else {}, action))
        elif tag == "option" and self.select is not None:
            if "selected" in said or not self.select:
                self.select[:] = [value]
        elif name and said.get("type") == "file":
            self.form.files.append(name)
        elif name and (said.get("type") not in ("checkbox", "radio") or "checked" in said):
            self._field(tag, name, value or ("on" if "checked" in said else ""))

    def _field(self, tag, name, value):
        values = self.form.values.setdefault(name, [])
        if tag == "select":
            self.select = values
        elif tag == "textarea":
            self.textarea = values
            values.append("")
        elif tag == "input":
            values.append(value)

    def handle_data(self, data):
        if self.textarea is not None:
            self.textarea[-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("form", "select", "textarea"):
            setattr(self, tag, None)


def read(response):
    page = _Page(response.wsgi_request.get_full_path())
    page.feed(response.text)
    return page


def forms_of(response):
    return read(response).forms
