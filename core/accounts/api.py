"""Users and tokens. A token is made on the account page only, so that one which leaks can't renew itself."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.accounts import administration, tokens
from core.api import filters
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe
from core.models import Role, User
from core.models.accounts import ApiToken


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "read_only", "created_at", "expires_at", "last_used_at"]


class UserSerializer(serializers.Serializer[User]):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(max_length=150)
    name = serializers.CharField(source="first_name", max_length=150, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=254)
    role = serializers.ChoiceField(Role.choices)
    is_active = serializers.BooleanField(read_only=True)
    is_administrator = serializers.BooleanField(read_only=True)
    is_invited = serializers.BooleanField(read_only=True)
    has_two_step = serializers.BooleanField(read_only=True)
    has_sso = serializers.BooleanField(read_only=True)
    last_login = serializers.DateTimeField(read_only=True, allow_null=True)


class UserChangeSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=150, allow_blank=True)
    email = serializers.EmailField(max_length=254)
    role = serializers.ChoiceField(Role.choices)
    is_active = serializers.BooleanField()
    is_administrator = serializers.BooleanField()


class UserActionSerializer(serializers.Serializer[None]):
    action = serializers.ChoiceField(list(administration.ACTIONS))


def _person(actor: User, pk: int) -> User:
    return get_object_or_404(administration.people(actor), pk=pk)


class TokenList(Endpoint):
    @describe(Page(TokenSerializer))
    def get(self, request: Request) -> Response:
        return self.page(tokens.of(self.actor), lambda row: TokenSerializer(row).data)


class TokenDetail(Endpoint):
    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        if not tokens.revoke(tokens.of(self.actor).filter(pk=pk), actor=self.actor):
            raise Http404
        return Response(status=204)


class UserList(Endpoint):
    filters = {"role": filters.choice("role", Role.values), "is_active": filters.flag("is_active")}

    @describe(Page(UserSerializer))
    def get(self, request: Request) -> Response:
        return self.page(administration.people(self.actor), lambda row: UserSerializer(row).data)

    @describe(UserSerializer, 201, takes=UserSerializer)
    def post(self, request: Request) -> Response:
        people, given = administration.people(self.actor), self.valid(UserSerializer)
        user = administration.invite(self.actor, name=given.pop("first_name", ""), **given)
        location = {"Location": self.link("api_user", user.pk)}
        return Response(UserSerializer(people.get(pk=user.pk)).data, 201, headers=location)


class UserDetail(Endpoint):
    @describe(UserSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(UserSerializer(_person(self.actor, pk)).data)

    @describe(UserSerializer, takes=UserChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        user = _person(self.actor, pk)
        administration.change(self.actor, user, **self.valid(UserChangeSerializer, partial=True))
        return Response(UserSerializer(_person(self.actor, pk)).data)


class UserAction(Endpoint):
    @describe(takes=UserActionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        user = _person(self.actor, pk)
        administration.act(self.actor, user, **self.valid(UserActionSerializer))
        return Response(status=204)


urlpatterns = [
    path("tokens/", TokenList.as_view(), name="api_tokens"),
    path("tokens/<int:pk>/", TokenDetail.as_view(), name="api_token"),
    path("users/", UserList.as_view(), name="api_users"),
    path("users/<int:pk>/", UserDetail.as_view(), name="api_user"),
    path("users/<int:pk>/actions/", UserAction.as_view(), name="api_user_action"),
]
