"""What a vendor answered and attached with its prices."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import Digest, Sourced
from tco.records import About, Entered, LongText, Text


class Attachment(Entered):
    name: Annotated[Text, About("File")]
    sha256: Digest


class Response(Sourced):
    """In the vendor's words. Each field's help is the question that the response workbook asks."""

    capacity_now: Annotated[
        LongText | None,
        About("Capacity now", help="How many units can you commit today, and where are they?"),
    ] = None
    start: Annotated[LongText | None, About("Earliest start", help="When can service start?")] = None
    minimum_term: Annotated[
        LongText | None, About("Minimum term", help="What is the shortest commitment at these prices?")
    ] = None
    sku: Annotated[
        LongText | None,
        About("Exact SKU", help="What are the part numbers of the system and its accelerators?"),
    ] = None
    host_cpu: Annotated[
        LongText | None, About("Host CPU", help="Which processors does each unit have, and how many?")
    ] = None
    host_memory: Annotated[
        LongText | None, About("Host memory", help="How much system memory does each unit have?")
    ] = None
    topology: Annotated[
        LongText | None,
        About("Topology", help="How are accelerators connected, within a unit and between units?"),
    ] = None
    storage: Annotated[
        LongText | None,
        About("Storage", help="What local and shared storage is included, and how fast is it?"),
    ] = None
    oversubscription: Annotated[
        LongText | None,
        About("Oversubscription", help="What is the network's oversubscription at each tier?"),
    ] = None
    support: Annotated[
        LongText | None,
        About(
            "Who supports what", help="Who supports the hardware, the network, the drivers and the software?"
        ),
    ] = None
    replacement_time: Annotated[
        LongText | None, About("Replacement time", help="Within how many hours is a failed unit replaced?")
    ] = None
    image_versions: Annotated[
        LongText | None,
        About("Image versions", help="Which operating system, driver and library versions are supplied?"),
    ] = None
    eccn: Annotated[
        LongText | None, About("ECCN", help="What is the export classification number of the system?")
    ] = None
    documents: Annotated[tuple[Attachment, ...], Field(max_length=100), About("Documents", hidden=True)] = ()


QUESTIONS = tuple(name for name in Response.model_fields if name not in {*Sourced.model_fields, "documents"})
