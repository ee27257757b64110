#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""nick.exe under Wine, beside the native program. check_windows.sh sets it up."""

import os
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from program import ROOT, ProgramTest, add_book, add_pages, draw_text, files_in, pixels, records, tool

EXE = ["wine", os.environ["NICK_EXE"]]


def workers():
    found = subprocess.run(["pgrep", "-f", "nick.*--batch-worker"], capture_output=True, text=True)
    return [int(number) for number in found.stdout.split()]


def wait_for(condition):
    for _ in range(300):
        if answer := condition():
            return answer
        time.sleep(0.1)
    raise AssertionError("it did not happen within 30 s")


class Windows(ProgramTest):
    def exe(self, *arguments, status=0, **options):
        done = subprocess.run([*EXE, *arguments], capture_output=True, timeout=200, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_the_vector_path_is_the_native_one(self):
        self.assertEqual(self.exe("--version").stdout.split()[-1], self.nick("--version").stdout.split()[-1])

    def test_a_tree_with_names_beyond_any_code_page(self):
        add_pages("été.png", "頁/страница 1.tif", "頁/\N{PAGE FACING UP}.bmp")
        add_book("livre é.tif", 3)
        for command in ["binarize"], ["threshold", "--method", "sauvola"]:
            self.nick(*command, "in", "-o", "native", "--format", "pbm")
            self.exe(*command, "in", "-o", "出力", "--format", "pbm", "--jobs", "2")
            self.assertEqual(files_in("出力"), files_in("native"))
        self.assertEqual(len(files_in("出力")), 6)

    def test_names_that_differ_only_in_case_keep_both_results(self):
        add_pages("Été.png", "été.tif")
        self.exe("threshold", "in", "-o", "out")
        self.assertEqual(sorted(files_in("out")), ["Été.png.png", "été.tif.png"])

    def test_a_private_input_gives_a_private_output(self):
        # Wine turns a file's mode into an access list, and back.
        add_pages("a.png", "b.png")
        Path("in/b.png").chmod(0o600)
        self.exe("threshold", "in", "-o", "out")
        self.assertEqual([Path(f"out/{name}.png").stat().st_mode & 0o004 for name in "ab"], [0o004, 0])

    def test_wildcards_are_expanded(self):
        add_pages("a.png", "é.png", "c.tif")
        self.exe("threshold", "in\\*.png", "-o", "out\\")
        self.assertEqual(sorted(files_in("out")), ["a.png", "é.png"])

    def test_resuming_and_the_report(self):
        add_pages("a.png", "é/b.png")
        Path("in/bad.png").write_bytes(b"no image")
        run = ["binarize", "in", "-o", "out", "--resume", "--report", "report.jsonl"]
        self.assertIn(b"2 done, 1 failed", self.exe(*run, status=1).stderr)
        add_pages("bad.png")
        draw_text("changed").save("in/a.png")
        self.assertIn(b"2 done, 0 failed, 1 already there", self.exe(*run).stderr)
        self.assertEqual([record["status"] for record in records().values()], ["done"] * 3)
        self.exe(*run[:4], "--report", "report.jsonl")
        self.assertEqual(len(records()), 3)
        self.assertEqual(sorted(files_in("out")), ["a.png", "bad.png", "é/b.png"])

    def test_nothing_is_overwritten_by_mistake(self):
        add_pages("a.png")
        before = files_in("in")
        self.assertIn(b"overwrite the input", self.exe("threshold", "in/a.png", "-o", "IN\\A.PNG", status=2).stderr)
        Path("kept.png").write_text("mine")
        self.exe("threshold", "in/a.png", "-o", "kept.png", "--no-clobber")
        self.assertEqual((files_in("in"), Path("kept.png").read_text()), (before, "mine"))

    def test_pipes_carry_bytes_unchanged(self):
        add_pages("a.png")
        Path("piped.png").write_bytes(self.exe("binarize", "-", "-o", "-", input=Path("in/a.png").read_bytes()).stdout)
        self.nick("binarize", "in/a.png", "-o", "native.png")
        self.assertTrue(np.array_equal(pixels("piped.png"), pixels("native.png")))

    def test_a_photograph_becomes_a_searchable_pdf(self):
        self.exe("straighten", ROOT / "samples/data/photo.jpg", "-o", "à plat.pdf")
        self.exe("ocr", "à plat.pdf", "-o", "頁.pdf", "--time-limit", "100")
        self.assertIn("The Lighthouse Ledger", tool("pdftotext", "頁.pdf", "-"))

    def test_a_page_that_takes_too_long_costs_one_input(self):
        done = self.exe("ocr", ROOT / "samples/data/photo.jpg", "--time-limit", "0.1", status=1)
        self.assertIn(b"longer than the time limit", done.stderr)
        wait_for(lambda: not workers())

    def test_workers_end_with_their_parent_and_may_crash(self):
        for number in range(12):
            Path(f"in/{number}.jpg").write_bytes((ROOT / "samples/data/photo.jpg").read_bytes())
        with subprocess.Popen([*EXE, "ocr", "in", "-o", "out", "--jobs", "1"], stderr=subprocess.PIPE) as parent:
            self.assertIn(b"done", parent.stderr.readline())
            os.kill(workers()[0], 9)
            self.assertIn(b"its worker crashed", parent.stderr.readline())
            self.assertIn(b"done", parent.stderr.readline())
            parent.kill()
        wait_for(lambda: not workers())

    def test_ctrl_c_leaves_no_partial_file(self):
        add_book("long.tif", 300)
        with subprocess.Popen([*EXE, "ocr", "in", "-o", "out", "--format", "pdf"], stderr=subprocess.PIPE) as parent:
            wait_for(lambda: list(Path("out").glob("*.part")))
            parent.send_signal(2)
            self.assertIn(b"1 left for --resume", parent.communicate(timeout=60)[1])
        self.assertEqual(files_in("out"), {})


if __name__ == "__main__":
    unittest.main()
