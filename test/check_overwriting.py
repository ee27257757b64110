#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Checks what nick replaces, keeps and removes when it runs again. Usage: check_overwriting.py BUILD_FOLDER"""

import fcntl
import os
import shutil
import unittest
from pathlib import Path

from program import ProgramTest, add_book, add_pages, draw_text, files_in, records

RECORDS = Path("out/.nick-resume.jsonl")


class Resume(ProgramTest):
    def redone(self, *arguments, status=0):
        """The names in `out` that a run with --resume writes."""
        before = {name: os.stat(f"out/{name}") for name in files_in("out")}
        self.nick(*(arguments or ("threshold", "in", "-o", "out")), "--resume", status=status)
        return {
            name
            for name in files_in("out")
            if name not in before or os.stat(f"out/{name}").st_mtime_ns != before[name].st_mtime_ns
        }

    def test_an_emptied_output_is_redone_but_not_one_that_was_empty(self):
        add_pages("Harbour.png")
        draw_text("").save("in/blank.png")
        arguments = ("ocr", "in", "-o", "out")
        self.nick(*arguments)
        self.assertEqual(files_in("out")["blank.txt"], b"")
        os.truncate("out/Harbour.txt", 0)
        self.assertEqual(self.redone(*arguments), {"Harbour.txt"})

    def test_a_changed_input_is_redone_even_with_its_old_size_and_time(self):
        add_pages("a.bmp", "b.bmp")
        self.nick("threshold", "in", "-o", "out")
        before = os.stat("in/a.bmp")
        draw_text("other").save("in/a.bmp")
        os.utime("in/a.bmp", ns=(before.st_atime_ns, before.st_mtime_ns))
        os.utime("in/b.bmp")
        self.assertEqual(self.redone(), {"a.png"})

    def test_inputs_and_outputs_can_move_together(self):
        add_pages("a.png")
        self.nick("threshold", "in", "-o", "out", "--k", "-0.2")
        for folder in ("in", "out"):
            shutil.copytree(folder, f"moved/{folder}")
        os.chdir("moved")
        self.assertEqual(self.redone("threshold", os.path.abspath("in"), "-o", "./out/", "--k", "-0.2"), set())

    def test_only_options_that_change_the_result_count(self):
        add_pages("Harbour.png")
        ocr, both = "ocr --format txt,pdf", {"Harbour.txt", "Harbour.pdf"}
        for arguments, expected in (
            ("threshold", {"Harbour.png"}),
            ("threshold --jobs 1 --device cpu --time-limit 99 --k -0.15 -q", set()),
            ("threshold --k -0.2", {"Harbour.png"}),
            ("threshold --k -0.2 --dpi 100", {"Harbour.png"}),
            ("binarize --dpi 100", {"Harbour.png"}),
            ("binarize --dpi 100 --more-ink 0.5", {"Harbour.png"}),
            (ocr, both),
            (f"{ocr} --pdfa", {"Harbour.pdf"}),
            (f"{ocr} --pdfa -c tessedit_do_invert=1", both),
        ):
            self.assertEqual(self.redone(*arguments.split(), "in", "-o", "out"), expected, arguments)

    def test_an_output_of_another_input_is_redone(self):
        add_pages("x/a.png", "y/a.jpg")
        for output in ("out", "out/single.png"):
            self.nick("threshold", "in/x/a.png", "-o", output)
            self.assertEqual(len(self.redone("threshold", "in/y/a.jpg", "-o", output)), 1)
            self.assertEqual(self.redone("threshold", "in/y/a.jpg", "-o", output), set())
        self.nick("threshold", "in/x/a.png", "-o", "out/a.png")
        self.assertEqual(self.redone("threshold", "in/y", "-o", "out"), {"a.png"})

    def test_a_run_into_a_folder_above_or_below_is_noticed(self):
        add_pages("x/sub/a.png", "y/a.jpg")
        above, below = ("threshold", "in/x", "-o", "out"), ("threshold", "in/y", "-o", "out/sub")
        self.nick(*above)
        for run in (below, above, below):
            self.assertEqual(self.redone(*run), {"sub/a.png"})
        self.assertEqual(self.redone("threshold", "in/x/sub", "-o", "out/sub"), {"sub/a.png"})
        self.assertEqual(self.redone(*above), set())

    def test_outputs_of_the_first_release_have_no_records(self):
        add_pages("done.png", "empty.png", "old.png")
        os.mkdir("out")
        for name, content in {"done": "kept", "empty": "", "old": "stale"}.items():
            Path(f"out/{name}.png").write_text(content)
        os.utime("out/old.png", (0, 0))
        self.assertEqual(self.redone(), {"empty.png", "old.png"})

    def test_a_failed_input_stays_failed_beside_an_older_output(self):
        Path("in/a.png").write_text("no picture")
        os.mkdir("out")
        Path("out/a.png").write_text("from another time")
        self.nick("threshold", "in", "-o", "out", status=1)
        for more in ((), ("--no-clobber",)):
            self.assertIn("not a PNG", self.nick("threshold", "in", "-o", "out", "--resume", *more, status=1).stderr)
        self.assertEqual(files_in("out"), {"a.png": b"from another time"})

    def test_records_that_are_cut_off_or_from_a_later_version(self):
        add_pages("a.png", "b.png")
        self.nick("threshold", "in", "-o", "out")
        RECORDS.write_text(RECORDS.read_text().replace('"version":1,"output":"a', '"version":2,"output":"a') + '{"vers')
        self.assertEqual(self.redone(), {"a.png"})
        self.assertEqual(self.redone(), set())
        self.assertEqual(len(RECORDS.read_text().splitlines()), 2)

    def test_only_an_abandoned_temporary_file_is_removed(self):
        add_pages("a.png", "b.png")
        self.nick("threshold", "in", "-o", "out")
        Path("out/.b.png.part").touch()
        with open("out/.a.png.part", "w") as temporary:
            fcntl.flock(temporary, fcntl.LOCK_EX)
            self.redone()
        self.assertEqual(set(files_in("out")), {"a.png", "b.png", ".a.png.part"})

    def test_a_join_is_redone_when_it_gains_a_page(self):
        add_pages("1.png", "2.png")
        arguments = ("threshold", "in", "--join", "-o", "out/book.tif")
        self.assertEqual((self.redone(*arguments), self.redone(*arguments)), ({"book.tif"}, set()))
        add_pages("3.png")
        self.assertEqual(self.redone(*arguments), {"book.tif"})


