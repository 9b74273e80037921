"""The demonstration RFP. Its vendors, prices and benchmark runs are invented."""

import datetime
import hashlib
import re
from pathlib import Path

from core.models import User
from formats.yaml_text import parse_yaml
from procurement.evaluations import start_evaluation
from procurement.intake.quotes.documents import attach_documents
from procurement.models import Rfp
from procurement.records.cases import import_case
from procurement.records.members import set_member
from tco.case import Case

EVIDENCE = b"Invented for the demo. A real offer would attach its audit report here.\n"


def demo_case(today: datetime.date) -> Case:
    def day(match: re.Match[str]) -> str:
        return str(today + datetime.timedelta(days=int(match[1])))

    text = re.sub(r"today([+-]\d+)", day, Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    text = text.replace("EVIDENCE_SHA256", f'"{hashlib.sha256(EVIDENCE).hexdigest()}"')
    return Case.load(parse_yaml("demo.yaml", text).data)


def load(users_by_role: dict[str, User]) -> Rfp:
    lead = users_by_role["procurement"]
    rfp = import_case(lead, demo_case(datetime.date.today()))
    for user in users_by_role.values():
        set_member(lead, rfp, user)
    for offer in rfp.offers.filter(key__in=("b200-buy", "h200-reserved")):
        attach_documents(lead, offer, [("invented-evidence.txt", EVIDENCE)])
    start_evaluation(lead, rfp)
    return rfp
