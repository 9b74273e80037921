import csv
import io
from decimal import Decimal

from core import jobs, notifications
from core.spreadsheets import csv_bytes
from procurement.records import access, members
from tests.procurement.building import client_of, person, small_rfp


def tell_legal(subject):
    rfp, counsel = small_rfp(), person("legal")
    counsel.email = "legal@example.com"
    counsel.save()
    path = rfp.get_absolute_url()
    notifications.notify(access.members_in(rfp, "legal"), subject, "Why.", path=path, scope=rfp.scope)
    return rfp


def test_a_notification_is_counted_listed_mailed_and_read(db, mailoutbox):
    rfp = tell_legal("Offer\r\nBcc: other@example.com")
    jobs.run_pending()
    (mail,) = mailoutbox
    assert (mail.subject, mail.recipients()) == (
        "[Quotient] Offer Bcc: other@example.com",
        ["legal@example.com"],
    )

    client = client_of("legal")
    assert b"> unread<" in client.get("/notifications/").content
    (note,) = client.get("/api/v1/notifications/").json()["results"]
    assert client_of("finance").post(f"/notifications/{note['id']}/open/").status_code == 404
    assert client.post(f"/notifications/{note['id']}/open/").url == rfp.get_absolute_url()
    assert b"> unread<" not in client.get("/notifications/").content


def test_the_api_marks_all_as_read(db):
    tell_legal("Offer")
    client = client_of("legal")
    assert client.post("/api/v1/notifications/read/", {}, content_type="application/json").status_code == 204
    assert client.get("/api/v1/notifications/").json()["results"][0]["read_at"]


def test_a_former_member_sees_and_is_sent_nothing(db, mailoutbox):
    members.remove_member(person("procurement"), tell_legal("Secret offer"), person("legal"))
    jobs.run_pending()
    assert not mailoutbox
    assert b"Secret" not in client_of("legal").get("/notifications/").content
    assert client_of("legal").get("/api/v1/notifications/").json()["count"] == 0


def test_text_in_a_csv_file_is_never_a_formula():
    content = csv_bytes(["=a"], [["=1+1", " @x", "-2", -2, Decimal("-1.50"), None, "São; =1"]])
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows == [["'=a"], ["'=1+1", "' @x", "'-2", "-2", "-1.50", "", "São; =1"]]
