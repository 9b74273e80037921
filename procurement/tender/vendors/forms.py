"""What the Bids page and the API ask for a vendor's link."""

from typing import Annotated

from pydantic import AfterValidator, Field

from core.forms.kinds import Email, Moment, Printable
from core.languages import LANGUAGES
from tco.records import About, Entered, refuse
from tco.words import joined, say


def _known(code: str) -> str:
    if code and code not in LANGUAGES:
        raise refuse(say("Must be one of: {0}.", joined(LANGUAGES)))
    return code


Language = Annotated[str, AfterValidator(_known), Field(json_schema_extra={"enum": ["", *LANGUAGES]})]
_LANGUAGE = About("Language of its mail")


class Link(Entered):
    """An address or language that is left out stays as it was."""

    email: Annotated[Email | None, About("Email")] = None
    language: Annotated[Language | None, _LANGUAGE] = None
    expires_at: Annotated[Moment | None, About("Link expires", hidden=True)] = None


class Invitation(Entered):
    name: Annotated[Printable, About("Vendor")]
    email: Annotated[Email, About("Email")] = ""
    language: Annotated[Language, _LANGUAGE] = ""
    expires_at: Annotated[Moment | None, About("Link expires")] = None
