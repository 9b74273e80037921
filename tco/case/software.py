"""The software that a workload runs on, and how well each platform supports it."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.sourced import Count, Positive, Sourced, Weeks
from tco.records import About, Entered, Key, Record, Text, advanced, hidden, optional, refuse, repeated, rule
from tco.words import say

Platform = Literal["cuda", "rocm", "gaudi", "tpu", "neuron"]
PLATFORMS: dict[Platform, str] = {
    "cuda": "NVIDIA CUDA",
    "rocm": "AMD ROCm",
    "gaudi": "Intel Gaudi",
    "tpu": "Google TPU",
    "neuron": "AWS Neuron",
}
Support = Literal["works", "port", "partial", "replace", "no_route", "unknown"]
Use = Literal["required", "optional", "no_accelerator"]
MAX_DEPENDENCIES = 5_000


def package_name(text: str) -> str:
    """As Python's packaging compares names, so that `TensorRT_LLM` is `tensorrt-llm`."""
    return re.sub(r"[-_.]+", "-", text).lower()


def _package(text: str) -> str:
    if re.search(r"[\s=<>~!,;\[]", text):
        raise refuse(say("Give one package's name alone, such as tensorrt-llm."))
    return package_name(text)


def _pattern(text: str) -> str:
    if "*" in text[:-1] or text == "*":
        raise refuse(say("A star can only follow the start of a name, as in cupy-*."))
    return _package(text)


Package = Annotated[Text, AfterValidator(_package)]


class Dependency(Entered):
    name: Annotated[Package, About("Package")]
    version: Text | None = optional("Version")
    use: Use = optional(
        "Use",
        help="No accelerator settles only a package that the catalog does not list.",
        default="required",
    )


class Effort(Sourced):
    """The buyer's own figures for one platform. A blank keeps the assumed range."""

    platform: Annotated[Platform, About("Moving to")]
    setup: Weeks | None = optional("Images, tests, monitoring and runbooks", "engineer-weeks")
    works: Weeks | None = optional("Each library that works", "engineer-weeks")
    port: Weeks | None = optional("Each library to port", "engineer-weeks")
    partial: Weeks | None = optional("Each partly supported library", "engineer-weeks")
    replace: Weeks | None = optional("Each library to replace", "engineer-weeks")
    no_route: Weeks | None = optional("Each library with no route", "engineer-weeks")
    triton_kernels: Weeks | None = optional("Each Triton kernel", "engineer-weeks")
    cuda_kernels: Weeks | None = optional("Each CUDA or HIP kernel", "engineer-weeks")
    ptx_kernels: Weeks | None = optional("Each PTX or CUTLASS kernel", "engineer-weeks")
    upkeep: float | None = optional("Upkeep of a second platform", "engineers", ge=0, le=100)


class Software(Sourced):
    platform: Annotated[Platform, About("Platform it runs on today", help="CUDA is NVIDIA's, ROCm is AMD's.")]
    dependencies: tuple[Dependency, ...] = hidden("Packages", default=(), max_length=MAX_DEPENDENCIES)
    cuda_kernels: Count | None = optional(
        "Custom CUDA or HIP kernels", help="Accelerator code that your team wrote. Write 0 for none."
    )
    triton_kernels: Count | None = optional("Custom Triton kernels", help="Write 0 for none.")
    ptx_kernels: Count | None = optional(
        "Custom PTX or CUTLASS kernels", help="Leave these out of the CUDA count."
    )
    engineers: float = optional(
        "Engineers on the port", "engineers", "More shorten the delay.", default=2, ge=0.1, le=1_000
    )
    engineer_cost: Positive | None = optional(
        "Yearly cost of an engineer", "{currency}", "With overheads. 200,000 USD, unless given."
    )
    keeps_platform: bool = optional(
        "Today's platform stays in use", help="Two platforms take more upkeep than one.", default=True
    )
    efforts: tuple[Effort, ...] = advanced("Your own estimates of effort", default=())

    @rule
    def _one_effort_each(self) -> None:
        if repeated([effort.platform for effort in self.efforts]):
            raise refuse(say("Has two estimates for one platform. Keep one."), "efforts")


class Rating(Entered):
    status: Annotated[Support, About("Rating")]
    route: Text | None = optional("Route", help="The build, fork or other product to use.")
    source: Annotated[Text, About("Source", help="The page, trial or person behind this rating.")]
    unconfirmed: bool = optional("Unconfirmed", default=False)


class Library(Entered):
    id: Annotated[Key, About("Short name")]
    packages: Annotated[
        tuple[Annotated[Text, AfterValidator(_pattern)], ...],
        Field(min_length=1, max_length=1_000),
        About("Packages", help="A star at the end matches any ending."),
    ]
    from_version: Count = advanced(
        "From major version", help="For a package whose later versions differ.", default=0
    )
    no_accelerator: bool = optional(
        "Uses no accelerator", help="It then needs no rating and no porting.", default=False
    )
    installed_by: tuple[Package, ...] = advanced(
        "Installed by", help="Listed beside one of these, it is not counted again.", default=()
    )
    cuda: Rating | None = optional(PLATFORMS["cuda"])
    rocm: Rating | None = optional(PLATFORMS["rocm"])
    gaudi: Rating | None = optional(PLATFORMS["gaudi"])
    tpu: Rating | None = optional(PLATFORMS["tpu"])
    neuron: Rating | None = optional(PLATFORMS["neuron"])

    @rule
    def _rated_or_plain(self) -> None:
        if self.no_accelerator and any(getattr(self, platform) for platform in PLATFORMS):
            raise refuse(
                say("A library that uses no accelerator has no ratings. Keep one."), "no_accelerator"
            )


class SoftwareFacts(Record):
    libraries: tuple[Library, ...] = ()
    """Those that the case's packages belong to. Of two that match equally well, the first counts."""
