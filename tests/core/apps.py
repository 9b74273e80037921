from pathlib import Path

from django.apps import AppConfig


class HandlersConfig(AppConfig):
    """Gives every process that the tests start their kinds of job."""

    name = "tests.core"
    path = str(Path(__file__).parent)
    label = "test_handlers"

    def ready(self):
        from core import jobs
        from tests.core import handlers

        jobs.register(*handlers.KINDS)
