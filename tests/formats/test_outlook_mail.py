import datetime
import struct
from decimal import Decimal
from email.message import EmailMessage

import pytest

from formats.documents.mail import is_mail, read_mail
from formats.reading import read_file
from formats.source import Source
from formats.tables import is_workbook
from tco.problems import BadInput
from tests.formats.invented_mail import compound_file, message, properties

TABLE = b"Description,Qty,Unit price,Amount (USD)\nGPU server,2,1000.50,2001.00\nSwitch,1,300.25,300.25\n"
PAGE = (
    "<p>Válida por 10 dias</p><table><tr><td>Descrição<td>Qtd<td>Preço unitário<td>Valor total"
    "<tr><td>Servidor<td>2<td>€ 1.000,50<td>€ 2.001,00<tr><td>Total<td><td><td>€ 2.001,00</table>"
)
# 2027-03-01 12:00 UTC is 1,803,902,400 s after 1970, which is 11,644,473,600 s after 1601.
SENT = (0x00390040, (1_803_902_400 + 11_644_473_600) * 10**7)
ATTACHED = properties(p3707="prices.csv", p3701=TABLE)


def read(tree):
    return read_file("offer.msg", compound_file(tree))


def test_the_html_body_gives_the_lines_the_vendor_and_the_validity():
    fixed = [SENT, (0x3FDE0003, 1252)]
    quote = read(message(fixed=fixed, p1013=PAGE.encode("cp1252"), p0C1A="Nuvem Sul", p0C1F="/O=EXCHANGE"))
    assert (quote.total, quote.currency, quote.reconciled) == (Decimal("2001.00"), "EUR", True)
    assert (quote.vendor, quote.valid_until) == ("Nuvem Sul", datetime.date(2027, 3, 11))


def test_the_senders_own_day_comes_before_the_day_in_utc():
    headers = "Received: by example.com\r\nDate: Sun, 28 Feb 2027 23:00:00 -0600\r\n"
    tree = message(fixed=[SENT], p007D=headers, p1000="Olá,\r\nsegue.\0")
    mail = read_mail(Source("offer.msg", compound_file(tree)))
    assert (mail.date, mail.texts) == ("Sun, 28 Feb 2027 23:00:00 -0600", ["Olá,\nsegue."])


def test_html_is_found_inside_rtf():
    text = (
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <td>}\htmlrtf {\b 9\htmlrtf0 "
        rb"Pre\'e7o \u8364?1\htmlrtf }\htmlrtf0 5{\*\mhtmltag1 <x>}{\*\htmltag72 </td>}}"
    )
    stream = struct.pack("<II4sI", len(text) + 12, len(text), b"MELA", 0) + text
    assert read_mail(Source("a.msg", compound_file(message(p1009=stream)))).pages == ["<td>Preço €15</td>"]


def test_compressed_rtf_is_unpacked_and_its_checksum_is_checked():
    stream = bytes.fromhex("20000000290000004c5a4675fa004356390009203201c00dc50aea206e090471737d0f80")
    assert read_mail(Source("a.msg", compound_file(message(p1009=stream)))).pages == []
    with pytest.raises(BadInput, match="damaged or cut off"):
        read(message(p1009=stream[:-4] + b"x" + stream[-3:]))


def test_an_attached_quote_wins_over_the_words_and_a_logo_is_passed_over():
    logo = properties(p3707="logo.png", p3701=b"\x89PNG\r\n\x1a\n", p3712="logo")
    assert read(message(logo, ATTACHED, p1000="In total, about USD 2,300.")).total == Decimal("2301.25")


def test_a_forwarded_mail_is_opened_in_either_format():
    outer = EmailMessage()
    outer["From"], outer["MIME-Version"] = "sales@example.com", "1.0"
    outer.add_attachment(compound_file(message(ATTACHED)), "application", "vnd.ms-outlook", filename="a.msg")
    assert read_file("offer.eml", outer.as_bytes()).total == Decimal("2301.25")
    assert read(message(properties(p3701=message(ATTACHED, inner=True)))).total == Decimal("2301.25")


def test_a_mail_that_holds_a_workbook_is_told_from_a_workbook_that_holds_a_mail():
    mail = Source("a", compound_file(message(properties(p3701="Workbook\0".encode("utf-16-le")))))
    book = Source("b", compound_file({"Workbook": b"cells", "MBD0001": message()}))
    assert [(is_mail(each), is_workbook(each)) for each in (mail, book)] == [(True, False), (False, True)]


@pytest.mark.parametrize("lost_bytes", [500, 512, 1024, 1536])
def test_a_mail_that_is_cut_off_is_refused(lost_bytes):
    with pytest.raises(BadInput, match=r"offer\.msg.*damaged or cut off"):
        read_file("offer.msg", compound_file(message(ATTACHED, p1000="Regards. " * 60))[:-lost_bytes])


def test_the_limits_on_depth_and_parts_hold():
    deep = message(ATTACHED, inner=True)
    for _ in range(9):
        deep = message(properties(p3701=deep), inner=True)
    for tree in (deep, message(*[ATTACHED] * 101)):
        with pytest.raises(BadInput, match="too many mails or parts"):
            read(tree)
