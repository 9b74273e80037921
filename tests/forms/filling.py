"""Sends a record form as a browser without scripts would, from the HTML that the server drew."""

from lxml import html


def values_in(markup):
    [form] = html.fromstring(markup).xpath("//form[@data-record-form]")
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return values


def send(client, url, typed=None, *, opened=None):
    """Open the form, or carry on from the response `opened`, type over it and send it."""
    return client.post(url, values_in((opened or client.get(url)).content.decode()) | (typed or {}))


def errors_in(markup):
    """The messages beside the fields, by input name."""
    found = html.fromstring(markup).xpath("//*[@class='field-error']")
    return {p.get("id").removeprefix("field-").removesuffix("-error"): p.text_content() for p in found}