class StalePages(ProgramTest):
    def test_only_the_recorded_pages_of_that_input_go(self):
        for output in ("out", "single/book.png"):
            folder = output.split("/")[0]
            add_book("book.tif", 5)
            self.nick("threshold", "in/book.tif", "-o", output)
            os.remove(f"{folder}/book-0003.png")
            Path(folder, "book-0005.png").write_text("retouched")
            Path(folder, "book-0006.png").write_text("the user's own")
            kept = {"book-0005.png", "book-0006.png"}
            for pages, names in ((2, {"book-0001.png", "book-0002.png"}), (1, {"book.png"}), (2, None)):
                add_book("book.tif", pages)
                self.nick("threshold", "in/book.tif", "-o", output, "--resume")
                self.assertEqual(set(files_in(folder)), (names or {"book-0001.png", "book-0002.png"}) | kept)


class NoClobber(ProgramTest):
    def test_it_names_the_file_and_goes_on(self):
        add_pages("Harbour.png", "Window.png")
        os.mkdir("out")
        Path("out/Harbour.txt").write_text("mine")
        said = self.nick("ocr", "in", "-o", "out", "--format", "txt,tsv", "--no-clobber", "-q").stderr
        self.assertRegex(said, "^nick: in/Harbour.png: .*out/Harbour.txt exists[^\n]*\n$")
        self.assertEqual((len(files_in("out")), files_in("out")["Harbour.txt"]), (4, b"mine"))
        self.nick("ocr", "in", "-o", "out")
        self.assertEqual(files_in("out")["Harbour.txt"], b"Harbour\n")

    def test_numbered_pages(self):
        add_book("book.tif", 2)
        os.mkdir("out")
        for name in ("book.png", "book-0002.png"):
            Path("out", name).write_text("mine")
        self.assertIn("book-0002.png exists", self.nick("threshold", "in", "-o", "out", "--no-clobber").stderr)
        self.assertEqual([name for name, content in files_in("out").items() if content != b"mine"], ["book-0001.png"])


class Reports(ProgramTest):
    def test_another_file_is_not_taken_for_a_report(self):
        add_pages("a.jpg", "b.jpg")
        self.nick("ocr", "in/a.jpg", "-o", "result.json")
        Path("notes").write_text("keep this")
        Path("settings").write_text('{"version": 1, "input": "scans"}\n')
        Path("cut").write_text('{"name": "keep')
        Path("zeros").write_bytes(bytes(99))
        os.symlink("in/a.jpg", "link")
        before = files_in(".")
        for name in ("in/a.jpg", "notes", "result.json", "settings", "cut", "zeros", "link"):
            for more in ((), ("--resume",)):
                said = self.nick("threshold", "--report", name, "in/b.jpg", "-o", "out", *more, status=2).stderr
                self.assertIn(f"{name} is no report", said)
        self.assertEqual(files_in("."), before)

    def test_a_report_is_no_folder_and_no_numbered_page(self):
        add_book("book.tif", 3)
        self.assertIn("is a folder", self.nick("threshold", "in", "-o", "out", "--report", "in", status=2).stderr)
        self.nick("threshold", "in", "-o", "out", "--report", "out/book-0002.png", status=1)
        self.assertIn("overwrite the report", records("out/book-0002.png")["in/book.tif"]["error"])

    def test_a_report_is_replaced_whole_or_cut_off(self):
        add_pages("a.png")
        released = '{"version":1,"input":"x.png","status":"done","error":null,"outputs":["x.txt"],"pages":1}\n'
        for content in ("", released, released[:5], released + released[:40], "\ufeff" + released[:-1] + "\r\n"):
            for more in ((), ("--resume",)):
                Path("report.jsonl").write_text(content)
                self.nick("threshold", "in", "-o", "out", "--report", "report.jsonl", *more)
                self.assertEqual(set(records()), {"in/a.png", "x.png"} if more and "}" in content else {"in/a.png"})


if __name__ == "__main__":
    unittest.main()
