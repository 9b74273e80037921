from django.urls import include, path

from core.health import healthz
from core.languages import web as languages
from core.notifications import views as notifications

urlpatterns = [
    path("accounts/", include("core.accounts.urls")),
    path("notifications/", notifications.index, name="notifications"),
    path("notifications/<int:pk>/open/", notifications.follow, name="notification_open"),
    path("language/", languages.choose, name="choose_language"),
    path("healthz", healthz, name="healthz"),
]
