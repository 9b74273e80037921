"""The web app, for a WSGI server: `gunicorn quotient.wsgi`."""

from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from quotient.bootstrap import select_settings

select_settings()
application = get_wsgi_application()
# Loaded now, so that a broken installation fails at start and no visitor waits for the imports.
import_module(settings.ROOT_URLCONF)
