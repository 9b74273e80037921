from django.template.loader import render_to_string

from reports.document import Badge, Facts, GradeMark, Number, Table, Text
from reports.rendering import for_page

MARKUP = '"><img src=x>'


def test_every_kind_of_cell_stays_text_on_a_page():
    row = [
        MARKUP,
        Text(MARKUP, MARKUP, colour=MARKUP),
        Number(MARKUP, (3, 14), MARKUP),
        Badge("fail", MARKUP, MARKUP),
        GradeMark("quoted", MARKUP),
    ]
    blocks = [Table(list("abcde"), [row], total=row), Facts([("Label", cell) for cell in row])]
    html = render_to_string("reports/article.html", {"blocks": for_page(blocks), "figures_url": "/figures/"})
    assert "<img" not in html and html.count("&quot;&gt;&lt;img src=x&gt;") == 3 * 9
    assert (html.count('href="/figures/3/14/"'), html.count('<tr class="total">')) == (3, 1)
