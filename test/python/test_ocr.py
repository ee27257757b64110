# SPDX-License-Identifier: Apache-2.0
import json
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import opencv_nick as nick
import pytest

TEXT = "Harbour lights are burning\nover the quiet water\n"


def test_words_and_boxes(ocr, page):
    result = ocr.recognize(page)
    assert (result.text, result.imageSize) == (TEXT, (700, 200))
    x, y, width, height = result.words[0].box
    assert abs(x - 30) < 8 and abs(y + height - 80) < 8
    assert pickle.loads(pickle.dumps(result)) == result
    assert ocr.recognizeRegions(page, [(0, 95, 700, 105)])[0].text == "over the quiet water\n"
    assert ocr.recognizeBatch([page, page[:, ::-1][:, ::-1]]) == [result, result]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(ocr.recognize, [page] * 2)) == [result] * 2


def test_a_word_can_be_corrected_and_outlives_its_result(ocr, page):
    result = ocr.recognize(page)
    word = result.words[0]
    word.text = "Harbor"
    assert "Harbor" in nick.formatPages([result], nick.FORMAT_TSV)
    del result
    assert word.text == "Harbor"


@pytest.mark.parametrize("create", [nick.OCR.createNeural, nick.OCR.createBest])
def test_neural_engines(create, models, page):
    assert create(Path(models)).recognize(page).text == TEXT
    with pytest.raises(RuntimeError, match="hf download"):
        create("nowhere")


def test_the_program_finds_the_runtime(models, page, program):
    cv2.imwrite("page.png", page)
    assert program("ocr", "page.png", "--engine", "neural") == TEXT


def test_parameters(page):
    params = nick.OCRParams(mode=nick.OCR_MODE_LINE, whitelist="Harbou")
    assert nick.OCR.create(params=params).recognize(page[30:95, :175]).text == "Harbour\n"
    with pytest.raises(TypeError, match="no field 'lang'"):
        nick.OCRParams(lang="eng")
    with pytest.raises(RuntimeError, match="'klingon' is not installed"):
        nick.OCR.create("klingon")
    with pytest.raises(TimeoutError):
        nick.OCR.create("eng", nick.OCRParams(timeLimit=1e-9)).recognize(page)


def test_progress_and_cancelling(ocr, page):
    shares = []
    ocr.recognize(page, progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(RuntimeError, match="cancelled"):
        ocr.recognize(page, progress=lambda done: False)
    with pytest.raises(ZeroDivisionError):
        ocr.recognizeBatch([page, page], progress=lambda done: 1 // 0)


def test_ctrl_c_ends_a_long_batch(ocr, page):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ocr.recognizeBatch([page] * 50_000)  # without the signal, this takes most of an hour


@pytest.mark.parametrize("extension", ["png", "tif", "bmp", "pgm"])
def test_a_page_comes_back(extension, page):
    path = Path(f"é頁.{extension}")
    with nick.PageWriter.create(path) as writer:
        writer.addPage(page, (200, 100))
    dpi, read = nick.readPage(path)
    assert np.array_equal(read, page) and (dpi == (200, 100) or extension in ("bmp", "pgm"))


@pytest.mark.parametrize("extension", ["jpg", "webp", "jp2"])
def test_a_lossy_page_comes_back(extension, page):
    with nick.PageWriter.create(f"page.{extension}") as writer:
        writer.addPage(page)
    assert cv2.PSNR(nick.readPage(f"page.{extension}")[1], page) > 30


def test_a_searchable_pdf(ocr, page):
    with nick.PageWriter.createInMemory(nick.FORMAT_PDF, params=nick.WriterParams(pdfa=True)) as writer:
        writer.addPage(page, (100, 100))
    reader = nick.PageReader.createInMemory(writer.encodedBytes())
    assert reader.pageCount() == 1 and not reader.pageHasText(0)
    dpi, read = reader.read()
    result = ocr.recognize(read, dpi)
    with nick.PageWriter.create("out.pdf") as writer:
        writer.copyPage(reader, 0, result)
        writer.close()
    assert nick.PageReader.create("out.pdf").pageHasText(0)
    assert json.loads(nick.formatPages([result], nick.FORMAT_JSON))["version"] == 1


def test_errors_of_files(page):
    with pytest.raises(FileNotFoundError, match="none.png"):
        nick.readPage("none.png")
    odd = os.fsdecode(b"caf\xe9.png")
    Path(odd).write_bytes(cv2.imencode(".png", page)[1].tobytes()[:300])
    with pytest.raises(OSError, match="truncated"):
        nick.readPage(odd)
    with pytest.raises(FileExistsError), nick.PageWriter.create(odd, params=nick.WriterParams(overwrite=False)) as out:
        out.addPage(page)
    with pytest.raises(KeyError), nick.PageWriter.create("half.tif") as out:
        out.addPage(page)
        raise KeyError
    assert os.listdir() == [odd]
