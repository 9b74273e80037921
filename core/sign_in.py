from django.contrib.auth.views import LoginView
from django.urls import reverse

from core.models import Role


class SignIn(LoginView):
    """Legal's home page is its queue."""

    def get_success_url(self) -> str:
        url = super().get_success_url()
        is_legal = getattr(self.request.user, "role", None) == Role.LEGAL
        return reverse("procurement:legal") if is_legal and url == "/" else url
