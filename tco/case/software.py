"""The software that a workload runs on, and how well each platform supports it."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.sourced import Count, Positive, Sourced, Weeks
from tco.records import About, Entered, Key, Record, Text, refuse, rule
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
        raise refuse("A star can only follow the start of a name, as in cupy-*.")
    return _package(text)


Package = Annotated[Text, AfterValidator(_package)]


class Dependency(Entered):
    name: Annotated[Package, About("Package")]
    version: Annotated[Text | None, About("Version")] = None
    use: Annotated[
        Use, About("Use", help="No accelerator settles only a package that the catalog does not list.")
    ] = "required"


class Effort(Sourced):
    """The buyer's own figures for one platform. A blank keeps the assumed range."""

    platform: Annotated[Platform, About("Moving to")]
    setup: Annotated[Weeks | None, About("Images, tests, monitoring and runbooks", "engineer-weeks")] = None
    works: Annotated[Weeks | None, About("Each library that works", "engineer-weeks")] = None
    port: Annotated[Weeks | None, About("Each library to port", "engineer-weeks")] = None
    partial: Annotated[Weeks | None, About("Each partly supported library", "engineer-weeks")] = None
    replace: Annotated[Weeks | None, About("Each library to replace", "engineer-weeks")] = None
    no_route: Annotated[Weeks | None, About("Each library with no route", "engineer-weeks")] = None
    triton_kernels: Annotated[Weeks | None, About("Each Triton kernel", "engineer-weeks")] = None
    cuda_kernels: Annotated[Weeks | None, About("Each CUDA or HIP kernel", "engineer-weeks")] = None
    ptx_kernels: Annotated[Weeks | None, About("Each PTX or CUTLASS kernel", "engineer-weeks")] = None
    upkeep: Annotated[
        Annotated[float, Field(ge=0, le=100)] | None, About("Upkeep of a second platform", "engineers")
    ] = None


class Software(Sourced):
    platform: Annotated[Platform, About("Platform it runs on today", help="CUDA is NVIDIA's, ROCm is AMD's.")]
    dependencies: Annotated[
        tuple[Dependency, ...], Field(max_length=MAX_DEPENDENCIES), About("Packages", hidden=True)
    ] = ()
    cuda_kernels: Annotated[
        Count | None,
        About("Custom CUDA or HIP kernels", help="Accelerator code that your team wrote. Write 0 for none."),
    ] = None
    triton_kernels: Annotated[Count | None, About("Custom Triton kernels", help="Write 0 for none.")] = None
    ptx_kernels: Annotated[
        Count | None, About("Custom PTX or CUTLASS kernels", help="Leave these out of the CUDA count.")
    ] = None
    engineers: Annotated[
        float, Field(ge=0.1, le=1_000), About("Engineers on the port", "engineers", "More shorten the delay.")
    ] = 2
    engineer_cost: Annotated[
        Positive | None,
        About("Yearly cost of an engineer", "{currency}", "With overheads. 200,000 USD, unless given."),
    ] = None
    keeps_platform: Annotated[
        bool, About("Today's platform stays in use", help="Two platforms take more upkeep than one.")
    ] = True
    efforts: Annotated[tuple[Effort, ...], About("Your own estimates of effort", advanced=True)] = ()

    @rule
    def _one_effort_each(self) -> None:
        if len({effort.platform for effort in self.efforts}) < len(self.efforts):
            raise refuse(say("Has two estimates for one platform. Keep one."), "efforts")


class Rating(Entered):
    status: Annotated[Support, About("Rating")]
    route: Annotated[Text | None, About("Route", help="The build, fork or other product to use.")] = None
    source: Annotated[Text, About("Source", help="The page, trial or person behind this rating.")]
    unconfirmed: Annotated[bool, About("Unconfirmed")] = False


class Library(Entered):
    id: Annotated[Key, About("Short name")]
    packages: Annotated[
        tuple[Annotated[Text, AfterValidator(_pattern)], ...],
        Field(min_length=1, max_length=1_000),
        About("Packages", help="A star at the end matches any ending."),
    ]
    from_version: Annotated[
        Count, About("From major version", help="For a package whose later versions differ.", advanced=True)
    ] = 0
    no_accelerator: Annotated[
        bool, About("Uses no accelerator", help="It then needs no rating and no porting.")
    ] = False
    installed_by: Annotated[
        tuple[Package, ...],
        About("Installed by", help="Listed beside one of these, it is not counted again.", advanced=True),
    ] = ()
    cuda: Annotated[Rating | None, About(PLATFORMS["cuda"])] = None
    rocm: Annotated[Rating | None, About(PLATFORMS["rocm"])] = None
    gaudi: Annotated[Rating | None, About(PLATFORMS["gaudi"])] = None
    tpu: Annotated[Rating | None, About(PLATFORMS["tpu"])] = None
    neuron: Annotated[Rating | None, About(PLATFORMS["neuron"])] = None

    @rule
    def _rated_or_plain(self) -> None:
        if self.no_accelerator and any(getattr(self, platform) for platform in PLATFORMS):
            raise refuse(
                say("A library that uses no accelerator has no ratings. Keep one."), "no_accelerator"
            )


class SoftwareFacts(Record):
    libraries: tuple[Library, ...] = ()
    """Those that the case's packages belong to. Of two that match equally well, the first counts."""
