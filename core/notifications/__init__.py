"""Telling people what needs them, in the app and by email."""

from core.notifications.service import mark_read, notify, visible_to

__all__ = ["mark_read", "notify", "visible_to"]
