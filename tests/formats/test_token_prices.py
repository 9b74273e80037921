import io
from email.message import EmailMessage

import openpyxl
import pytest
import weasyprint

from formats.prices import token_words
from formats.reading import read_file
from tco.problems import BadInput

PAGE = (
    "<p>Prices are in USD per million tokens.</p><table style='width:100%'><tr><td>Model<td>{0}<td>{1}"
    "<tr><td>heron-8b<td>$0.15<td>$0.60<tr><td>heron-70b<td>$2.50<td>$10.00</table>"
)
HERONS = [("heron-8b", "USD", "0.15", "0.6", None), ("heron-70b", "USD", "2.5", "10", None)]


def prices(content):
    reading = read_file("prices", content if isinstance(content, bytes) else content.encode())
    assert reading.kind == "token_prices"
    return [tuple(v for key, v in row.items() if key != "row") for row in reading.facts()["models"]]


@pytest.mark.parametrize(
    ("title", "tokens"),
    [
        ("Input $/1M", 10**6),
        ("Input (USD / MTok)", 10**6),
        ("Input (1M tokens)", 10**6),
        ("Entrada por millón de tokens", 10**6),
        ("Entrada (R$ por 1.000.000 de tokens)", 10**6),
        ("Entrada por mil tokens", 1000),
        ("Entrada por mil millones de tokens", 10**9),
        ("input_per_1k_usd", 1000),
        ("Input per 1,000 tokens", 1000),
        ("Input per 10K tokens", 10_000),
        ("input_cost_per_token", 1),
        ("Input, up to 1M tokens", None),
        ("Input (<200K tokens)", None),
        ("Input per 1,000 requests", None),
        ("Input per 2.1M tokens", None),
        ("Input token price", None),
    ],
)
def test_a_title_gives_its_unit_or_none(title, tokens):
    assert token_words.units_in_title(title) == {tokens} - {None}


def test_a_brazilian_sheet_per_thousand():
    text = (
        "Tabela de preços;;;\r\nValores em reais por 1.000 tokens;;;\r\n\r\n"
        "Modelo;Saída;Entrada em cache;Entrada\r\ngarça-8b; 0,0036 ;0,00045;R$ 0,0009\r\nvetor;-;;0,0001\r\n"
    )
    assert prices(text.encode("cp1252")) == [
        ("garça-8b", "BRL", "0.9", "3.6", "0.45"),
        ("vetor", "BRL", "0.1", None, None),
    ]


def test_a_workbook_per_token_with_its_currency_in_the_number_format():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Modelo", "Precio de entrada por token", "Precio de salida por token"])
    book.active.append(["garza", 1.5e-7, 6e-7])
    for cell in ("B2", "C2"):
        book.active[cell].number_format = "[$€-2] 0.00000000"
    book.save(saved)
    assert prices(saved.getvalue()) == [("garza", "EUR", "0.15", "0.6", None)]


@pytest.mark.parametrize(
    ("text", "currency", "input_price"),
    [
        ("Model,Input,Output\na,0.15,0.60\nTuning is $8 per 1M tokens", None, None),
        ("Pay per token\nModel,Input,Output\na,$0.15,$0.60", None, None),
        ("Limit: 1M tokens per minute\nModel,Input (USD),Output (USD)\na,0.15,0.60", "USD", None),
        ("Model,Input $/1M,Output $/1M\na,0.15,0.60\nPay in EUR", None, "0.15"),
        ("Model;Input MXN/1M;Output MXN/1M\na;1.250;5.000", "MXN", None),
        ("Chat per 1M tokens\nOthers per 1K tokens\nModel,Input,Output\na,0.15,0.60", None, None),
    ],
)
def test_what_is_not_stated_stays_unknown(text, currency, input_price):
    assert prices(text)[0][1:3] == (currency, input_price)


def test_batch_prices_and_a_table_of_limits_are_not_taken_for_the_prices():
    text = (
        "Model,Batch input,Input USD/1M,Output USD/1M,Cache write\na,1.00,2.00,8.00,2.50\n"
        "Total,1.00,2.00,8.00,2.50\nModel,Tier,RPM,TPM\na,1,500,30000\n"
    )
    assert prices(text) == [("a", "USD", "2", "8", None)]


@pytest.mark.parametrize("titles", [("Input", "Output"), ("Input price", "Output price")])
@pytest.mark.parametrize("form", ["pdf", "attached", "html", "text"])
def test_a_pdf_or_a_mail(form, titles):
    page, mail = PAGE.format(*titles), EmailMessage()
    mail["From"] = "sales@example.com"
    typed = "USD per 1M tokens:\n\nModel      {}   {}\nheron-8b   $0.15   $0.60\nheron-70b  $2.50   $10.00\n"
    mail.set_content(typed.format(*titles) if form == "text" else "Our prices follow.")
    if form == "html":
        mail.add_alternative(page, subtype="html")
    if form in ("pdf", "attached"):
        pdf = weasyprint.HTML(string=page).write_pdf()
        mail.add_attachment(pdf, "application", "pdf", filename="prices.pdf")
    assert prices(pdf if form == "pdf" else mail.as_bytes()) == HERONS


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Model,Input price,Output price\na,0.15,0.60\nb,0,15,0,60", "line 3.*more cells"),
        ("Model,Input USD,Input BRL,Output USD\na,1,5,2", "line 1.*Input USD, Input BRL"),
        ("Model,Input per 1K characters,Output price\na,1,2", "line 2.*not a price in money"),
        ("Model,Input,Output\na,$1/hour,$2/hour", "line 2.*not a price in money"),
        ("Model,Type,Price per 1M tokens (USD)\na,Input,1\na,Output,2", "Lists token prices"),
        ("Description,Unit,Price\na input,per 1M tokens,1\na output,per 1M tokens,2", "Lists token prices"),
    ],
)
def test_refusals(text, refusal):
    with pytest.raises(BadInput, match=refusal):
        read_file("prices.csv", text.encode())


def test_a_quote_for_power_supplies_stays_a_quote():
    text = b"Model,Input,Output,Qty,Unit price (USD)\nPDU-30,415,240,2,900.50\n"
    assert read_file("quote.csv", text).total == 1801


@pytest.mark.parametrize(
    "text",
    [
        "Model,Input tokens,Output tokens\na,1200,300\na,900,150",
        "model,input_tokens,output_tokens,input_cost,output_cost\na,1200,300,0.003,0.002\na,900,15,0.002,0.001",
    ],
)
def test_a_log_of_usage_stays_a_trace(text):
    assert "trace" in read_file("usage.csv", text.encode()).kind


def test_a_typed_row_with_a_gap_is_not_shifted_into_other_columns():
    mail = EmailMessage()
    mail["From"] = "sales@example.com"
    mail.set_content(
        "Model  Input USD/1M  Output USD/1M  Batch output\n"
        "a      1.50          6.00           3.00\n"
        "b      0.50                         1.00\n"
    )
    assert prices(mail.as_bytes()) == [("a", "USD", "1.5", "6", None), ("b", None, None, None, None)]
