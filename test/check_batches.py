#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Runs nick over folders, and gets in its way. Usage: check_batches.py BUILD_FOLDER"""

import contextlib
import fcntl
import json
import os
import pty
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

import pikepdf
from PIL import Image
from program import NICK, ROOT, ProgramTest, add_book, add_pages, files_in, records


def add_book_for_poppler(pages):
    """Its third page is more than a scan, so Poppler has to draw it."""
    add_book("book.pdf", pages)
    with pikepdf.open("in/book.pdf", allow_overwriting_input=True) as book:
        book.pages[2].contents_add(b"1 g 0 0 1 1 re f")
        book.save()


def with_poppler_that(command):
    """An environment in which `command` runs in the place of Poppler."""
    os.mkdir("programs")
    script = Path("programs/pdftocairo")
    script.write_text(f"#!/bin/sh\n{command}\n")
    script.chmod(0o755)
    return os.environ | {"PATH": f"{script.parent.resolve()}:{os.environ['PATH']}"}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Names(ProgramTest):
    def test_the_tree_is_mirrored_and_clashes_keep_their_extensions(self):
        add_pages("a.png", "a.jpg", "a.png.bmp", "b.png", "deep/er/c.tif", "d.bmp", "d.png/e.png", "book-0002.jpg")
        add_pages("b-0001.png")
        add_book("book.tif", 2)
        self.nick("threshold", "in", "-o", "out")
        expected = "a.png.png a.jpg.png a.png.bmp.png b.png b-0001.png deep/er/c.png d.bmp.png d.png/e.png"
        expected += " book-0002.jpg.png book.tif-0001.png book.tif-0002.png"
        self.assertEqual(set(files_in("out")), set(expected.split()))

    def test_several_arguments(self):
        add_pages("x/a.png", "y/a.png", "y/b.png")
        self.nick("threshold", "in/x", "in/y/", "-o", "folders")
        self.assertEqual(set(files_in("folders")), {"x/a.png", "y/a.png", "y/b.png"})
        self.nick("threshold", "in/x/a.png", "in/y/a.png", "in/y/b.png", "./in/y/b.png", "-o", "files.d")
        self.assertEqual(set(files_in("files.d")), {"x/a.png.png", "y/a.png.png", "b.png"})

    def test_no_two_inputs_share_an_output_whatever_their_names(self):
        rng = random.Random(6)
        parts = ["a", ".png", ".tif", "-0001", "/a"]
        for _ in range(60):
            path = Path("in", "a" + "".join(rng.choices(parts, k=rng.randrange(4))) + rng.choice([".png", ".tif"]))
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                add_book(path.relative_to("in"), 2 if path.suffix == ".tif" else 1)
        self.nick("threshold", "in", "-o", "out", "--report", "report.jsonl")
        self.assertGreater(len(records()), 20)
        self.assertEqual(len(files_in("out")), sum(record["pages"] for record in records().values()))

    def test_no_input_is_overwritten(self):
        add_pages("a.png", "b.jpg")
        add_book("book.tif", 2)
        os.mkdir("linked")
        os.link("in/a.png", "linked/b.png")
        os.link("in/book.tif", "linked/page-0002.png")
        before = files_in("in")
        for arguments in (
            "in -o in",
            "in/a.png in/b.jpg -o in",
            "in -o linked",
            "in -o in/new/..",
            "in/a.png -o new/../in/a.png",
            "in -o out --report in/a.png",
        ):
            self.assertIn("overwrite the input", self.nick("threshold", *arguments.split(), status=2).stderr)
        self.assertIn("among the inputs", self.nick("threshold", "in", "-o", "in", "--format", "pbm", status=2).stderr)
        self.assertIn("overwrite", self.nick("threshold", "in/book.tif", "-o", "linked/page.png", status=1).stderr)
        self.assertEqual(files_in("in"), before)

    def test_link_loops_and_an_output_inside_the_input(self):
        add_pages("a.png", "sub/b.png")
        Path("elsewhere").mkdir()
        shutil.copy("in/a.png", "elsewhere/c.png")
        links = {"sub/up": "..", "above": "..", "alias": "sub", "self": "self", "to out": "out", "far": "../elsewhere"}
        for link, target in links.items():
            os.symlink(target, f"in/{link}")
        for _ in range(2):
            self.nick("threshold", "in", "-o", "in/out")
            self.assertEqual(set(files_in("in/out")), {"a.png", "sub/b.png", "far/c.png"})


