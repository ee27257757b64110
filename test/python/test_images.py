# SPDX-License-Identifier: Apache-2.0
import pickle
import sys
import threading
import tracemalloc

import cv2
import numpy as np
import opencv_nick as nick
import pytest


def test_nick_follows_its_formula():
    image = np.random.default_rng(1).integers(0, 256, (40, 57), np.uint8)
    limits = np.empty(image.shape)
    for y, x in np.ndindex(image.shape):
        window = image[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5].astype(float)
        limits[y, x] = window.mean() - 0.2 * np.sqrt(((window**2).sum() - window.mean() ** 2) / window.size)
    clear = abs(image - limits) > 0.001
    assert np.array_equal(nick.nickThreshold(image, blockSize=9, k=-0.2)[clear], 255 * (image > limits)[clear])
    inverse = nick.localThreshold(image, nick.METHOD_NICK, 9, -0.2, nick.THRESH_BINARY_INV)
    assert np.array_equal(inverse[clear], 255 * (image <= limits)[clear])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (nick.nickThreshold, ["threshold"]),
        (lambda image: nick.localThreshold(image, nick.METHOD_WOLF, 51, 0.5), ["threshold", "--method", "wolf"]),
        (lambda image: nick.binarize(image, moreInk=0.5), ["binarize", "--more-ink", "0.5"]),
        (nick.Binarizer.create(moreInk=0.5).apply, ["binarize", "--more-ink", "0.5"]),
    ],
)
def test_the_program_gives_the_same_bytes(call, words, page, program):
    cv2.imwrite("in.png", page)
    program(*words, "in.png", "-o", "out.png")
    assert np.array_equal(call(page), cv2.imread("out.png", cv2.IMREAD_GRAYSCALE))


VIEWS = {
    "crop": lambda a: a[3:-5, 7:-9],
    "every other": lambda a: a[::2, ::3],
    "upside down": lambda a: a[::-1],
    "channels reversed": lambda a: a[..., ::-1],
    "one channel": lambda a: a[..., 1],
    "one channel, kept as an axis": lambda a: a[..., 1:2],
    "transposed": lambda a: a.swapaxes(0, 1),
    "Fortran": np.asfortranarray,
    "one row": lambda a: a[5:6],
    "one row, reversed": lambda a: a[::-1][5:6],
    "one column": lambda a: a[:, 5:6, 0],
    "broadcast": lambda a: np.broadcast_to(a[70], a.shape),
    "big-endian": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "field of a record": lambda a: np.rec.fromarrays([a, np.zeros(a.shape, np.uint8)]).f0,
    "unaligned": lambda a: np.frombuffer(b"x" + a.tobytes(), a.dtype, offset=1).reshape(a.shape),
}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_any_layout_gives_the_bytes_of_a_packed_copy(view, dtype, page):
    strided = VIEWS[view](np.dstack([page, page // 2, np.roll(page, 3, 1)]).astype(dtype))
    packed = strided.astype(dtype, order="C")
    for call in nick.nickThreshold, nick.binarize, nick.flatten:
        assert np.array_equal(call(strided), call(packed))
    assert np.array_equal(strided, packed)


def test_a_crop_is_not_copied():
    crop = np.zeros((2000, 2000), np.uint8)[10:-10:2, 10:-10]
    crop.flags.writeable = False
    tracemalloc.start()
    result = nick.nickThreshold(crop)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < crop.size / 10
    assert result.flags.writeable and result.flags.c_contiguous


def test_a_result_shares_nothing_with_its_input():
    blank = np.full((300, 300), 255, np.uint8)
    for call in nick.binarize, nick.flatten, nick.straighten:
        assert not np.shares_memory(call(blank), blank)


def test_other_threads_run_meanwhile(page):
    large, go, ran = np.tile(page, (10, 3)), threading.Event(), []
    thread = threading.Thread(target=lambda: go.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # now only a call that releases the GIL lets the thread run
    try:
        thread.start()
        go.set()
        assert any(nick.binarize(large) is not None and ran for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.parametrize(
    ("image", "kind", "cause"),
    [
        (None, TypeError, "src is None"),
        ("page.png", TypeError, "readPage"),
        (np.zeros((5, 5)), TypeError, "float64"),
        (np.zeros((5, 5), bool), TypeError, "bool"),
        (np.zeros((5, 5), np.float32), TypeError, "CV_32FC1"),
        (np.zeros((5, 5, 2), np.uint8), TypeError, "CV_8UC2"),
        (np.zeros((0, 5), np.uint8), ValueError, r"\(0, 5\)"),
        (np.zeros(5, np.uint8), ValueError, r"\(5,\)"),
        (np.zeros((3, 50, 50), np.uint8), ValueError, r"\(3, 50, 50\)"),
    ],
)
def test_a_bad_image_is_named(image, kind, cause):
    with pytest.raises(kind, match=cause):
        nick.binarize(image)


def test_a_bad_argument_is_named(page):
    with pytest.raises(ValueError, match="^blockSize .* is 4"):
        nick.nickThreshold(page, 4)


def test_scores():
    truth = np.full((16, 16), 255, np.uint8)
    truth[:4] = 0
    result = truth.copy()
    result[:1] = 255
    scores = nick.evaluate(result, truth)
    assert (scores.precision, scores.recall) == (100, 75)
    assert pickle.loads(pickle.dumps(scores)) == scores != nick.evaluate(truth, truth)
    assert "recall=75.0" in repr(scores)


def test_a_photograph(root, page):
    photo = cv2.imread(str(root / "samples/data/photo.jpg"))
    corners = nick.findPage(photo)
    assert corners.shape == (4, 2) and nick.findPage(page).shape == (0, 2)
    assert np.array_equal(nick.findPages(photo), [corners]) and nick.findPages(page) == []
    assert np.array_equal(nick.straighten(page, nick.findPage(page)), nick.straighten(page))
    flat = nick.straighten(photo, corners.tolist())
    assert flat.size < photo.size and nick.findGutter(page[:, :150]) == 0
    assert np.median(nick.flatten(flat, keepColor=True), axis=(0, 1)).tolist() == [255] * 3

    scan = cv2.imread(str(root / "samples/data/page.jpg"))
    prints = [nick.fingerprint(image) for image in (scan, page, photo)]
    assert [(match.first, match.second) for match in nick.findDuplicates(prints)] == [(0, 2)]
    assert nick.matchFingerprints(prints[0], prints[2]) > 0.5
    assert nick.alignPage(photo, scan).shape == scan.shape and nick.alignPage(page, scan) is None
    assert nick.findChanges(photo, scan) == [] and nick.findChanges(page, scan) is None
