#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Where the program finds the neural models, and what it says. Usage: check_neural.py BUILD_FOLDER"""

import json
import os
import shlex
import unittest
from pathlib import Path

from PIL import ImageFilter
from program import ProgramTest, add_pages, draw_lines, draw_text, records, tool

MODELS = Path(os.environ.get("OPENCV_NICK_MODELS", "")).resolve()
DETECTOR, RECOGNISER = (MODELS / f"PP-OCRv6_{kind}_small.onnx" for kind in ("det", "rec"))
ELSEWHERE = ("OPENCV_NICK_MODELS", "HF_", "HUGGINGFACE_", "XDG_CACHE_HOME")


def as_published(detector, recogniser):
    """Fills two folders as PaddlePaddle does: the alphabet is in the configuration, and not in the model."""
    model = RECOGNISER.read_bytes()
    key = model.rindex(b"\x09character\x12")
    start = key + len(b"\x09character\x12")
    length = sum((byte & 127) << 7 * i for i, byte in enumerate(model[start : start + 3]))
    alphabet = model[start + 3 : start + 3 + length].decode().rstrip("\n").split("\n")
    for folder in (detector, recogniser):
        folder.mkdir(parents=True)
    (detector / "inference.onnx").symlink_to(DETECTOR)
    (recogniser / "inference.onnx").write_bytes(model[: key + 1] + b"x" + model[key + 2 :])
    entries = "".join("  - '" + one.replace("'", "''") + "'\n" for one in alphabet)
    (recogniser / "inference.yml").write_text("PostProcess:\n  name: CTCLabelDecode\n  character_dict:\n" + entries)


