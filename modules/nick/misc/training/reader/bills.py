# SPDX-License-Identifier: Apache-2.0
"""Invoices and bank statements as offices set them. They are only scored, and ReportLab lays them out."""

import io
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import pypdfium2
from chance import Array, Dice, blurred
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from reader.capture import Capture, photograph

Rows = list[list[str]]
FONTS = [("Helvetica", "Helvetica-Bold")] * 3 + [("Times-Roman", "Times-Bold"), ("Courier", "Courier-Bold")]
GOODS = [
    "Oak shelf board",
    "Copy paper, A4, 80 g",
    "Site survey",
    "Toner cartridge, black",
    "Delivery",
    "Brass hinge 40 mm",
    "Annual licence",
    "Safety gloves, size 9",
    "Consulting",
    "Cable ties, pack of 100",
    "Boiler service",
    "LED panel 600 x 600",
    "Hosting",
    "Wall plugs",
    "Labour",
    "Masonry paint, white, 10 litres",
    "Training workshop for the sales team, including the printed handbooks",
    "Replacement of the kitchen tap and removal of the old pipework",
    "Stainless steel screws with countersunk heads, box of 200",
    "Design of the spring catalogue, with two rounds of corrections",
]
PAYEES = [
    "CARD PAYMENT CORNER GROCER",
    "Salary",
    "Direct debit Northern Water",
    "ATM withdrawal High Street",
    "Interest",
    "Rent",
    "Transfer to savings",
    "Cheque 004417",
    "Standing order Allotment Society",
    "REFUND BOOKSHOP 2291",
    "Monthly fee",
    "Fuel station 118",
    "Faster payment received from Harbour Joinery, reference INV 20417",
    "Card payment Railway Tickets Online on 14 March",
]
NUMBERS = ("Qty", "Hours", "Unit price", "Rate", "VAT", "Discount", "Amount", "Debit", "Credit", "Balance")


@dataclass
class Bill:
    kind: str
    head: list[str]
    items: Rows
    totals: Rows


def money(cents: int, style: int) -> str:
    text = f"{abs(cents) / 100:,.2f}"
    text = text.translate(str.maketrans(",.", ".,")) if style == 0 else ("", "", "", "$", "£")[style] + text
    return "-" * (cents < 0) + text


