from typing import cast

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.models import Notification, User
from core.notifications import mark_read, visible_to


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    class Meta:
        model = Notification
        fields = ["id", "subject", "body", "path", "created_at", "read_at"]


class ReadingSerializer(serializers.Serializer[None]):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        required=False,
        max_length=500,
        help_text="Leave it out to mark all as read.",
    )


class NotificationList(generics.ListAPIView[Notification]):
    serializer_class = NotificationSerializer
    queryset = Notification.objects.none()

    def get_queryset(self) -> QuerySet[Notification]:
        return visible_to(cast(User, self.request.user))


class MarkRead(APIView):
    @extend_schema(request=ReadingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        body = ReadingSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        mark_read(cast(User, request.user), body.validated_data.get("ids"))
        return Response(status=204)


urlpatterns = [
    path("notifications/", NotificationList.as_view(), name="api_notifications"),
    path("notifications/read/", MarkRead.as_view(), name="api_notifications_read"),
]