@unittest.skipUnless(RECOGNISER.exists(), "OPENCV_NICK_MODELS does not name the folder of test/get_models.sh")
class Neural(ProgramTest):
    def setUp(self):
        super().setUp()
        draw_text("Café n°7, it's open").save("page.png")
        self.bare = {name: value for name, value in os.environ.items() if not name.startswith(ELSEWHERE)}
        self.bare["HOME"] = os.getcwd()

    def read(self, *arguments, **options):
        return self.nick("ocr", "page.png", "--engine", "neural", *arguments, **options)

    def test_missing_models_get_the_commands(self):
        self.assertIn("hf download PaddlePaddle/PP-OCRv6_small_rec_onnx", self.read(status=1, env=self.bare).stderr)
        listing = self.nick("models", "--models", "Ann's $models", env=self.bare).stdout.decode()
        commands = [shlex.split(line) for line in listing.splitlines() if line.startswith("    hf")]
        names = [f"PP-OCRv6_small_{kind}_onnx" for kind in ("det", "rec")]
        expected = [
            ["hf", "download", f"PaddlePaddle/{name}", "--local-dir", f"{os.getcwd()}/Ann's $models/{name}"]
            for name in names
        ]
        self.assertEqual(commands, expected)

        as_published(*(Path(command[-1]) for command in commands))
        self.assertEqual(self.read("--models", "Ann's $models").stdout.decode(), "Café n°7, it's open\n")
        Path(commands[1][-1], "inference.yml").unlink()
        self.assertIn("inference.yml", self.read("--models", "Ann's $models", status=1).stderr)

    def test_the_hubs_cache_comes_last(self):
        homes = [
            Path(f".cache/huggingface/hub/models--PaddlePaddle--PP-OCRv6_small_{kind}_onnx") for kind in ("det", "rec")
        ]
        as_published(*(home / "snapshots/b2" for home in homes))
        for home in homes:
            for path, text in (("refs/main", "b2"), ("snapshots/a1/inference.onnx", "an older one")):
                (home / path).parent.mkdir()
                (home / path).write_text(text)
        self.assertIn(b"are ready", self.nick("models", env=self.bare).stdout)
        self.assertIn(
            b"are ready", self.nick("models", env={**self.bare, "HOME": "/", "HF_HOME": ".cache/huggingface"}).stdout
        )
        self.assertIn("not in nowhere", self.read(status=1, env={**self.bare, "OPENCV_NICK_MODELS": "nowhere"}).stderr)

    def test_damaged_models_are_named(self):
        os.mkdir("models")
        cases = {"cut short": RECOGNISER.read_bytes()[:100000], "empty": b"", "the other one": DETECTOR.read_bytes()}
        Path("models", DETECTOR.name).symlink_to(DETECTOR)
        for case, content in cases.items():
            with self.subTest(case):
                Path("models", RECOGNISER.name).write_bytes(content)
                self.assertIn(f"{RECOGNISER.name} is damaged", self.read("--models", "models", status=1).stderr)
        self.assertIn(b"small_rec_onnx' --force-download", self.nick("models", "--models", "models").stdout)

    def test_only_the_neural_reader_needs_the_runtime(self):
        without = {**os.environ, "OPENCV_NICK_ONNXRUNTIME": "no-such-library.so"}
        self.assertIn("install_runtime.sh", self.read(status=1, env=without).stderr)
        self.assertIn(b"open", self.nick("ocr", "page.png", env=without).stdout)

    def test_an_old_runtime_is_named_and_the_model_is_not_blamed(self):
        Path("old.c").write_text(
            "static const void* table(unsigned version) { return 0; }"
            'static const char* version(void) { return "1.17.3"; }'
            "static const void* base[] = {table, version};"
            "const void* OrtGetApiBase(void) { return base; }"
        )
        tool("cc", "-shared", "-fPIC", "old.c", "-o", "old.so")
        said = self.read(status=1, env={**os.environ, "OPENCV_NICK_ONNXRUNTIME": "./old.so"}).stderr
        self.assertIn("1.17.3 is too old, and 1.18 or later", said)

    def test_best_keeps_the_marks_that_the_network_lacks(self):
        lines = ["Er sagte „Guten Morgen“ und ging fort", "Sie rief ‚Halt‘ und „Komm zurück“ laut"]
        for blur in (1.5, 1.7, 1.9):
            draw_lines(lines).filter(ImageFilter.GaussianBlur(blur)).save("page.png")
            first, best = (
                self.nick("ocr", "page.png", "-l", "deu", "--engine", one).stdout.decode()
                for one in ("tesseract", "best")
            )
            for mark in "„‚":
                self.assertGreaterEqual(best.count(mark), max(first.count(mark), 1))

    def test_a_batch_in_every_format_resumes_by_engine(self):
        add_pages("Anchor.png", "Beacon.png")
        batch = (
            "ocr",
            "in",
            "-o",
            "out",
            "--format",
            "txt,tsv,hocr,alto,json,pdf",
            "--jobs",
            "2",
            "--resume",
            "--report",
            "report.jsonl",
        )
        for engine, status in (("tesseract", "done"), ("best", "done"), ("best", "present")):
            Path("report.jsonl").unlink(missing_ok=True)
            self.nick(*batch, "--engine", engine)
            self.assertEqual([record["status"] for record in records().values()], [status] * 2)
        for extension in ("txt", "tsv", "hocr", "xml", "json"):
            self.assertIn("Beacon", Path(f"out/Beacon.{extension}").read_text())
        self.assertIn("Beacon", tool("pdftotext", "out/Beacon.pdf", "-"))

    def test_text_has_one_plate_and_json_has_all(self):
        draw_lines(["KT59 XHB", "", "", "", "RWD 4827"]).save("page.png")
        self.assertEqual(len(self.read("--mode", "plate").stdout.splitlines()), 1)
        page = json.loads(self.read("--mode", "plate", "--format", "json").stdout)["pages"][0]
        self.assertCountEqual([line["text"] for line in page["lines"]], ["KT59 XHB", "RWD 4827"])


if __name__ == "__main__":
    unittest.main()
