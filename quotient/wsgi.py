"""The web app, for a WSGI server: `gunicorn quotient.wsgi`."""

from django.core.wsgi import get_wsgi_application

from quotient.bootstrap import select_settings
from quotient.warming import warm

select_settings()
application = get_wsgi_application()
# Now, so that a broken installation fails at start and no visitor waits.
warm()
