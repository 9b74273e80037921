"""Runs inside a deployment, through `Deployment.python`."""

import base64
import hashlib
import json

from django.apps import apps
from django.core.files.base import ContentFile

from core import jobs
from core.models import Job
from procurement.evaluations import start_evaluation
from procurement.intake.imports import incoming
from procurement.intake.imports.service import start_import
from procurement.models.imports import ImportItem
from reports.models import Report
from tests.award import awarding
from tests.procurement.building import PASSWORD, person, small_rfp, sweep

AUTHORIZATION = {"Authorization": f"Basic {base64.b64encode(f'procurement:{PASSWORD}'.encode()).decode()}"}


def award_an_rfp():
    """Prints the hash of each issued report, by its address."""
    rfp = awarding.new_rfp()
    awarding.award(awarding.approved(rfp))
    jobs.run_pending()
    Job.objects.create(pk=1000, payload={}).delete()
    reports = Report.objects.filter(status="issued").order_by("pk")
    address = f"/api/v1/rfps/{rfp.pk}/reports/{{}}/"
    print(json.dumps({address.format(each.pk): each.file.sha256 for each in reports}))


def describe():
    """Prints a digest of each table, as the application reads it."""
    digests = {}
    for model in apps.get_models(include_auto_created=True):
        rows = [row for row in model._base_manager.values() if row.get("action") != "deployment.restored"]
        lines = sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)
        digests[model._meta.label] = [len(rows), hashlib.sha256("\n".join(lines).encode()).hexdigest()]
    print(json.dumps(digests))


def upload_and_evaluate():
    """Leaves both to a worker, and prints the address of the scorecard."""
    rfp, lead = small_rfp(), person("procurement")
    start_import(lead, rfp, [("faster.json", ContentFile(sweep(2000)))])
    print(f"/api/v1/evaluations/{start_evaluation(lead, rfp).pk}/pdf/")


def show_uploads():
    print(ImportItem.objects.get().kind, incoming.folders())
