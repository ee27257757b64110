# SPDX-License-Identifier: Apache-2.0
"""A PDF that has everything which a command could lose or give away."""

import io

import pikepdf
from pdfs import LINES
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageDraw, ImageFont

DPI = 200
SIZE = (432, 360)
# Each of these lines of the scan is hidden in its own way.
SECRETS = {"veil": "Walrus", "white veil": "Penguin", "redaction": "Dolphin", "square": "Lobster", "layer": "Octopus"}
ROWS = [*LINES, *SECRETS.values(), *LINES]
NOT_ON_THE_PAGE = ["Commentary", "Formvalue", "Switchedoff"]
FOOTER = "Typed footer für Müller"
TYPED = ["Grüße aus Köln und Zürich", "The second line is typed too"]
HELVETICA = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)


def draw_scan(skew):
    """Returns it, and the box in points around each row."""

    def turned(image, fill):
        return image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=fill)

    pixels = tuple(side * DPI // 72 for side in SIZE)
    scan, boxes = Image.new("RGB", pixels, (235, 228, 205)), {}
    for row, text in enumerate(ROWS):
        alone = Image.new("L", pixels)
        ImageDraw.Draw(alone).text((150, 110 + 66 * row), text, 255, ImageFont.truetype("DejaVuSerif.ttf", 34))
        scan.paste((30, 30, 40), mask=alone)
        left, top, right, bottom = (side * 72 / DPI for side in turned(alone, 0).getbbox())
        boxes[text] = [left - 2, SIZE[1] - bottom - 2, right + 2, SIZE[1] - top + 2]
    return turned(scan, (235, 228, 205)), boxes


def image_of(pdf, picture):
    jpeg = io.BytesIO()
    picture.convert("RGB").save(jpeg, "JPEG", quality=90)
    image = pdf.make_stream(jpeg.getvalue(), Subtype=Name.Image, Width=picture.width, Height=picture.height)
    image.Filter, image.ColorSpace, image.BitsPerComponent = Name.DCTDecode, Name.DeviceRGB, 8
    return image


def text_at(x, y, text, size=12):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def filled(box):
    return f"{box[0]} {box[1]} {box[2] - box[0]} {box[3] - box[1]} re f "


def add_page(pdf, content, size=SIZE, **resources):
    page = pdf.add_blank_page(page_size=size)
    page.Resources = Dictionary(Font=Dictionary(F=HELVETICA), **resources)
    page.Contents = pdf.make_stream(content.encode("cp1252"))
    return page


def annotation(pdf, kind, box, drawing=None, **entries):
    made = pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=Name(f"/{kind}"), Rect=box, F=4, **entries))
    if drawing:
        resources = Dictionary(Font=Dictionary(F=HELVETICA))
        form = pdf.make_stream(drawing.encode("cp1252"), Subtype=Name.Form, BBox=box, Resources=resources)
        made.AP = Dictionary(N=form)
    return made


def make(skew=0):
    """A typed page, and a scan with all that can lie on one."""
    pdf = pikepdf.new()
    typed = add_page(pdf, text_at(40, 300, TYPED[0]) + text_at(40, 284, TYPED[1]))
    scan, boxes = draw_scan(skew)
    hides = {way: boxes[word] for way, word in SECRETS.items()}
    cover, note = (pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in ("Cover", "Note"))
    pdf.Root.OCProperties = Dictionary(OCGs=[cover, note], D=Dictionary(BaseState=Name.OFF, ON=[cover]))
    page = add_page(
        pdf,
        f"q {SIZE[0]} 0 0 {SIZE[1]} 0 0 cm /Scan Do Q "
        f"q /Veil gs {filled(hides['veil'])} 0.88 g {filled(hides['white veil'])} Q "
        f"/OC /Cover BDC {filled(hides['layer'])} EMC /OC /Note BDC {text_at(280, 200, 'Switchedoff')} EMC "
        + text_at(40, 12, FOOTER, 9),
        XObject=Dictionary(Scan=image_of(pdf, scan)),
        ExtGState=Dictionary(Veil=Dictionary(ca=0.92)),
        Properties=Dictionary(Cover=cover, Note=note),
    )
    field = annotation(pdf, "Widget", [270, 150, 380, 170], text_at(274, 155, "Formvalue"), FT=Name.Tx, T="name")
    field.V = "Formvalue"
    left, bottom, right, top = boxes[LINES[0]]
    page.Annots = [
        annotation(pdf, "Redact", hides["redaction"]),
        annotation(pdf, "Square", hides["square"], filled(hides["square"])),
        annotation(pdf, "FreeText", [270, 175, 380, 195], text_at(274, 180, "Commentary"), Contents="Commentary"),
        annotation(pdf, "Highlight", boxes[LINES[0]], C=[1, 1, 0]),
        field,
    ]
    page.Annots[3].QuadPoints = [left, top, right, top, left, bottom, right, bottom]
    typed.Annots = [annotation(pdf, "Link", [40, 280, 200, 296], Dest=[page.obj, Name.Fit])]
    pdf.Root.AcroForm = Dictionary(Fields=[field])
    pdf.Root.PageLabels = Dictionary(Nums=Array([0, Dictionary(S=Name.r)]))
    pdf.attachments["notes.txt"] = pikepdf.AttachedFileSpec(pdf, b"attached")
    with pdf.open_metadata() as metadata:
        metadata["dc:title"] = "Harbour records"
    with pdf.open_outline() as outline:
        outline.root.extend(pikepdf.OutlineItem(title, index) for index, title in enumerate(("Typed", "Scanned")))
    return pdf
