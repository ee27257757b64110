# SPDX-License-Identifier: Apache-2.0
"""cv2.nick. OpenCV's own runner finds this file; test/check_in_tree.sh runs it directly."""

import json
import os
import tempfile
import unittest
from pathlib import Path

import cv2 as cv
import numpy as np


def draw(text="Harbour lights"):
    page = np.full((160, 640), 255, np.uint8)
    cv.putText(page, text, (40, 100), cv.FONT_HERSHEY_DUPLEX, 2, 0, 4, cv.LINE_AA)
    return page


def in_shadow(page):
    return ((0.2 + 0.8 * page / 255) * np.linspace(250, 90, page.shape[1])).astype(np.uint8)


class Images(unittest.TestCase):
    def test_local_threshold_takes_a_method(self):
        row = np.array([[40, 100, 100, 160]], np.uint8)
        self.assertEqual([[0, 255, 0, 255]], cv.nick.localThreshold(row, cv.nick.METHOD_WOLF, 3, 0.5).tolist())
        self.assertEqual([[0, 255, 255, 255]], cv.nick.localThreshold(row, cv.nick.METHOD_SAUVOLA, 3, 0.5).tolist())
        self.assertFalse(cv.nick.localThreshold(row, cv.nick.METHOD_SAUVOLA, 3, 0.5, r=16).any())

    def test_threshold_follows_the_formula(self):
        image = np.random.default_rng(1).integers(0, 256, (60, 70), np.uint8)
        values = image.astype(float)
        count, total, squares = (
            cv.boxFilter(term, -1, (15, 15), normalize=False, borderType=cv.BORDER_CONSTANT)
            for term in (np.ones_like(values), values, values**2)
        )
        mean = total / count
        threshold = mean - 0.2 * np.sqrt((squares - mean**2) / count)
        clear = abs(values - threshold) > 0.001
        result = cv.nick.nickThreshold(image, blockSize=15, k=-0.2)
        np.testing.assert_array_equal(result[clear], 255 * (values > threshold)[clear])

    def test_a_photograph_is_straightened_and_found_again(self):
        page = np.vstack([draw(), draw("Tide and wind"), draw("North quay 47"), draw("Paid in full")])
        photo = np.pad(page, 150, constant_values=60)
        self.assertEqual(4, len(cv.nick.findPage(photo)))
        flat = cv.nick.straighten(photo, corners=np.float32([[150, 150], [790, 150], [790, 790], [150, 790]]))
        np.testing.assert_array_equal(flat, page)
        (match,) = cv.nick.findDuplicates([cv.nick.fingerprint(image) for image in (page, draw(), photo)])
        self.assertEqual((0, 2), (match.first, match.second))

    def test_umat_gives_the_same_bytes(self):
        photo = in_shadow(draw())
        for function in (cv.nick.nickThreshold, cv.nick.binarize, cv.nick.flatten):
            expected = function(photo)
            result = function(cv.UMat(photo))
            on_device = cv.ocl.useOpenCL() or "OPENCV_NICK_TEST_REQUIRE_OPENCL" in os.environ
            self.assertEqual(cv.nick.lastExecution().launches > 0, on_device)
            np.testing.assert_array_equal(result.get(), expected)

    def test_binarize_flatten_and_evaluate(self):
        photo = in_shadow(draw())
        for wrap in (np.asarray, cv.UMat):
            binary = cv.nick.binarize(wrap(255 - photo), polarity=cv.nick.POLARITY_LIGHT_ON_DARK)
            scores, difference = cv.nick.evaluate(binary, wrap(draw()))
            self.assertGreater(scores.fMeasure, 90)
            self.assertEqual(cv.UMat(difference).get().shape, (160, 640, 3))
        self.assertGreater(cv.nick.flatten(photo)[:30].min(), 235)

    def test_errors_name_the_argument(self):
        with self.assertRaisesRegex(cv.error, "blockSize .* is 50"):
            cv.nick.nickThreshold(draw(), blockSize=50)

    def test_files(self):
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "book.tif"))
            writer = cv.nick.PageWriter_create(path)
            for text in ("one", "two"):
                writer.addPage(draw(text), (204, 98))
            writer.close()
            self.assertEqual(cv.nick.PageReader_create(path).pageCount(), 2)
            dpi, page = cv.nick.readPage(path, index=1)
        self.assertEqual(dpi, (204, 98))
        np.testing.assert_array_equal(page, draw("two"))

    def test_pdf_in_memory(self):
        params = cv.nick.WriterParams()
        params.pdfa = True
        writer = cv.nick.PageWriter_createInMemory(cv.nick.FORMAT_PDF, params=params)
        binary = cv.nick.binarize(draw())
        writer.copyPage(cv.nick.PageReader_createInMemory(cv.imencode(".png", binary)[1]), 0)
        writer.close()
        self.assertIn(b"pdfaid", bytes(writer.encodedBytes()))
        np.testing.assert_array_equal(cv.nick.PageReader_createInMemory(writer.encodedBytes()).read()[1], binary)


@unittest.skipUnless(cv.nick.OCR_isAvailable(), "built without Tesseract")
class Reading(unittest.TestCase):
    def test_words_have_boxes(self):
        ocr = cv.nick.OCR_create("eng")
        left, top, width, height = cv.boundingRect(255 - draw("Harbour"))
        for image in (in_shadow(draw()), cv.UMat(in_shadow(draw()))):
            result = ocr.recognize(image)
            self.assertEqual(result.text, "Harbour lights\n")
            self.assertEqual([word.text for word in result.words], ["Harbour", "lights"])
            np.testing.assert_allclose(result.words[0].box, (left, top, width, height), atol=5)
            self.assertGreater(result.words[0].confidence, 70)

    def test_params_regions_batches_and_formats(self):
        params = cv.nick.OCRParams()
        params.mode = cv.nick.OCR_MODE_LINE
        params.variables = ["tessedit_char_blacklist=z"]
        ocr = cv.nick.OCR_create("eng", params)
        results = ocr.recognizeBatch([draw("Harbour"), draw("lights")])
        self.assertEqual(cv.nick.formatPages(results, cv.nick.FORMAT_TEXT), "Harbour\n\flights\n")
        regions = ocr.recognizeRegions(draw(), [(0, 20, 310, 120)])
        self.assertEqual(json.loads(cv.nick.formatPages(regions, cv.nick.FORMAT_JSON))["pages"][0]["text"], "Harbour\n")


if __name__ == "__main__":
    unittest.main()
