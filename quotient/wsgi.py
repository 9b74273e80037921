"""The web app, for a WSGI server: `gunicorn quotient.wsgi`."""

from django.core.wsgi import get_wsgi_application

from quotient.bootstrap import select_settings

select_settings()
application = get_wsgi_application()
from quotient.warming import warm  # noqa: E402 (models load only once Django is set up)

# Now, so that a broken installation fails at start and no visitor waits.
warm()
