"""The forms that take a password or a code. They build on Django's own, and never draw what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest

from core.accounts import lockout, tokens, two_step
from core.models import User
from tco.problems import BadInput
from tco.words import say

WRONG_PASSWORD = say("That password is wrong.")


@contextmanager
def problems_on(form: forms.Form) -> Iterator[None]:
    """Shows what a service refuses beside the field that it names."""
    try:
        yield
    except BadInput as error:
        for problem in error.problems:
            form.add_error(problem.place if problem.place in form.fields else None, problem.message)


def _code_field(help_text: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none"})
    return forms.CharField(label=say("Code"), max_length=40, help_text=help_text, widget=widget)


class SignInForm(auth.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = lockout.check_password(cast(HttpRequest, self.request), **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
        return self.cleaned_data


class PasswordChangeForm(auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not lockout.check_password(self.request, self.user.get_username(), password):
            raise forms.ValidationError(WRONG_PASSWORD)
        return password


class ResetForm(forms.Form):
    email = forms.EmailField(label=say("Email address"), widget=forms.EmailInput({"autocomplete": "email"}))


class ProofForm(forms.Form):
    """Asks again for what signs this user in, so that an unattended browser gives no lasting access."""

    password = forms.CharField(
        label=say("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    code = _code_field(say("From your authenticator app, or a recovery code."))

    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request, self.user = request, user
        if not user.has_usable_password():
            self.fields.pop("password", None)
        if not two_step.is_on(user):
            del self.fields["code"]

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if "password" in given and not lockout.check_password(
            self.request, self.user.username, given["password"]
        ):
            self.add_error("password", WRONG_PASSWORD)
        elif "code" in given and not lockout.check_code(self.request, self.user, given["code"]):
            self.add_error("code", say("That code is wrong, or was used already. Wait for the next one."))


class CodeForm(ProofForm):
    password = None  # type: ignore[assignment]


class TwoStepForm(ProofForm):
    first_code = _code_field(say("The six digits that the app shows now."))


class TokenForm(ProofForm):
    name = forms.CharField(label=say("What it is for"), max_length=100)
    days = forms.IntegerField(
        label=say("Days until it expires"), min_value=1, max_value=tokens.MAX_DAYS, initial=90
    )
    access = forms.ChoiceField(
        choices=[
            ("read", say("Read only")),
            ("write", say("Read and change")),
            ("usage", say("Only send usage")),
        ]
    )
    field_order = ["name", "days", "access"]
