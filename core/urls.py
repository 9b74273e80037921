from django.urls import include, path

from core import choosing_language, job_pages
from core.accounts import unsent
from core.accounts import urls as accounts
from core.mail import views as mail
from core.monitoring import health, metrics
from core.notifications import views as notifications

urlpatterns = [
    path("accounts/", include(accounts)),
    path("notifications/", notifications.index, name="notifications"),
    path("notifications/<int:pk>/open/", notifications.follow, name="notification_open"),
    path("mail/", mail.index, name="mail"),
    path("mail/<int:pk>/", mail.act, name="mail_act"),
    path("jobs/<int:pk>/cancel/", job_pages.cancel, name="job_cancel"),
    path("unsent/", unsent.page, name="unsent"),
    path("language/", choosing_language.choose, name="choose_language"),
    path("healthz", health.healthz, name="healthz"),
    path("readyz", health.readyz, name="readyz"),
    path("metrics", metrics.metrics, name="metrics"),
]
