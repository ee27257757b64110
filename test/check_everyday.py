#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Reads the pages on which small marks or whole columns get lost. Usage: check_everyday.py BUILD_FOLDER"""

import json
import math
import os
import random
import re
import textwrap
import unittest

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from program import ProgramTest, draw_lines

ENGINES = ("tesseract", "best") if "OPENCV_NICK_MODELS" in os.environ else ("tesseract",)
STORY = """The fleet lay in the harbour all through the winter, and the men who had no work at sea mended their nets in
the sheds along the quay. When the ice broke up in March, the first boats went out before the dawn and came back with
more fish than the market could sell. Some of it was salted, and the rest was sent inland by the early train."""
NAMES = ["Anchor chain", "Tarred rope", "Empty barrels", "Lamp oil", "Sail cloth", "Spare oars"]


class Paper:
    def __init__(self, width, height, face="DejaVuSans.ttf"):
        self.image = Image.new("L", (width, height), 250)
        self.pen = ImageDraw.Draw(self.image)
        self.pen.font = ImageFont.truetype(face, 30)

    def put(self, x, row, text, anchor="ls", grey=20):
        self.pen.text((x, 90 + 52 * row), text, grey, anchor=anchor)


class Everyday(ProgramTest):
    def read(self, image, *options):
        image.filter(ImageFilter.GaussianBlur(0.6)).save("page.png")
        self.done = self.nick("ocr", "page.png", "--format", "json", *options)
        return json.loads(self.done.stdout)["pages"][0]

    def check(self, paper, lines):
        for engine in ENGINES:
            result = self.read(paper.image, "--engine", engine)
            self.assertEqual([line["text"] for line in result["lines"]], lines, engine)
            self.assertNotIn("unread", [region["type"] for region in result["regions"]], engine)

    def test_a_minus_at_the_left_of_its_column_is_kept(self):
        paper, lines = Paper(1000, 440), []
        for row, name in enumerate(NAMES):
            fields = [f"1{row}.03.2024", name, "-" * (row % 3 > 0), f"{37 * row + 25}.{row + 2}5"]
            for x, text, anchor in zip((50, 280, 720, 940), fields, ("ls", "ls", "ls", "rs"), strict=True):
                paper.put(x, row, text, anchor)
            lines.append(" ".join(filter(None, fields)))
        self.check(paper, lines)

    @unittest.skipUnless("best" in ENGINES, "needs the neural models")
    def test_a_worn_sign_that_the_neural_engine_has_read_is_kept(self):
        for seed in (2, 20, 22):
            paper, dice = Paper(900, 440, "DejaVuSansMono.ttf"), random.Random(seed)
            for row, name in enumerate(NAMES):
                paper.put(50, row, name)
                paper.put(400, row, f"{row + 3}5")
                base, length, x, rise = 90 + 52 * row, dice.randint(8, 22), dice.randint(362, 380), dice.randint(6, 14)
                dash = (x - length, base - rise, x, base - rise + dice.randint(-1, 1))
                paper.pen.line(dash, dice.randint(20, 170), dice.randint(1, 3))
                dot, x = dice.randint(1, 3), x + dice.randint(2, 8)
                paper.pen.rectangle((x, base - dot, x + dot, base), 20)
            result = self.read(paper.image, "--engine", "neural")
            self.assertRegex(result["lines"][0]["text"], r"^Anchor chain [-–—]\. ?35$", seed)

    def test_lone_signs_and_boxes_are_read(self):
        for marks in ("+-", "☐☒"):
            paper, lines, dice = Paper(900, 440), [], random.Random(1)
            for row, name in enumerate(NAMES):
                fields = [name, *dice.choices(marks, k=3)]
                for x, text in zip((50, 420, 590, 760), fields, strict=True):
                    paper.put(x, row, text)
                lines.append(" ".join(fields))
            self.check(paper, lines)

    def test_a_page_reads_the_same_after_any_others(self):
        for number in range(20):
            draw_lines(["Harbour"]).save(f"{number:02}.png")
        draw_lines(textwrap.wrap(STORY, 50)).save("story.png")
        options = ("--format", "json", "--engine", "tesseract", "--jobs", "1")
        self.nick(
            "ocr", *(f"{number:02}.png" for number in range(20)), "story.png", "--join", "-o", "all.json", *options
        )
        with open("all.json") as file:
            self.assertEqual(
                json.load(file)["pages"][-1], json.loads(self.nick("ocr", "story.png", *options).stdout)["pages"][0]
            )

    def test_a_black_bar_is_no_word(self):
        paper, lines = Paper(1000, 340), textwrap.wrap(STORY, 50)[:4]
        for row, line in enumerate(lines):
            paper.put(50, row + row // 2, line)
        paper.put(50, 2, "The fleet stayed")
        paper.pen.rectangle((325, 166, 595, 202), 10)
        paper.put(615, 2, "all winter")
        self.check(paper, [*lines[:2], "The fleet stayed all winter", *lines[2:]])

    def test_spaces_that_line_up_are_no_gutter(self):
        lines = [
            "The fleet lay in harbour all through the winter,",
            "and the men who had come home from the sea then",
            "mended their nets in the sheds along the quay.",
            "When the ice broke up in March, the first boats",
            "went out before the dawn and came back with more",
            "fish than the town could sell. Some was salted,",
            "and the rest of it would go inland by the train.",
        ]
        paper = Paper(1000, 480, "DejaVuSansMono.ttf")
        for row, line in enumerate(lines):
            paper.put(50, row, line)
        self.check(paper, lines)

    def test_a_streak_through_the_words_is_no_rule(self):
        for x, is_rule in (400, False), (720, True):
            paper = Paper(1450, 700, "DejaVuSerif.ttf")
            for row, line in enumerate(textwrap.wrap(f"{STORY} {STORY}", 36)):
                paper.put(50 + 720 * (row // 10), row % 10, line)
            paper.pen.line((x, 0, x, 700), 40, 3)
            regions = self.read(paper.image, "--engine", "tesseract")["regions"]
            self.assertEqual("rule" in [region["type"] for region in regions], is_rule, x)

    def test_columns_of_dated_entries_are_read_down(self):
        paper, lines, dice = Paper(1900, 760, "DejaVuSerif.ttf"), [], random.Random(2)
        for x in (50, 670, 1290):
            own = []
            while len(own) < 12:
                start = dice.randrange(40)
                entry = (
                    f"March {dice.randint(2, 28)}. "
                    + " ".join(STORY.split()[start:][: dice.randint(3, 11)]).capitalize()
                )
                own += textwrap.wrap(entry.rstrip(",.") + ".", 33, subsequent_indent="   ")
            for row, line in enumerate(own[:12]):
                paper.put(x, row, line)
            lines += own[:12]
        self.assertEqual(
            [line["text"].split()[0].rstrip(".,") for line in self.read(paper.image, "--engine", "tesseract")["lines"]],
            [line.split()[0].rstrip(".,") for line in lines],
        )

    def test_a_name_under_a_signature_is_read(self):
        paper, lines = Paper(900, 400), ["The fleet lay in the harbour", "Yours faithfully", "Martin Fisher", "Clerk"]
        for row, line in zip((0, 1.5, 3.6, 5), lines, strict=True):
            paper.put(50, row, line)
        turns = [step / 20 for step in range(700)]
        paper.pen.line([(65 + 8 * t + 26 * math.cos(t), 255 + (42 + t / 3) * math.sin(t)) for t in turns], 25, 2)
        for engine in ENGINES:
            result = self.read(paper.image, "--engine", engine)
            self.assertEqual([line["text"] for line in result["lines"]], lines, engine)
            self.assertIn("unread", [region["type"] for region in result["regions"]], "the signature is listed")

    def test_a_header_that_runs_upwards_takes_no_digit_from_the_cell_below(self):
        paper, headers = Paper(640, 400), ["People", "Market", "Valley"]
        for y in (40, 200, 250, 300, 350):
            paper.pen.line((30, y, 610, y), 20, 2)
        for x in (30, 280, 390, 500, 610):
            paper.pen.line((x, 40, x, 350), 20, 2)
        paper.put(45, 1.85, "Name")
        for column, header in enumerate(headers):
            label = Paper(140, 130)
            label.put(4, 0, header)
            paper.image.paste(label.image.crop((0, 60, 140, 110)).rotate(90, expand=True), (315 + 110 * column, 54))
        rows = [[NAMES[0], "71", "20", "30"], [NAMES[1], "94", "56", "83"], [NAMES[3], "53", "54", "17"]]
        for row, cells in enumerate(rows):
            for x, text in zip((45, 315, 425, 535), cells, strict=True):
                paper.put(x, (145 + 50 * row) / 52, text)
        self.check(paper, [" ".join(cells) for cells in (["Name", *headers], *rows)])

    def test_a_screenshot_with_pale_rules_and_a_dark_row_is_one_table(self):
        for chosen in (2, 3, 5):
            image, dice = Image.new("RGB", (461, 169), "white"), random.Random(chosen)
            pen, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", 13)
            pen.rectangle((0, 21 * chosen, 460, 21 * chosen + 21), (20, 90, 190))
            rows = [[name, *(f"{dice.uniform(10, 999):.2f}" for _ in range(4))] for name in (NAMES * 2)[:8]]
            rows[chosen][chosen - 1] = "9"
            for row, cells in enumerate(rows):
                for text, left, right in zip(cells, (0, 140, 220, 300, 380), range(140, 461, 80), strict=True):
                    pen.rectangle((left, 21 * row, right, 21 * row + 21), outline=(214, 214, 214))
                    x, anchor = (right - 4, "rs") if left else (4, "ls")
                    pen.text((x, 21 * row + 16), text, "white" if row == chosen else "black", font, anchor)
            image.save("page.png")
            for engine in ENGINES:
                table = self.nick("ocr", "page.png", "--format", "csv", "--engine", engine).stdout.decode("utf-8-sig")
                self.assertEqual([line.split(",") for line in table.splitlines()], rows, (chosen, engine))

    def test_a_word_of_one_letter_has_its_own_box(self):
        paper, lines = (
            Paper(1000, 400, "DejaVuSansMono.ttf"),
            ["I saw a boat  I had a net", "Cash : a tin : 5 a day"] * 2,
        )
        for row, line in enumerate(lines):
            paper.put(50, row, line)
        pitch = paper.pen.textlength(" ")
        starts = [50 + pitch * word.start() for line in lines for word in re.finditer(r"\S+", line)]
        for engine in ENGINES:
            words = self.read(paper.image, "--engine", engine)["words"]
            self.assertEqual([word["text"] for word in words], " ".join(lines).split(), engine)
            for word, start in zip(words, starts, strict=True):
                left, _, width, _ = word["box"]
                self.assertTrue(
                    start - 2 <= left < left + width <= start + pitch * len(word["text"]) + 2, (engine, word)
                )

    def test_writing_on_squared_paper_is_no_picture(self):
        paper, lines = Paper(1000, 420), textwrap.wrap(STORY, 52)[:5]
        for step in range(0, 1000, 26):
            paper.pen.line((step, 0, step, 420), 165, 2)
            paper.pen.line((0, step, 1000, step), 165, 2)
        for row, line in enumerate(lines):
            paper.put(50, row, line, grey=80)
        for engine in ENGINES:
            found = self.read(paper.image, "--engine", engine)["text"].split()
            self.assertGreater(sum(word in found for word in " ".join(lines).split()), 40, found)

    def test_letters_with_holes_are_mended(self):
        paper, lines, dice = Paper(1000, 440), textwrap.wrap(STORY, 50)[:6], random.Random(1)
        for row, line in enumerate(lines):
            paper.put(50, row, line)
        for _ in range(6000):
            x, y = dice.randrange(1000), dice.randrange(440)
            paper.pen.ellipse((x, y, x + 4, y + 4), 250)
        found = self.read(paper.image, "--engine", "tesseract")["text"].split()
        self.assertGreater(sum(word in found for word in " ".join(lines).split()), 42, found)

    def test_a_headline_on_a_picture_is_read(self):
        paper = Paper(1000, 420)
        paper.put(50, 0, "The fleet lay in the harbour")
        paper.pen.rectangle((0, 170, 1000, 420), 90)
        for x in range(0, 1000, 7):
            paper.pen.line((x, 170, x + 40, 420), 90 + x * 37 % 50, 5)
        paper.pen.text((60, 310), "Harbour festival", 255, ImageFont.truetype("DejaVuSans-Bold.ttf", 90), "ls")
        for engine in ENGINES:
            self.assertIn("Harbour festival", self.read(paper.image, "--engine", engine)["text"], engine)

    def test_a_headline_whose_heavy_letters_touch_is_read_whole(self):
        paper = Paper(1700, 760)
        for row, line in enumerate(textwrap.wrap(STORY, 80)):
            paper.put(50, 7 + row, line)
        paper.pen.text((50, 260), "SEA: A WAY", 0, ImageFont.truetype("DejaVuSans-Bold.ttf", 150), "ls", stroke_width=6)
        for engine in (*ENGINES, "neural") if "best" in ENGINES else ENGINES:
            result = self.read(paper.image, "--engine", engine)
            self.assertRegex(result["lines"][0]["text"], r"^SEA\W A WAY$", engine)
            self.assertNotIn("picture", [region["type"] for region in result["regions"]], engine)

    def test_another_language_is_named(self):
        german = """Die Flotte lag den ganzen Winter im Hafen, und die Fischer, die auf See nicht arbeiten konnten,
        flickten ihre Netze in den Schuppen. Das Eis ist erst mit dem Regen von der Mole verschwunden."""
        russian = """Всю зиму флот стоял в гавани, и рыбаки чинили свои сети в сараях вдоль причала. Когда в марте
        сошёл лёд, первые лодки вышли до рассвета и вернулись с большим уловом. Часть рыбы засолили,
        а остальное отправили поездом."""
        for text, given, other in (
            (german, "eng", "deu"),
            (german, "deu", ""),
            (STORY, "eng", ""),
            (russian, "eng", "rus"),
        ):
            page = draw_lines(textwrap.wrap(" ".join(text.split()), 40))
            self.assertEqual(self.read(page, "-l", given, "--engine", "tesseract")["otherLanguage"], other)
            self.assertEqual(f"-l {other}" in self.done.stderr, bool(other), self.done.stderr)

    def test_the_default_is_the_best_engine_that_is_installed(self):
        page = draw_lines(["The fleet lay in the harbour"])
        self.assertEqual(self.read(page)["engine"], ENGINES[-1])
        self.assertEqual(self.read(page, "--skip", "all")["engine"], "tesseract")
        bare = {**os.environ, "OPENCV_NICK_MODELS": os.getcwd()}
        result = json.loads(self.nick("ocr", "page.png", "--format", "json", env=bare).stdout)
        self.assertEqual(result["pages"][0]["engine"], "tesseract")


if __name__ == "__main__":
    unittest.main()
