"""An estimate on one page. It is not sealed, since nobody should rely on it as on a scorecard."""

from django.template import Context

from core.languages import current
from procurement.budget.answer import Estimate
from procurement.budget.question import Question
from reports.budget.chart import chart
from reports.budget.shown import context
from reports.pdf import ENGINE, html_to_pdf
from tco.words import long_date


def budget_pdf(question: Question, found: Estimate) -> bytes:
    shown = context(question, found) | {"chart": chart(question, found), "in_pdf": True}
    shown |= {"day": long_date(found.as_of), "language": current()}
    return html_to_pdf(
        ENGINE.get_template("reports/budget/pdf.html").render(Context(shown, use_l10n=False)), None
    )
