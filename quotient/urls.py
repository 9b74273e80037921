"""Every address that the web app answers."""

from django.urls import include, path, re_path

from core.api.errors import UnknownAddress, server_error

handler500 = server_error

urlpatterns = [
    path("", include("core.urls")),
    path("catalog/", include("catalog.urls")),
    path("", include("procurement.front.urls")),
    path("", include("reports.urls")),
    path("api/v1/", include("core.accounts.api")),
    path("api/v1/", include("core.api.urls")),
    path("api/v1/", include("core.notifications.api")),
    path("api/v1/", include("core.mail.api")),
    path("api/v1/", include("catalog.api")),
    path("api/v1/", include("procurement.front.api")),
    path("api/v1/", include("reports.api")),
    re_path(r"^api/[\s\S]*/$", UnknownAddress.as_view()),
]
