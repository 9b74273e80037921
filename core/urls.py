from django.contrib.auth import views as auth
from django.urls import path

from core.health import healthz
from core.notifications import views as notifications
from core.sign_in import SignIn

urlpatterns = [
    path("accounts/login/", SignIn.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", auth.PasswordChangeView.as_view(), name="password_change"),
    path("accounts/password/done/", auth.PasswordChangeDoneView.as_view(), name="password_change_done"),
    path("notifications/", notifications.index, name="notifications"),
    path("notifications/<int:pk>/open/", notifications.follow, name="notification_open"),
    path("healthz", healthz, name="healthz"),
]
