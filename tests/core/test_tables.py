"""The table that every list uses, over a list and over a queryset."""

import csv
import io
import re

import pytest
from django.template import Context, Template
from django.test import RequestFactory

from core.models import Job
from core.tables import Column, Table

COLUMNS = (
    Column("Name", "subject"),
    Column("State", "state", choice=True, words={"done": "Finished"}),
    Column("Size", "failures", numeric=True),
    Column("Ended", "finished_at"),
)


@pytest.fixture(params=[list, lambda rows: rows], ids=["list", "queryset"])
def table(request, db):
    Job.objects.bulk_create(
        Job(subject=name, state=state, failures=size, payload={}, finished_at=ended)
        for name, state, size, ended in [
            ("=cmd", "done", 10, "2026-02-01T00:00Z"),
            ("<b>two</b>", "failed", 9, None),
            ("three", "done", 100, "2026-01-01T00:00Z"),
        ]
    )
    return lambda query, **more: Table(
        RequestFactory().get(f"/?{query}"), "Jobs", request.param(Job.objects.all()), COLUMNS, **more
    )


def drawn(table):
    source = "{% load tables %}{% table jobs as job %}{% cell %}[{{ job.state }}]{% endtable %}"
    return Template(source).render(Context({"jobs": table}))


@pytest.mark.parametrize(
    ("query", "sizes"),
    [
        ("sort=size", [9, 10, 100]),
        ("sort=-size", [100, 10, 9]),
        ("sort=ended", [100, 10, 9]),
        ("sort=-ended", [10, 100, 9]),
        ("state=done", [10, 100]),
        ("q=finished+THR", [100]),
        ("state=gone", []),
        ("sort=payload&page=x&q=%00", [10, 9, 100]),
    ],
)
def test_sorting_and_filtering(table, query, sizes):
    assert [job.failures for job in table(query).page] == sizes


def test_the_export_holds_every_page_of_what_is_filtered_and_no_formula(table):
    Job.objects.bulk_create(Job(subject="more", state="done", failures=200, payload={}) for _ in range(60))
    assert len(table("state=done&page=2").page) == 12
    assert table("").download() is None
    text = table("state=done&sort=size&page=2&export=csv").download().content.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    assert (len(rows), rows[1][:3], rows[-1]) == (
        63,
        ["'=cmd", "Finished", "10"],
        ["more", "Finished", "200", ""],
    )


def test_cells_are_escaped_and_links_keep_the_rest_of_the_query(table):
    html = drawn(table("list=7&b-sort=size&b-q=two", prefix="b-"))
    assert "&lt;b&gt;two" in html and "[failed]" in html
    assert re.search(
        r'aria-sort="ascending"><a class="sort" href="\?list=7&amp;b-sort=-size&amp;b-q=two#', html
    )
    assert '<input type="hidden" name="list" value="7">' in html


def test_text_sorts_as_people_count_and_is_found_without_accents():
    rows = [{"name": name} for name in ("offer-10", "Offer-2", "Querétaro")]

    def names(query):
        table = Table(RequestFactory().get(f"/?{query}"), "Names", rows, [Column("Name", "name")])
        return [row["name"] for row in table.page]

    assert (names("sort=name"), names("q=queretaro")) == (["Offer-2", "offer-10", "Querétaro"], ["Querétaro"])