class Failures(ProgramTest):
    def test_bad_files_are_named_and_other_files_counted(self):
        add_pages("Harbour.png", "Window.jpg")
        Path("in/empty.png").touch()
        Path("in/cut.jpg").write_bytes(Path("in/Window.jpg").read_bytes()[:2000])
        Path("in/words.tif").write_text("no picture")
        os.symlink("nowhere", "in/gone.png")
        for name, text in {
            "Thumbs.db": "",
            "car.txt": "BMW service, 3 May",
            "todo": "P1 first",
            "._a.png": "x",
        }.items():
            Path("in", name).write_text(text)
        os.mkfifo("in/pipe.png")
        done = self.nick("ocr", "in", "--report", "report.jsonl", status=1)
        self.assertEqual(done.stdout, b"Harbour\n\fWindow\n")
        self.assertIn("6 inputs: 2 done, 4 failed; 5 other files skipped", done.stderr)
        self.assertNotIn("\r", done.stderr)
        causes = {"empty.png": "empty", "cut.jpg": "truncated", "words.tif": "not a PNG", "gone.png": "No such file"}
        for name, cause in causes.items():
            self.assertRegex(done.stderr, f"nick: in/{name}: .*{cause}")
            self.assertEqual(records()[f"in/{name}"]["status"], "failed")
            self.assertIn(cause, records()[f"in/{name}"]["error"])
        good = records()["in/Harbour.png"]
        self.assertEqual((good["version"], good["status"], good["device"], good["pages"]), (1, "done", "cpu", 1))
        self.assertTrue(good["seconds"] > 0 and 80 < good["confidence"] <= 100, good)

    def test_a_missing_language_is_said_once(self):
        add_pages("a.png", "b.png", "c.png")
        self.assertEqual(self.nick("ocr", "in", "-l", "xyz", status=1).stderr.count("tesseract-ocr-xyz"), 1)

    def assert_only_the_book_fails(self, command, cause, *options):
        add_pages("a.png", "y.png", "z.png")
        add_book_for_poppler(4)
        arguments = ("threshold", "in", "-o", "out", "--format", "tif", "--jobs", "1", *options)
        said = self.nick(*arguments, status=1, env=with_poppler_that(command)).stderr
        self.assertRegex(said, f"in/book.pdf: page 3: .*{cause}")
        self.assertEqual(set(files_in("out")), {"a.tif", "y.tif", "z.tif"})

    def test_a_crash_costs_one_input(self):
        self.assert_only_the_book_fails("kill -KILL $PPID", "crashed")

    def test_a_page_that_never_ends_costs_one_input(self):
        self.assert_only_the_book_fails("sleep 1000", "time limit of 3 s", "--time-limit", "3")


