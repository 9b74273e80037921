"""Prints docs/licences.md from the lock and the installed packages. Run it with .venv/bin/python."""

from importlib.metadata import PackageNotFoundError, metadata
from pathlib import Path

from packaging.requirements import Requirement

HEAD = """\
# Licences of dependencies

What each package in `requirements.txt` declares in its own metadata. Development tools are left out.
Binary wheels may bundle other libraries, whose notices are in the package's `.dist-info` folder.
Pango, HarfBuzz, Fontconfig and the DejaVu fonts come from your system.
To rewrite this page: `.venv/bin/python scripts/licences.py > docs/licences.md`.

| Package | Licence |
|---|---|"""


def licence(requirement: Requirement) -> str:
    try:
        declared = metadata(requirement.name)
    except PackageNotFoundError:
        if requirement.marker and not requirement.marker.evaluate():
            return f"Not read: installed only where `{requirement.marker}`"
        raise SystemExit(f"{requirement.name} is not installed. Run scripts/setup.") from None
    classifiers = declared.get_all("Classifier", [])
    classified = [each.rpartition(" :: ")[2] for each in classifiers if each.startswith("License ::")]
    # The older field may hold a licence's whole text.
    named = declared.get("License", "").strip()
    short = named if len(named) < 60 and "\n" not in named and named != "Dual License" else ""
    return declared.get("License-Expression") or short or "; ".join(classified) or "Not declared"


lock = (Path(__file__).resolve().parent.parent / "requirements.txt").read_text().splitlines()
requirements = {each.name: each for each in map(Requirement, lock)}
print(HEAD, *(f"| {name} | {licence(each)} |" for name, each in requirements.items()), sep="\n")
