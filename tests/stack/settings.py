"""The product's settings, with the tests' kinds of job."""

from quotient.settings import *  # noqa: F403
from quotient.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.core.apps.HandlersConfig"]