class Resuming(ProgramTest):
    def prepare(self, format):
        add_pages("a.png", "b.jpg", "z.png")
        add_book_for_poppler(5)
        self.nick("binarize", "in", "-o", "unbroken", "--format", format)
        return ("binarize", "in", "-o", "out", "--format", format, "--report", "report.jsonl")

    def assert_resumes(self, arguments):
        kept = {name: os.stat(f"out/{name}") for name in files_in("out") if not name.startswith(".")}
        self.assertTrue(0 < len(kept) < len(files_in("unbroken")))
        self.nick(*arguments, "--resume")
        self.assertEqual(files_in("out"), files_in("unbroken"))
        for name, before in kept.items():
            self.assertEqual(os.stat(f"out/{name}").st_mtime_ns, before.st_mtime_ns)
        self.assertEqual([record["status"] for record in records().values()], ["done"] * 4)
        self.assertIn("0 done, 0 failed, 4 already there", self.nick(*arguments, "--resume").stderr)

    def stop_in_the_book(self, number, format):
        arguments = self.prepare(format)
        env = with_poppler_that("echo $PPID > reached; while kill -0 $PPID; do sleep 0.05; done; exit 1")
        with subprocess.Popen(
            [NICK, *arguments, "--jobs", "1", "-q"],
            env=env,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        ) as process:
            wait_until(lambda: Path("reached").exists())
            process.send_signal(number)
        self.assertEqual(process.returncode, -number)
        return arguments

    def test_after_ctrl_c(self):
        arguments = self.stop_in_the_book(signal.SIGINT, "tif")
        self.assertEqual(set(files_in("out")), {"a.tif", "b.tif"})
        self.assert_resumes(arguments)

    def test_after_the_terminal_closes(self):
        self.stop_in_the_book(signal.SIGHUP, "tif")
        self.assertEqual(set(files_in("out")), {"a.tif", "b.tif"})

    def test_after_kill_9_in_a_document(self):
        arguments = self.stop_in_the_book(signal.SIGKILL, "pdf")
        self.assertEqual(set(files_in("out")), {"a.pdf", "b.pdf", ".book.pdf.part"})
        with open("report.jsonl", "a") as report:
            report.write('{"version":1,"inp')
        self.assert_resumes(arguments)

    def test_after_kill_9_among_numbered_files(self):
        self.assert_resumes(self.stop_in_the_book(signal.SIGKILL, "png"))

    def test_after_a_write_fails(self):
        Image.effect_noise((900, 900), 99).save("noise.png")
        add_pages("a.png")
        for format in ("png", "tif", "pbm", "pdf"):
            arguments = ("threshold", "in", "noise.png", "-o", format, "--format", format)
            done = self.nick(
                *arguments, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))
            )
            self.assertRegex(done.stderr, "noise.png: .*File too large")
            self.assertEqual(set(files_in(format)), {f"a.{format}"})
            self.nick(*arguments, "--resume")
            self.assertEqual(set(files_in(format)), {f"a.{format}", f"noise.{format}"})

    def test_only_the_missing_format_is_written(self):
        add_pages("Harbour.png")
        arguments = ("ocr", "in", "-o", "in", "--format", "txt,json", "--resume")
        self.nick(*arguments)
        before = files_in("in")
        os.remove("in/Harbour.json")
        Path("in/Harbour.txt").write_text("corrected")
        self.nick(*arguments)
        self.assertEqual(files_in("in"), before | {"Harbour.txt": b"corrected"})

    def test_names_that_are_not_utf8_keep_their_records(self):
        add_pages("a.png")
        for name in ("M\udcf6ller.png", "M\udcfcller.png"):
            shutil.copy("in/a.png", f"in/{name}")
        self.nick("threshold", "in", "-o", "out", "--resume", "--report", "report.jsonl")
        self.assertEqual(set(records()), {"in/a.png", "in/M\\xf6ller.png", "in/M\\xfcller.png"})

    def test_a_missing_input_is_not_taken_as_done(self):
        Path("a.png").touch()
        self.assertIn("No such file", self.nick("threshold", "typo.png", "-o", "a.png", "--resume", status=1).stderr)

    def test_two_runs_cannot_share_a_report(self):
        with open("report.jsonl", "w") as report:
            fcntl.flock(report, fcntl.LOCK_EX)
            self.assertIn("another run", self.nick("ocr", "in", "--report", "report.jsonl", status=2).stderr)


class Sharing(ProgramTest):
    def test_shards_give_exactly_the_files_of_one_run(self):
        add_pages("a.png", "a.jpg", "b.png", "sub/a.png", "sub/c.tif", "d.png")
        add_book("book.tif", 3)
        self.nick("threshold", "in", "-o", "whole", "--jobs", "1")
        for shard in range(3):
            self.nick("threshold", "in", "-o", f"share{shard}", "--shard", f"{shard}/3")
        shares = [files_in(f"share{shard}") for shard in range(3)]
        self.assertEqual(shares[0] | shares[1] | shares[2], files_in("whole"))
        self.assertEqual(sum(map(len, shares)), len(files_in("whole")))
        self.assertTrue(all(shares))

    def test_workers_read_as_the_program_itself_does(self):
        add_pages("Harbour.png", "Window.png")
        options = (
            "--format",
            "json,pdf",
            "--dpi",
            "150",
            "--whitelist",
            "Harbou",
            "--mode",
            "line",
            "--pdf-picture",
            "bw",
        )
        self.nick("ocr", "in", "-o", "batch", *options)
        for name in ("Harbour", "Window"):
            self.nick("ocr", f"in/{name}.png", "-o", "alone", *options)
        self.assertEqual(files_in("batch"), files_in("alone"))