def invoice(dice: Dice) -> Bill:
    head = [*dice.pick([[], ["No."], ["Code"], ["Date"]]), "Description", dice.pick(["Qty", "Qty", "Hours"])]
    head += [*["Unit"] * dice.chance(0.25), dice.pick(["Unit price", "Rate"]), *["VAT"] * dice.chance(0.3), "Amount"]
    style, items, total = dice.whole(0, 4), [], 0
    for number in range(1, int(dice.scale(2, 16)) + 1):
        count, price = int(dice.scale(1, 60)), int(dice.scale(90, 90000)) * dice.pick([1] * 15 + [-1])
        cells = {
            "No.": str(number),
            "Code": f"{dice.pick(['AB', 'KT', 'M'])}-{dice.whole(100, 9999)}",
            "Date": f"{dice.whole(1, 28):02}/03/2024",
            "Description": dice.pick(GOODS),
            "Unit": dice.pick(["each", "box", "kg", "day"]),
            "VAT": dice.pick(["20%", "20%", "5%"]),
            "Amount": money(count * price, style),
        }
        items.append(
            [cells.get(name, str(count) if name in ("Qty", "Hours") else money(price, style)) for name in head]
        )
        total += count * price
    sums = [("Subtotal", total), ("Tax", total // 5), ("Total", total + total // 5)][dice.pick([0, 0, 2]) :]
    return Bill("invoice", head, items, [[*[""] * (len(head) - 2), name, money(sum_, style)] for name, sum_ in sums])


def statement(dice: Dice) -> Bill:
    head = ["Date", *["Type"] * dice.chance(0.3), "Description"]
    head += dice.pick(
        [["Debit", "Credit", "Balance"], ["Debit", "Credit", "Balance"], ["Amount", "Balance"], ["Amount"]]
    )
    form, style, repeats = (
        dice.pick(["{:02} Mar", "{:02}/03/2024", "2024-03-{:02}"]),
        dice.whole(0, 4),
        dice.chance(0.7),
    )
    day, balance, items = 0, dice.whole(0, 900000), []
    for _ in range(dice.whole(6, 24)):
        cents, step = int(dice.scale(150, 200000)) * dice.pick([-1, -1, 1]), dice.whole(day == 0, 2)
        day, balance = min(day + step, 31), balance + cents
        cells = {
            "Date": form.format(day) * (repeats or step > 0),
            "Type": dice.pick(["DD", "POS", "TFR", "ATM"]),
            "Description": dice.pick(PAYEES),
            "Debit": money(-cents, style) * (cents < 0),
            "Credit": money(cents, style) * (cents > 0),
            "Amount": money(cents, style),
            "Balance": money(balance, style),
        }
        items.append([cells[name] for name in head])
    return Bill("statement", head, items, [])


def table_of(dice: Dice, bill: Bill, fonts: tuple[str, str], size: float, width: float) -> Table:
    ruling, is_dark, last = (
        dice.pick(["grid", "rows", "head", "shaded", "columns", "none"]),
        dice.chance(0.25),
        len(bill.items),
    )
    rows: list[list[Any]] = [list(row) for row in (bill.head, *bill.items, *bill.totals)]
    text, padding, line = (
        bill.head.index("Description"),
        dice.between(1.5, 7),
        colors.Color(*[dice.between(0, 0.7)] * 3),
    )
    widths = [0.62 * size * max(map(len, column)) + dice.between(13, 24) for column in zip(*rows, strict=True)]
    widths[text] = max(width - sum(widths) + widths[text], 11 * size)
    for row in rows[1 : last + 1]:
        row[text] = Paragraph(
            escape(row[text]), ParagraphStyle("", fontName=fonts[0], fontSize=size, leading=1.2 * size)
        )
    style: list[tuple[Any, ...]] = [
        ("FONT", (0, 0), (-1, -1), fonts[0], size),
        ("FONT", (0, 0), (-1, 0), fonts[1], size),
        ("FONT", (0, -1), (-1, -1), fonts[bool(bill.totals)], size),
        ("VALIGN", (0, 0), (-1, -1), dice.pick(["TOP", "TOP", "TOP", "MIDDLE", "BOTTOM"])),
        *[(side, (0, 0), (-1, -1), padding) for side in ("TOPPADDING", "BOTTOMPADDING")],
        *[("ALIGN", (i, 0), (i, -1), "RIGHT") for i, name in enumerate(bill.head) if name in NUMBERS],
    ]
    rulings: dict[str, list[tuple[Any, ...]]] = {
        "grid": [("GRID", (0, 0), (-1, dice.pick([last, -1])), 0.5, line)],
        "rows": [("LINEBELOW", (0, 0), (-1, last), 0.5, line)],
        "head": [("LINEBELOW", (0, row), (-1, row), 0.8, line) for row in (0, last)],
        "shaded": [("ROWBACKGROUNDS", (0, 0), (-1, last), [colors.Color(0.88, 0.91, 0.95), None])],
        "columns": [
            (kind, (0, 0), (-1, end), 0.6, line) for kind, end in (("BOX", last), ("LINEAFTER", last), ("BOX", 0))
        ],
        "none": [],
    }
    style += rulings[ruling]
    if is_dark:
        style += [
            ("BACKGROUND", (0, 0), (-1, 0), colors.Color(0.1, 0.2, 0.4)),
            ("TEXTCOLOR", (0, 0), (-1, 0), colors.white),
        ]
    return Table(rows, widths, style=style)


def printed(dice: Dice, bill: Bill) -> bytes:
    fonts, size, file = dice.pick(FONTS), dice.between(8.5, 10.5), io.BytesIO()
    document = SimpleDocTemplate(file, pagesize=A4, leftMargin=42, rightMargin=42, topMargin=40, bottomMargin=20)
    plain = ParagraphStyle("", fontName=fonts[0], fontSize=size, leading=1.3 * size)
    letterhead = [
        ["Northgate Supplies Ltd", "Number:", str(dice.whole(10000, 99999))],
        ["14 Mill Lane", "Date:", "31 March 2024"],
        ["Ashbourne DE6 1AA", "Account:", f"00{dice.whole(100000, 999999)}"],
    ]
    document.build(
        [
            Paragraph(bill.kind.upper(), ParagraphStyle("", fontName=fonts[1], fontSize=2 * size, leading=3 * size)),
            Table(
                letterhead, [document.width - 190, 70, 120], 1.4 * size, [("FONT", (0, 0), (-1, -1), fonts[0], size)]
            ),
            Spacer(1, dice.between(12, 40)),
            table_of(dice, bill, fonts, size, document.width),
            Spacer(1, dice.between(12, 40)),
            Paragraph("Please check this document, and tell us within thirty days if anything in it is wrong.", plain),
        ]
    )
    return file.getvalue()


def bill_of(seed: int) -> tuple[Bill, Array]:
    """With its picture from a scanner or a phone, at 150 to 300 dpi."""
    dice = Dice(seed)
    while True:
        bill = (invoice, statement)[seed % 2](dice)
        if len(pages := pypdfium2.PdfDocument(printed(dice, bill))) == 1:
            break
    scale = dice.pick([150, 200, 200, 300]) / 72
    sheet = pages[0].render(scale).to_numpy()[..., :3] / np.float32(255)
    picture = photograph(dice, sheet, Capture(dice.pick(["scan", "scan", "phone"]), scale, np.eye(3)))
    picture = (
        blurred(picture, dice.between(0.4, 0.9)) * 245 + dice.scale(1, 6) * dice.noise(picture.shape[:2])[..., None]
    )
    return bill, picture.clip(0, 255).astype(np.uint8)
