"""Every address that the web app answers."""

from django.urls import include, path, re_path

import catalog.api  # noqa: F401 (importing a module declares its endpoints)
import contracts.api
import contracts.views  # noqa: F401
import core.accounts.api
import core.api.jobs
import core.mail.api
import core.notifications.api  # noqa: F401
import reports.api  # noqa: F401
from core.api.endpoint import Endpoint
from core.api.errors import UnknownAddress, server_error

handler500 = server_error

urlpatterns = [
    path("", include("core.urls")),
    path("catalog/", include("catalog.urls")),
    path("", include("procurement.front.urls")),
    path("", include("reports.urls")),
    path("api/v1/", include("core.api.urls")),
    path("api/v1/", include("procurement.front.api")),
    path("api/v1/", include(Endpoint.routes)),
    re_path(r"^api/[\s\S]*/$", UnknownAddress.as_view()),
]
