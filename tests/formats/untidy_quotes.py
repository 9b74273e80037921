"""Invented quotes in the manner of configurators, distributors and order forms, each with its total."""
# ruff: noqa: E501

from html import escape

# By name: the total before tax, whether a printed total proves it, and the rows with | between cells.
UNTIDY = {
    "monthly beside the term, under unknown titles": ("2340000", True, """
        Goods supplied|Unit price per month|Ordered|Monthly total|Contract value
        GPU node, 8x H200|15,000.00|4|60,000.00|2,160,000.00
        Shared storage, 100 TB|2,500.00|2|5,000.00|180,000.00
        Your investment||||2,340,000.00"""),
    "monthly beside the term, with no total": ("2340000", None, """
        Goods supplied|Unit price per month|Ordered|Monthly total|Contract value
        GPU node, 8x H200|15,000.00|4|60,000.00|2,160,000.00
        Shared storage, 100 TB|2,500.00|2|5,000.00|180,000.00"""),
    "monthly beside the term, in German": ("1560000", True, """
        Leistung|Menge|Einzelpreis|Monatlich|Laufzeit gesamt
        GPU-Knoten, 8x H200|4|15.000,00|60.000,00|1.440.000,00
        Speicher, 100 TB|2|2.500,00|5.000,00|120.000,00
        Summe|||65.000,00|1.560.000,00"""),
    "tax inside the lines": ("650000", True, """
        Ítem|Descripción|Cant.|P. Unit.|Importe
        1|Servidor GPU 8x H200|2|354,000.00|708,000.00
        2|Switch 400G|1|59,000.00|59,000.00
        |Op. gravada|||650,000.00
        |IGV 18%|||117,000.00
        |Importe total|||767,000.00"""),
    "a column of tax": ("650000", True, """
        Descripción|Cant.|Precio unitario|Base|IVA|Total
        Servidor GPU 8x H200|2|300.000,00|600.000,00|114.000,00|714.000,00
        Switch 400G|1|50.000,00|50.000,00|9.500,00|59.500,00
        Total|||650.000,00|123.500,00|773.500,00"""),
    "a column of tax, and no unit price": ("650000", True, """
        Concepto|Base|IVA|Total
        Dos servidores GPU 8x H200|600.000,00|126.000,00|726.000,00
        Switch 400G|50.000,00|10.500,00|60.500,00
        Total a pagar|||786.500,00"""),
    "a rate of tax on each line": ("650000", True, """
        Item|Descrição|Qtde|Valor unitário|IPI %|Valor total
        1|Servidor GPU 8x H200|2|300.000,00|9,75%|658.500,00
        2|Switch 400G|1|50.000,00|5%|52.500,00
        |Total geral||||711.000,00"""),
    "the sums side by side": ("650000", True, """
        Descripción|Cantidad|Precio|Importe
        Servidor GPU 8x H200|2|300.000,00|600.000,00
        Switch 400G|1|50.000,00|50.000,00
        |Base imponible|IVA 21%|Total
        |650.000,00|136.500,00|786.500,00"""),
    "the total above the table": ("650000", True, """
        Quote number|3000123456
        Total|$703,625.00
        Product|Unit Price|Quantity|Subtotal
        Rack server, 8x H200|$300,000.00|2|$600,000.00
        Switch, 64 x 400G|$50,000.00|1|$50,000.00
        ||Estimated Tax:|$53,625.00"""),
    "a total for the term under monthly lines": ("2340000", True, """
        Descrição|Qtde|Valor unitário mensal|Valor mensal
        Servidor GPU 8x H200|4|15.000,00|60.000,00
        Armazenamento 100 TB|2|2.500,00|5.000,00
        Total mensal|||65.000,00
        Valor global (36 meses)|||2.340.000,00"""),
    "one-off beside monthly": ("72500", True, """
        Service|Qty|MRC|NRC
        GPU node, 8x H200, reserved|4|60,000.00|6,000.00
        Shared storage, 100 TB|1|5,000.00|0.00
        Cross connect installation|1||1,500.00
        Total||65,000.00|7,500.00"""),
    "one-off beside monthly, each and in all": ("1567500", True, """
        Initial term|24 months
        Service|Qty|Unit MRC|Unit NRC|Total MRC|Total NRC
        GPU node, 8x H200, reserved|4|15,000.00|1,500.00|60,000.00|6,000.00
        Shared storage, 100 TB|2|2,500.00|-|5,000.00|-
        Cross connect installation|3|-|500.00|-|1,500.00
        Total monthly charges||||65,000.00|
        Total one-time charges|||||7,500.00
        Total contract value|||||1,567,500.00"""),
    "a network estimate": ("79200", True, """
        Line Number|Part Number|Description|Service Duration (Months)|Estimated Lead Time (Days)|Unit List Price|Qty|Unit Net Price|Disc(%)|Extended Net Price
        1.0|SW-64D|Switch, 64 x 400G|---|35|60,000.00|2|33,000.00|45.00|66,000.00
        1.0.1|CON-SW64D|SNTC-8X5XNBD Switch, 64 x 400G|36|N/A|6,000.00|2|4,800.00|20.00|9,600.00
        1.1|PS-2KW|Power supply, 2 kW|---|14|0.00|4|0.00|45.00|0.00
        2.0|OPT-400|400G transceiver|---|70|1,000.00|8|450.00|55.00|3,600.00
        ||||||||Product Total|69,600.00
        ||||||||Service Total :|9,600.00
        ||||||||Subscription Total|0.00
        ||||||||Total Price:|79,200.00"""),
    "the price on a configuration's last row": ("650000", True, """
        Part|Description|Qty|Unit price|Amount
        SYS-8|GPU server, 8x H200|||
        CPU-64|64-core processor|||
        MEM-96|96 GB RDIMM|||
        RAIL-1|Rail kit|2|300,000.00|600,000.00
        SW-64|Switch, 64 x 400G|||
        PS-2|Power cord|1|50,000.00|50,000.00
        |Total|||650,000.00"""),
    "the price under a configuration": ("650000", True, """
        Description|Qty|Unit price|Amount
        GPU server, 8x H200|||
        2x 64-core processor|||
        24x 96 GB RDIMM|||
        |2|300,000.00|600,000.00
        Switch, 64 x 400G|||
        2x power cord|||
        |1|50,000.00|50,000.00
        Total|||650,000.00"""),
    "a summary, then each group with its parts": ("650000", True, """
        Product|Unit Price|Quantity|Subtotal
        Rack server, 8x H200|$300,000.00|2|$600,000.00
        Switch, 64 x 400G|$50,000.00|1|$50,000.00
        ||Subtotal:|$650,000.00
        ||Shipping:|$0.00
        ||Non-Taxable Amount:|$40,000.00
        ||Taxable Amount:|$610,000.00
        ||Estimated Tax:|$50,325.00
        ||Total:|$700,325.00
        Rack server, 8x H200|$300,000.00|2|$600,000.00
        Description|SKU|Unit Price|Quantity|Subtotal
        Chassis|210-AAAA|-|2|-
        96 GB RDIMM|370-BBBB|-|48|-"""),
    "a distributor's cost beside the retail price": ("521250", True, """
        Ln|Vendor P/N|Description|Avail|Qty|MSRP|Ext MSRP|Reseller Price|Ext Reseller
        1|SYS-8|GPU server, 8x H200|0|2|300,000.00|600,000.00|240,000.00|480,000.00
        2|SW-64|Switch, 64 x 400G|14|1|50,000.00|50,000.00|40,000.00|40,000.00
        ||Merchandise total||||650,000.00||520,000.00
        ||Handling fee||||||50.00
        ||Est. freight||||||1,200.00
        ||Quote total||||||521,250.00"""),
    "pages carried forward": ("662000", True, """
        Pos.|Description|Qty|Unit price|Amount
        10|GPU server, 8x H200|2|300,000.00|600,000.00
        20|Switch, 64 x 400G|1|50,000.00|50,000.00
        |Carried forward|||650,000.00
        |Brought forward|||650,000.00
        30|Installation|1|12,000.00|12,000.00
        |Net value|||662,000.00"""),
    "a column for each year": ("1980000", True, """
        Service|Qty|Year 1|Year 2|Year 3|Total
        GPU node, 8x H200, reserved|4|600,000.00|600,000.00|600,000.00|1,800,000.00
        Shared storage, 100 TB|1|60,000.00|60,000.00|60,000.00|180,000.00
        Total||660,000.00|660,000.00|660,000.00|1,980,000.00"""),
    "hours in a column of their own": ("1225120", True, """
        Instance|GPUs|Rate per GPU hour|Hours|Total
        H200 SXM, reserved|64|$2.00|8,760|$1,121,280.00
        L40S, reserved|16|$1.00|6,490|$103,840.00
        Total commitment||||$1,225,120.00"""),
    "a discount under each line": ("585000", True, """
        Item|Description|Qty|Price|Total
        1|GPU server, 8x H200|2 EA|300,000.00|600,000.00
        |Contract discount 10%|||60,000.00-
        |Item net|||540,000.00
        2|Switch, 64 x 400G|1 EA|50,000.00|50,000.00
        |Contract discount 10%|||5,000.00-
        |Item net|||45,000.00
        |Total|||585,000.00"""),
    "a total with a quantity, and a deposit": ("650000", True, """
        No.|Model|Description|Q'ty|U/P (USD)|Amount (USD)
        1|SYS-8|GPU server, 8x H200|2|300,000|600,000
        2|SW-64|Switch, 64 x 400G|1|50,000|50,000
        ||TOTAL FOB Taipei|3||650,000
        ||30% deposit|||195,000
        ||Balance before shipment|||455,000"""),
    "a withheld tax": ("650000", True, """
        Concepto|Cantidad|Valor unitario|Importe
        Servidor GPU 8x H200|2|$300,000.00|$600,000.00
        Instalación|1|$50,000.00|$50,000.00
        ||Subtotal|$650,000.00
        ||IVA 16%|$104,000.00
        ||Retención IVA|$3,000.00
        ||Total|$751,000.00"""),
    "each and in all, for a configuration": ("650000", True, """
        Part number|Product description|Qty|Price (per unit)|Total part price (quantity x unit price)
        7DHC|GPU server, 8x H200|2|$300,000.00|$600,000.00
        C1EN|Chassis|2||
        BWHV|96 GB RDIMM|48||
        7D5F|Switch, 64 x 400G|1|$50,000.00|$50,000.00
        |||Total|$650,000.00
        |||Lease for 36 months, a month|$20,150.00"""),
    "options at no charge, and sums by kind": ("1250000", True, """
        Qty|Product #|Product description|Unit price|Extended price
        4|P100-B21|GPU server CTO|20,000.00|80,000.00
        4|P100-B21 ABA|U.S. English localization||
        32|P200-B21|H200 GPU|36,000.00|1,152,000.00
        32|P200-B21 0D1|Factory integrated|Included|Included
        1|HU4A6A3|3Y Tech Care Essential|0.00|0.00
        4|HU4A6A3 ZSB|Server support|4,500.00|18,000.00
        ||Hardware||1,232,000.00
        ||Support||18,000.00
        ||Total||1,250,000.00"""),
    "sums by kind above a total with no known name": ("650000", True, """
        Description|Qty|Unit price|Amount
        GPU server|2|300,000.00|600,000.00
        Switch|1|20,000.00|20,000.00
        Support|2|15,000.00|30,000.00
        Hardware|||620,000.00
        Services|||30,000.00
        Your price|||650,000.00"""),
    "sums by kind, and no total": ("650000", None, """
        Description|Qty|Unit price|Amount
        GPU server|2|300,000.00|600,000.00
        Support|2|10,000.00|20,000.00
        Licence|2|5,000.00|10,000.00
        Switch|1|20,000.00|20,000.00
        Hardware|||620,000.00
        Services|||20,000.00
        Software|||10,000.00"""),
    "amounts in two currencies": ("650000", True, """
        Descripción|Cant.|P.U. USD|Importe USD|Importe MXN
        Servidor GPU|2|300,000.00|600,000.00|10,800,000.00
        Switch|1|50,000.00|50,000.00|900,000.00
        Total|||650,000.00|11,700,000.00"""),
    "the total again in pesos": ("650000", True, """
        Descripción|Cant.|P.U.|Importe
        Servidor GPU|2|300,000.00|600,000.00
        Switch|1|50,000.00|50,000.00
        Total USD|||650,000.00
        Tipo de cambio|||18.50
        Total MXN|||12,025,000.00"""),
    "a total with a quantity and a unit price": ("650000", True, """
        Description|Qty|Unit price|Amount
        GPU server|2|300,000.00|600,000.00
        Switch|1|50,000.00|50,000.00
        Total|1|650,000.00|650,000.00"""),
    "the priced parts of one server": ("600000", True, """
        Description|Qty|Unit price|Amount
        GPU server|2|300,000.00|600,000.00
        Chassis|1|20,000.00|20,000.00
        H200 GPU|8|35,000.00|280,000.00
        Total|||600,000.00"""),
    "a ramp": ("1800000", True, """
        Period|Service|Nodes|Price per node per month|Months|Total
        Months 1-6|8x H200 node|4|15,000.00|6|360,000.00
        Months 7-18|8x H200 node|8|15,000.00|12|1,440,000.00
        |Total||||1,800,000.00"""),
    "amounts before and after a discount": ("585000", None, """
        Description|Qty|Unit price|Subtotal|Discount|Total
        GPU server|2|300,000.00|600,000.00|60,000.00|540,000.00
        Switch|1|50,000.00|50,000.00|5,000.00|45,000.00"""),
    "quantities for one system and for all": ("600000", None, """
        Part|Description|Qty per system|Total qty|Unit price
        A1|Chassis|1|2|20,000.00
        A2|H200 GPU|8|16|35,000.00"""),
    "a monthly table and a one-off table": ("1567500", True, """
        Term|24 months
        Recurring service|Qty|Unit price|Monthly total
        GPU node|4|15,000.00|60,000.00
        Storage|2|2,500.00|5,000.00
        Total monthly|||65,000.00
        Description|Qty|Unit price|One-time total
        Setup|4|1,500.00|6,000.00
        Cross connect|3|500.00|1,500.00
        Total one-time|||7,500.00
        Total contract value|||1,567,500.00"""),
    "a contract value that counts the one-off charge": ("1566000", True, """
        Service|Qty|Term (months)|NRC|MRC|Contract value
        GPU node|4|24|6,000.00|60,000.00|1,446,000.00
        Storage|1|24|0.00|5,000.00|120,000.00
        Total|||6,000.00|65,000.00|1,566,000.00"""),
}  # fmt: skip


def grid(name):
    return [["Currency", "USD"], *(line.strip().split("|") for line in UNTIDY[name][2].strip().splitlines())]


def as_csv(name):
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in grid(name)).encode()


def as_html(name):
    rows = grid(name)
    start = next(at for at, row in enumerate(rows) if len(row) > 2)
    above = "".join(f"<p>{escape(': '.join(row))}</p>" for row in rows[:start])
    table = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows[start:])
    style = "@page { size: A3 landscape } * { font-size: 8pt } td { padding: 4pt 9pt; white-space: nowrap }"
    return f'<html><meta charset="utf-8"><style>{style}</style>{above}<table>{table}</table></html>'.encode()


def as_pdf(name):
    import weasyprint

    return weasyprint.HTML(string=as_html(name).decode()).write_pdf()


WRITERS = {"csv": as_csv, "html": as_html, "pdf": as_pdf}
