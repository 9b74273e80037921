import datetime
import io

import icalendar
import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, transaction
from django.test import Client
from django.utils import timezone

from catalog.seeding import seed
from contracts import dates, reminders, service
from contracts.standing import Standing
from core.accounts import tokens
from core.models import Notification
from procurement.tender.audit import records
from quotient import demo_contract
from tco.problems import BadInput
from tests.award import awarding
from tests.contracts.delivering import awarded, benchmark, collectives, run_jobs
from tests.contracts.test_readers import scrape
from tests.procurement.building import client_of, person

pytestmark = pytest.mark.django_db
HEADER = "BilledCost,BillingCurrency,BillingPeriodStart,ChargePeriodStart,ChargePeriodEnd,"
HEADER += "ChargeCategory,ChargeClass,SubAccountId,Tags\n"


@pytest.fixture
def demo():
    seed()
    return demo_contract.load({role: person(role) for role in ("procurement", "finance", "legal")})


def api(contract, path=""):
    return f"/api/v1{contract.get_absolute_url()}{path}"


def test_the_demo_is_in_its_seventh_month_on_every_route(demo):
    finance = client_of("finance")
    found = finance.get(api(demo)).json()
    months = found["review"]["months"]
    assert [row["state"] for row in months[1:8]] == ["compared"] * 6 + ["missing"]
    assert months[7]["month"] == f"{datetime.date.today():%Y-%m}"
    assert "No. The work costs" in finance.get(demo.get_absolute_url()).text
    assert demo.get_absolute_url() in finance.get("/").text
    assert demo.get_absolute_url() not in client_of("viewer").get("/").text
    book = openpyxl.load_workbook(io.BytesIO(finance.get(api(demo, "workbook/")).content), data_only=True)
    assert book["Summary"]["C11"].value == pytest.approx(found["review"]["actual_to_date"])
    events = icalendar.Calendar.from_ical(finance.get(api(demo, "calendar/")).content).walk("VEVENT")
    assert [str(each["dtstart"].dt) for each in events] == [each["day"] for each in found["dates"]]
    assert {"entry", "incident"} <= {rows.model._meta.model_name for rows in records.tables(demo.rfp) if rows}
    with pytest.raises(IntegrityError), transaction.atomic():
        demo.entries.update(spec=[])
    renewed = service.renew(person("procurement"), demo)
    page = finance.get(renewed.offers.get().get_absolute_url())
    assert demo.get_absolute_url() in page.text


def test_a_bill_is_scoped_replaced_and_corrected(demo):
    first, second = Standing(demo).promise.periods[1:3]

    def send(*rows):
        job = service.send_files(
            person("finance"), demo, [("bill.csv", (HEADER + "\n".join(rows)).encode())], {}
        )
        run_jobs()
        job.refresh_from_db(), demo.refresh_from_db()
        return job.error or Standing(demo).review.months[1].billed["vendor"]

    def row(amount, account="ml", end=first.end, bill=first, kind="Usage,"):
        return f"{amount},USD,{bill.first},{first.first},{end},{kind},{account},"

    assert "The bill has: web, ml" in send(row(100), row(900, "web"))
    service.set_terms(person("finance"), demo, demo.spec | {"accounts": "ml"})
    assert send(row(100), row(900, "web"), row(16, kind="Tax,")) == 100
    assert send(row(120)) == send(row(120)) == 120
    assert send(row(7, end=first.first + datetime.timedelta(days=3))) == 120
    late = row(-20, bill=second, kind="Usage,Correction")
    assert send(late) == send(late) == 100
    assert any("Corrected by" in note for note in Standing(demo).review.months[1].notes)


def test_a_token_for_usage_pushes_scrapes_and_does_nothing_else(demo):
    secret = tokens.make(person("finance"), "cluster", 9, usage_only=True)
    client = Client(headers={"Authorization": f"Bearer {secret}"})

    def push(text, **more):
        return client.post(
            api(demo, "usage/"), {"files": SimpleUploadedFile("m", text.encode()), **more}
        ).status_code

    assert [push(scrape(count), server="a") for count in (100, 300, 50)] == [202] * 3
    demo.refresh_from_db()
    standing, month = Standing(demo), f"{timezone.now():%Y-%m}"
    assert standing.gathered.actuals.work[month]["assistant"].output_tokens == pytest.approx(250)
    assert standing.review.months[7].state == "partial"
    assert push(f"BilledCost,BillingCurrency,BillingPeriodStart\n1,USD,{month}-01\n") == 400
    assert client.get(api(demo)).status_code == client.post(api(demo, "reviews/")).status_code == 403


