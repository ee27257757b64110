#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Compiles and runs the examples of the manual and the headers. Usage: check_docs.py BUILD_FOLDER [TEST_CLASS]"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from program import NICK, ProgramTest, draw_text

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))]

# What an example may use without declaring it.
PROGRAM = """
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/nick.hpp>
using namespace cv;
int main()
{
    Mat page = imread("photo.jpg", IMREAD_GRAYSCALE), binary = page.clone(), truth = page.clone();
    Size2f dpi;
    Ptr<nick::OCR> ocr = nick::OCR::create();
%s
}
"""


def examples(language):
    found = [block for page in PAGES for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)]
    assert found, language
    if "OPENCV_NICK_MODELS" not in os.environ:
        return [block for block in found if not re.search("createNeural|createBest|--engine", block)]
    return found


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


class Examples(ProgramTest):
    def setUp(self):
        super().setUp()
        page = draw_text("Harbour lights")
        page.save("photo.jpg")
        page.save("book.tif", save_all=True, append_images=[page])
        page.save("book.pdf", save_all=True, append_images=[page])
        shutil.copytree(ROOT / "samples/data", "samples/data")
        os.mkdir("scans")
        shutil.copy("photo.jpg", "scans")


class Manual(Examples):
    def test_cpp(self):
        blocks = examples("cpp")
        for header in ROOT.glob("modules/*/include/**/*.hpp"):
            blocks += re.findall("@code\n(.*?)@endcode", header.read_text(), re.S)
        bodies = ("{\n" + re.sub("#include .*", "", block) + "}\n" for block in blocks)
        Path("examples.cpp").write_text(PROGRAM % "".join(bodies))
        libraries = NICK.parents[1] / "lib"
        major = re.search(r"OpenCV (\d+)", run(NICK, "--version"))[1]
        opencv = run("pkg-config", "--cflags", "--libs-only-L", f"opencv{major}").split()
        opencv += shlex.split(os.environ.get("LDFLAGS", ""))
        link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lopencv_nick", "-lopencv_imgcodecs", "-lopencv_core"]
        run(
            "c++",
            "-std=c++11" if major == "4" else "-std=c++17",
            "examples.cpp",
            *(f"-I{folder}" for folder in ROOT.glob("modules/*/include")),
            *opencv,
            *link,
        )
        self.assertIn("Harbour lights", run("./a.out"))

    def test_shell(self):
        """The program's commands are run. The others build or install, so they are only checked."""
        for block in examples("sh"):
            run("bash", "-n", input=block)
            for line in block.splitlines():
                words = shlex.split(line, comments=True)
                if words and Path(words[0]).name == "nick":
                    self.nick(*words[1:])
                for word in words:
                    if re.match("(modules|test|perf|samples|doc)/", word):
                        self.assertTrue((ROOT / word).exists(), word)

    def test_cmake_is_what_the_consumer_builds_with(self):
        tested = (ROOT / "test/consumer/CMakeLists.txt").read_text()
        for line in "".join(examples("cmake")).splitlines():
            self.assertIn(line, tested)

    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    headings = re.findall("^#+ (.*)", target.read_text().lower(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], page)


class Python(Examples):
    """It needs cv2.nick, so it runs only when check_in_tree.sh names it. test/python runs the other examples."""

    def test_python(self):
        blocks = [block for block in examples("python") if "cv2.nick" in block]
        self.assertIn("Harbour", "".join(run(sys.executable, "-c", block) for block in blocks))


if __name__ == "__main__":
    unittest.main(defaultTest="Manual")
