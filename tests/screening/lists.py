"""Small lists of invented parties. Any test whose export gate must pass needs `load_list`."""

import csv
import io

from catalog.screening import lists

ENTITY_LIST = "Entity List (EL) - Bureau of Industry and Security"
NAMES = ("Zorvantek Electronics Co., Ltd.", "Quillabamba Cómputo, S.A. de C.V.")


def csl(names=NAMES, policy="Presumption of denial"):
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["source", "name", "addresses", "alt_names", "license_policy", "ids"])
    writer.writerows([ENTITY_LIST, name, "1 Main St, Lima, PE", "", policy, ""] for name in names)
    return text.getvalue().encode()


def load_list(names=NAMES, **columns):
    """Screening follows in a job."""
    return lists.add(None, lists.read({"list.csv": csl(names, **columns)}), shorter=True)
