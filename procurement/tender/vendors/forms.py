from typing import Any

from django import forms
from django.utils import timezone

from core.languages import LANGUAGES
from procurement.tender.vendors import links


class Contact(forms.Form):
    email = forms.EmailField(label="Email", required=False, max_length=254)
    language = forms.ChoiceField(
        label="Language of its mail",
        required=False,
        choices=[("", "The RFP's language"), *((each.code, each.name) for each in LANGUAGES.values())],
    )


class Invitation(Contact):
    name = forms.CharField(label="Vendor", max_length=links.MAX_NAME)
    expires_at = forms.DateTimeField(
        label="Link expires", required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    field_order = ("name",)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        days, zone = links.USUAL_LIFE.days, timezone.get_current_timezone_name()
        self.fields["expires_at"].help_text = f"If blank, {days} days after the deadline. Time zone: {zone}."