def test_each_owner_is_reminded_once(demo):
    ends = datetime.date.today() + datetime.timedelta(days=5)
    service.set_terms(person("finance"), demo, demo.spec | {"warranty_ends": ends})
    for _ in range(2):
        reminders.remind({}, None)()
    assert [
        each.user.username for each in Notification.objects.filter(subject__contains="Warranty ends")
    ] == ["procurement"]


def test_acceptance_needs_the_same_work_every_claim_and_legal():
    seed()
    contract, lead = awarded(), person("procurement")

    def tested(*files, **stated):
        service.test(lead, contract, files, stated)
        return Standing(contract).assessment

    found = tested(benchmark(contract, model="Llama 3.1 8B"))
    assert found.outcome is None and "The benchmark ran Llama 3.1 8B" in found.measures[0].note
    with pytest.raises(BadInput, match="Test every claim"):
        service.sign(lead, contract, {"outcome": "accepted"})
    assert tested(benchmark(contract, 0.96)).measures[0].state == "pass"
    found = tested(benchmark(contract, 0.8), collectives(contract), quality_pass_rate=1)
    assert (found.outcome, found.measures[0].ratio) == ("shortfall", pytest.approx(0.8))
    hardware = Standing(contract).promise.alone("assistant").categories["hardware"].value
    assert found.shortfall == pytest.approx(0.2 * hardware)
    awarding.decide(contract.rfp, ruling={"decision": "blocked", "reasons": "A new rule"})
    with pytest.raises(BadInput, match="Legal has no clearance"):
        service.sign(lead, contract, {"outcome": "shortfall"})
    awarding.decide(contract.rfp)
    assert "held" in {each.state for each in dates.payments(Standing(contract))}
    service.sign(lead, contract, {"outcome": "shortfall"})
    standing = Standing(contract)
    assert "released" in {each.state for each in dates.payments(standing)}
    assert standing.review.levels["speed"]["assistant"] == pytest.approx(0.8)
    with pytest.raises(BadInput, match="already accepted"):
        service.sign(lead, contract, {"outcome": "rejected", "comment": "Again"})


def test_two_invoices_add_up_and_are_checked_against_the_lines(demo):
    month = Standing(demo).promise.periods[1].name
    text = "Description,Qty,Unit price (USD),Amount\n{0},1,{1},{1}\nTotal,,,{1}\n"
    sent = [
        (f"{x}.csv", text.format(item, x).encode()) for item, x in (("File storage", 11_000), ("Setup", 40))
    ]
    finance = client_of("finance")
    answer = finance.post(
        api(demo, "files/"), {"files": [SimpleUploadedFile(*x) for x in sent], "month": month}
    )
    run_jobs()
    assert finance.get(answer.json()["meta"]["url"]).json()["result"] == {"messages": [f"Recorded: {month}."]}
    found = finance.get(api(demo)).json()["review"]
    assert found["months"][1]["billed"]["vendor"] == 11_040
    assert [(each["item"], each["amount"]) for each in found["overcharges"]] == [("File storage", 500)]


def test_a_fleet_has_one_contract_with_a_claim_for_each_workload():
    seed()
    rfp, lead = awarding.new_rfp(awarding.fleet_data()), person("procurement")
    awarding.evaluate(rfp)
    contract = service.enter(lead, rfp, {"offer": awarding.WINNER})
    service.test(lead, contract, [], {"speed": 15_200 * 0.9})
    states = {each.key: each.state for each in Standing(contract).assessment.measures}
    assert (states["speed:assistant"], states["speed:training"]) == ("unknown", "conditional")
    month = Standing(contract).promise.periods[2].name
    service.type_month(lead, contract, {"month": month, "vendor": 8250, "work": {"output_tokens": 8e10}})
    assert Standing(contract).review.forecast is None
    service.type_month(lead, contract, {"month": month, "work": {"completed": 1}})
    assert "Present cost of all the work" in client_of("finance").get(contract.get_absolute_url()).text
    assert service.renew(lead, contract).workloads.count() == 2
