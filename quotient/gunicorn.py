"""Gunicorn's settings: `gunicorn --config python:quotient.gunicorn`."""

wsgi_app = "quotient.wsgi"
# Threads keep a browser's idle connections and a slow upload from holding a whole process.
threads = 4
preload_app = True
graceful_timeout = 5
loglevel = "warning"
control_socket_disable = True
