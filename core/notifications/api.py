from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api import filters
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe
from core.models import Notification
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


class NotificationList(Endpoint):
    filters = {"unread": filters.flag("read_at", "isnull")}

    @describe(Page(NotificationSerializer))
    def get(self, request: Request) -> Response:
        return self.page(visible_to(self.actor), lambda row: NotificationSerializer(row).data)


class MarkRead(Endpoint):
    @describe(takes=ReadingSerializer)
    def post(self, request: Request) -> Response:
        mark_read(self.actor, self.valid(ReadingSerializer).get("ids") if request.data else None)
        return Response(status=204)


urlpatterns = [
    path("notifications/", NotificationList.as_view(), name="api_notifications"),
    path("notifications/read/", MarkRead.as_view(), name="api_notifications_read"),
]
