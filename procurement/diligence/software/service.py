"""Changes to a workload's software."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any, get_args

from django.shortcuts import get_object_or_404

from catalog.libraries.facts import current_libraries
from core.forms.form import check_version
from core.models import User
from formats.dependencies.listing import merged
from procurement.models import Workload
from procurement.records import parts
from procurement.records.editing import as_editor, inside
from tco.case.software import PLATFORMS, Dependency, Platform, Software, Use
from tco.case.sourced import Count
from tco.problems import BadInput
from tco.records import About, Entered, Key, changed
from tco.software.ratings import Rated, rate
from tco.words import say

Json = dict[str, Any]


PLATFORM_CHOICES = dict.fromkeys(("platform", "*.platform"), tuple(PLATFORMS.items()))


class ListAnswers(Entered):
    """What a dependency list cannot say."""

    workload: Annotated[Key, About("Workload")]
    platform: Annotated[Platform, Software.about("platform")]
    cuda_kernels: Annotated[Count | None, Software.about("cuda_kernels")] = None
    triton_kernels: Annotated[Count | None, Software.about("triton_kernels")] = None
    replace: Annotated[bool, About("Replace the workload's packages, and don't add to them")] = False


def ratings(software: Software | None) -> dict[Platform, tuple[Rated, ...]]:
    libraries, listed = current_libraries(), software.dependencies if software else ()
    return {platform: rate(listed, libraries, platform) for platform in PLATFORMS}


def set_software(actor: User, workload: Workload, data: Json, version: int | None = None) -> Workload:
    """Empty `data` takes it off."""
    return _change(actor, workload, lambda _: data, version)


def add_packages(
    actor: User, workload: Workload, packages: Sequence[Dependency], said: ListAnswers
) -> Workload:
    def added(software: Json) -> Json:
        before = [Dependency.load(each) for each in software.get("dependencies", ())]
        plain = {each.name for each in before if each.use == "no_accelerator"}
        listed = merged("", [*packages, *(() if said.replace else before)])
        marked = [changed(each, use="no_accelerator") if each.name in plain else each for each in listed]
        stated = said.model_dump(exclude={"workload", "replace"}, exclude_none=True)
        return software | stated | {"dependencies": [each.dump() for each in marked]}

    return _change(actor, workload, added)


def mark_packages(actor: User, workload: Workload, names: Collection[str], use: str) -> Workload:
    """`use` may also be `removed`."""
    if not names:
        raise BadInput("", say("Tick the packages first."))
    if use not in (*get_args(Use), "removed"):
        raise BadInput("", say("Choose what to do with the ticked packages."))

    def marked(software: Json) -> Json:
        listed = [e | {"use": use} if e["name"] in names else e for e in software.get("dependencies", ())]
        return software | {"dependencies": [each for each in listed if each.get("use") != "removed"]}

    return _change(actor, workload, marked)


def _change(
    actor: User, workload: Workload, edit: Callable[[Json], Json], version: int | None = None
) -> Workload:
    with as_editor(actor, workload.rfp):
        workload = get_object_or_404(workload.rfp.workloads, pk=workload.pk)
        stored = workload.spec.get("software", {})
        check_version(version, workload.version, stored)
        try:
            return parts.update_part(actor, workload, workload.spec | {"software": edit(stored) or None})
        except BadInput as error:
            raise inside("software", error) from None
