from datetime import datetime
from typing import Annotated

from pydantic import Field

from core.api import filters
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe, shape
from core.notifications import mark_read, visible_to
from tco.records import Entered

Note = shape(
    "Notification", id=int, subject=str, body=str, path=str, created_at=datetime, read_at=datetime | None
)


class Reading(Entered):
    ids: Annotated[
        list[Annotated[int, Field(ge=1, le=2**62)]] | None,
        Field(max_length=500, description="Leave it out to mark all as read."),
    ] = None


class NotificationList(Endpoint, at="notifications/", name="api_notifications"):
    filters = {"unread": filters.flag("read_at", "isnull")}

    @describe(Page(Note))
    def get(self) -> object:
        return visible_to(self.actor)


class MarkRead(Endpoint, at="notifications/read/", name="api_notifications_read"):
    @describe(takes=Reading)
    def post(self) -> None:
        mark_read(self.actor, self.read(Reading).ids if self.request.data else None)
