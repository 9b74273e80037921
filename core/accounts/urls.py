from django.contrib.auth import views as auth
from django.urls import path

from core.accounts import own_pages, sign_in, user_pages

urlpatterns = [
    path("", own_pages.account, name="account"),
    path("login/", sign_in.SignIn.as_view(), name="login"),
    path("login/code/", sign_in.code, name="login_code"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", sign_in.ChangePassword.as_view(), name="password_change"),
    path("password/done/", auth.PasswordChangeDoneView.as_view(), name="password_change_done"),
    path("password/forgot/", sign_in.forgot, name="password_reset"),
    path("password/set/<uidb64>/<token>/", sign_in.SetPassword.as_view(), name="password_reset_confirm"),
    path("sso/", sign_in.sso_start, name="sso_start"),
    path("sso/callback/", sign_in.sso_callback, name="sso_callback"),
    path("sso/connect/", own_pages.sso_connect, name="sso_connect"),
    path("two-step/", own_pages.two_step_on, name="two_step_on"),
    path("two-step/change/", own_pages.two_step_change, name="two_step_change"),
    path("tokens/new/", own_pages.token_new, name="token_new"),
    path("tokens/<int:pk>/revoke/", own_pages.token_revoke, name="token_revoke"),
    path("users/", user_pages.index, name="users"),
    path("users/<int:pk>/", user_pages.detail, name="user"),
    path("users/<int:pk>/act/", user_pages.act, name="user_action"),
]
