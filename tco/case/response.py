"""What a vendor answered and attached with its prices."""

from typing import Annotated

from tco.case.sourced import Digest, Sourced
from tco.records import About, Entered, LongText, Text, hidden, optional


class Attachment(Entered):
    name: Annotated[Text, About("File")]
    sha256: Digest


class Response(Sourced):
    """In the vendor's words. Each field's help is the question that the response workbook asks."""

    capacity_now: LongText | None = optional(
        "Capacity now", help="How many units can you commit today, and where are they?"
    )
    start: LongText | None = optional("Earliest start", help="When can service start?")
    minimum_term: LongText | None = optional(
        "Minimum term", help="What is the shortest commitment at these prices?"
    )
    sku: LongText | None = optional(
        "Exact SKU", help="What are the part numbers of the system and its accelerators?"
    )
    host_cpu: LongText | None = optional(
        "Host CPU", help="Which processors does each unit have, and how many?"
    )
    host_memory: LongText | None = optional("Host memory", help="How much system memory does each unit have?")
    topology: LongText | None = optional(
        "Topology", help="How are accelerators connected, within a unit and between units?"
    )
    storage: LongText | None = optional(
        "Storage", help="What local and shared storage is included, and how fast is it?"
    )
    oversubscription: LongText | None = optional(
        "Oversubscription", help="What is the network's oversubscription at each tier?"
    )
    support: LongText | None = optional(
        "Who supports what", help="Who supports the hardware, the network, the drivers and the software?"
    )
    replacement_time: LongText | None = optional(
        "Replacement time", help="Within how many hours is a failed unit replaced?"
    )
    image_versions: LongText | None = optional(
        "Image versions", help="Which operating system, driver and library versions are supplied?"
    )
    eccn: LongText | None = optional("ECCN", help="What is the export classification number of the system?")
    documents: tuple[Attachment, ...] = hidden("Documents", default=(), max_length=100)


QUESTIONS = tuple(name for name in Response.model_fields if name not in {*Sourced.model_fields, "documents"})
