"""Users and tokens. A token is made on the account page only, so that one which leaks can't renew itself."""

from datetime import datetime
from typing import Literal

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.response import Response

from core.accounts import administration, tokens
from core.accounts.administration import AccountChange, Invitation
from core.api import filters
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, shape, shown
from core.models import Role, User
from tco.records import Entered

Token = shape(
    "Token",
    id=int,
    name=str,
    read_only=bool,
    usage_only=bool,
    created_at=datetime,
    expires_at=datetime,
    last_used_at=datetime | None,
)
Person = shape(
    "User",
    id=int,
    **dict.fromkeys(("username", "name", "email"), str),
    role=Role,
    **dict.fromkeys(("is_active", "is_administrator", "is_invited", "has_two_step", "has_sso"), bool),
    last_login=datetime | None,
)
Action = shape("UserAction", Entered, action=Literal[*administration.ACTIONS])


def _person(actor: User, pk: int) -> User:
    return get_object_or_404(administration.people(actor), pk=pk)


def _show(user: User) -> Json:
    return shown(Person, user, name=user.first_name)


class TokenList(Endpoint, at="tokens/", name="api_tokens"):
    @describe(Page(Token))
    def get(self) -> object:
        return tokens.of(self.actor)


class TokenDetail(Endpoint, at="tokens/<int:pk>/", name="api_token"):
    @describe()
    def delete(self, pk: int) -> None:
        if not tokens.revoke(tokens.of(self.actor).filter(pk=pk), actor=self.actor):
            raise Http404


class UserList(Endpoint, at="users/", name="api_users"):
    filters = {"role": filters.choice("role", Role.values), "is_active": filters.flag("is_active")}

    @describe(Page(Person))
    def get(self) -> Json:
        return self.page(administration.people(self.actor), _show)

    @describe(Person, 201, takes=Invitation)
    def post(self) -> Response:
        people = administration.people(self.actor)
        user = administration.invite(self.actor, self.read(Invitation))
        location = {"Location": self.link("api_user", user.pk)}
        return Response(_show(people.get(pk=user.pk)), 201, headers=location)


class UserDetail(Endpoint, at="users/<int:pk>/", name="api_user"):
    @describe(Person)
    def get(self, pk: int) -> Json:
        return _show(_person(self.actor, pk))

    @describe(Person, takes=AccountChange)
    def patch(self, pk: int) -> Json:
        user = _person(self.actor, pk)
        administration.change(self.actor, user, self.read(AccountChange))
        return _show(_person(self.actor, pk))


class UserAction(Endpoint, at="users/<int:pk>/actions/", name="api_user_action"):
    @describe(takes=Action)
    def post(self, pk: int) -> None:
        user = _person(self.actor, pk)
        administration.act(self.actor, user, self.read(Action).action)
