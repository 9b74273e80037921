"""What a web process would otherwise load while its first visitors wait."""

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse

from core.languages import LANGUAGES, speaking
from core.languages.translator import translated


def warm() -> None:
    """Touches no database, so it may run before the server forks and every process shares the result."""
    reverse("procurement:rfps")  # imports every view, and indexes the routes
    for path in settings.TEMPLATE_DIR.rglob("*.html"):
        get_template(path.relative_to(settings.TEMPLATE_DIR).as_posix())
    for code in LANGUAGES:
        with speaking(code):
            translated("")