class Console(ProgramTest):
    def test_a_terminal_gets_a_bar(self):
        add_pages("a.png", "b.png")
        ours, theirs = pty.openpty()
        subprocess.run(
            [NICK, "threshold", "in", "-o", "out"], stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True
        )
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while part := os.read(ours, 4096):
                shown += part
        os.close(ours)
        self.assertRegex(shown.decode(), r"(?s)\[#+\.+\] +50% .* pages/s, 0:\d\d left.*2 inputs: 2 done")

    def test_pipes_are_written_to_and_private_files_stay_private(self):
        add_pages("Harbour.png")
        os.mkfifo("pipe.txt")
        with subprocess.Popen(["cat", "pipe.txt"], stdout=subprocess.PIPE) as reader:
            self.nick("ocr", "in", "-o", "pipe.txt")
            self.assertEqual(reader.stdout.read(), b"Harbour\n")
        Path("private.png").touch(0o600)
        done = self.nick("binarize", "in/Harbour.png", "-o", "private.png", "--report", "-")
        self.assertEqual(json.loads(done.stdout)["outputs"], ["private.png"])
        self.assertEqual(os.stat("private.png").st_mode & 0o777, 0o600)

    def test_names_are_escaped_in_every_command(self):
        name, escaped = "a\x1b[2J\n\u202e\x9b\udcffé", r"a\x1b[2J\x0a\xe2\x80\xae\xc2\x9b\xffé"
        add_pages("a.png")
        os.rename("in/a.png", f"in/{name}.png")
        self.assertIn(escaped, self.nick("threshold", "in", "-o", "out").stderr)
        self.assertIn(escaped, self.nick("compare", "out", "out").stdout.decode())
        self.assertIn(escaped, self.nick("ocr", name, status=1).stderr)
        self.assertIn(escaped, self.nick("devices", f"--{name}", status=2).stderr)

    def test_the_slurm_script_takes_the_cores_of_its_task(self):
        script = ROOT / "samples/cli/nick-array.sbatch"
        array = {"SLURM_ARRAY_TASK_ID": "0", "SLURM_ARRAY_TASK_COUNT": "1", "SLURM_ARRAY_TASK_MAX": "0"}
        env = array | {"NICK": "echo", "PATH": os.environ["PATH"], "SLURM_CPUS_ON_NODE": "48"}
        self.assertIn(b"--jobs 48 ", subprocess.check_output(["bash", script, "ocr"], env=env))
        env["SLURM_CPUS_PER_TASK"] = "6"
        self.assertIn(b"--jobs 6 ", subprocess.check_output(["bash", script, "ocr"], env=env))

    def test_mistakes_get_advice(self):
        for arguments, advice in {
            "ocr in --resuem": "did you mean --resume?",
            "binarize in --ouput x": "did you mean --output?",
            "binarise in": "did you mean binarize?",
            "ocr in --shard 4/4": "from 0 to N-1",
            "ocr in --resume": "needs -o",
            "binarize in/a.png -o a.txt": "only ocr writes",
            "ocr in/a.png -o a.png": "would be txt",
            "binarize in/a.png -o a.png --format tif": "would be tif",
        }.items():
            self.assertIn(advice, self.nick(*arguments.split(), status=2).stderr)

    def test_version(self):
        self.assertRegex(self.nick("--version").stdout.decode(), r"OpenCV \d.*\nTesseract 5.*\nVector path: \w+")


if __name__ == "__main__":
    unittest.main()
