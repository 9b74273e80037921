from django.urls import include, path

from core.health import healthz
from core.notifications import views as notifications

urlpatterns = [
    path("accounts/", include("core.accounts.urls")),
    path("notifications/", notifications.index, name="notifications"),
    path("notifications/<int:pk>/open/", notifications.follow, name="notification_open"),
    path("healthz", healthz, name="healthz"),
]
