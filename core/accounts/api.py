"""Users and tokens. A token is made on the account page only, so that one which leaks can't renew itself."""

from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts import administration, tokens
from core.accounts.models import ApiToken
from core.models import Role, User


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


def _actor(request: Request) -> User:
    return cast(User, request.user)


def _valid(body: serializers.Serializer[Any]) -> dict[str, Any]:
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


def _person(request: Request, pk: int) -> User:
    return get_object_or_404(administration.people(_actor(request)), pk=pk)


class TokenList(generics.ListAPIView[ApiToken]):
    serializer_class = TokenSerializer
    queryset = ApiToken.objects.none()

    def get_queryset(self) -> QuerySet[ApiToken]:
        return tokens.of(_actor(self.request))


class TokenDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        if not tokens.revoke(tokens.of(_actor(request)).filter(pk=pk), actor=_actor(request)):
            raise Http404
        return Response(status=204)


class UserList(generics.ListAPIView[User]):
    serializer_class = UserSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        return administration.people(_actor(self.request))

    @extend_schema(responses={201: UserSerializer})
    def post(self, request: Request) -> Response:
        people = self.get_queryset()
        given = _valid(UserSerializer(data=request.data))
        user = administration.invite(_actor(request), name=given.pop("first_name", ""), **given)
        return Response(UserSerializer(people.get(pk=user.pk)).data, status=201)


class UserDetail(APIView):
    @extend_schema(responses=UserSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(UserSerializer(_person(request, pk)).data)

    @extend_schema(request=UserChangeSerializer, responses=UserSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        user = _person(request, pk)
        administration.change(
            _actor(request), user, **_valid(UserChangeSerializer(data=request.data, partial=True))
        )
        return Response(UserSerializer(_person(request, pk)).data)


class UserAction(APIView):
    @extend_schema(request=UserActionSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        user = _person(request, pk)
        administration.act(_actor(request), user, **_valid(UserActionSerializer(data=request.data)))
        return Response(status=204)


urlpatterns = [
    path("tokens/", TokenList.as_view(), name="api_tokens"),
    path("tokens/<int:pk>/", TokenDetail.as_view(), name="api_token"),
    path("users/", UserList.as_view(), name="api_users"),
    path("users/<int:pk>/", UserDetail.as_view(), name="api_user"),
    path("users/<int:pk>/actions/", UserAction.as_view(), name="api_user_action"),
]
