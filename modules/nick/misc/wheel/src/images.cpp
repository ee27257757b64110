// SPDX-License-Identifier: Apache-2.0
// The functions that take and give images.
#include "arrays.hpp"
#include "record.hpp"

namespace cv::nick::python {
namespace {

void addThresholds(nb::module_& module)
{
    addConstants(module, {NICK_NAMED(METHOD_NICK), NICK_NAMED(METHOD_NIBLACK), NICK_NAMED(METHOD_SAUVOLA),
                          NICK_NAMED(METHOD_WOLF), NICK_NAMED(THRESH_BINARY), NICK_NAMED(THRESH_BINARY_INV)});
    module.def(
        "nickThreshold",
        [](const ArrayLike& src, int blockSize, double k, int type) {
            return transform(src, "src", [&](const Mat& in, Mat& out) { nickThreshold(in, out, blockSize, k, type); });
        },
        "src"_a.none(), "blockSize"_a = 51, "k"_a = -0.15, "type"_a.sig("THRESH_BINARY") = int{THRESH_BINARY},
        R"(Binarizes an image with NICK's local threshold, and returns 0 for ink and 255 for paper.

src is uint8 or uint16, in grey, BGR or BGRA; or float32 in grey. blockSize is the window's side: odd, from 3 to 4095,
and larger than the letters. k is from -1 to 1: -0.1 keeps faint ink, and -0.2 drops stains.)");
    module.def(
        "localThreshold",
        [](const ArrayLike& src, int method, int blockSize, double k, int type, double r) {
            return transform(src, "src",
                             [&](const Mat& in, Mat& out) { localThreshold(in, out, method, blockSize, k, type, r); });
        },
        "src"_a.none(), "method"_a, "blockSize"_a, "k"_a, "type"_a.sig("THRESH_BINARY") = int{THRESH_BINARY},
        "r"_a = 0.0,
        R"(Binarizes an image with METHOD_NICK, METHOD_NIBLACK, METHOD_SAUVOLA or METHOD_WOLF.

Their usual k is -0.15, -0.2, 0.2 and 0.5. r is Sauvola's range of the standard deviation, or 0 for 128 (32768 for
uint16); give 0.5 for floats from 0 to 1. The other arguments are those of nickThreshold().)");
}

struct Frames
{
    Ptr<Binarizer> binarizer;
};

void addCleaning(nb::module_& module)
{
    addConstants(module,
                 {NICK_NAMED(POLARITY_AUTO), NICK_NAMED(POLARITY_DARK_ON_LIGHT), NICK_NAMED(POLARITY_LIGHT_ON_DARK)});
    module.def(
        "binarize",
        [](const ArrayLike& src, double strokeWidth, int polarity, double moreInk) {
            return transform(src, "src",
                             [&](const Mat& in, Mat& out) { binarize(in, out, strokeWidth, polarity, moreInk); });
        },
        "src"_a.none(), "strokeWidth"_a = 0.0, "polarity"_a.sig("POLARITY_AUTO") = int{POLARITY_AUTO},
        "moreInk"_a = 0.0,
        R"(Turns a page into black ink (0) on white paper (255), with nothing to tune.

src is uint8 or uint16, in grey, BGR or BGRA. strokeWidth is from 1 to 128 pixels, or 0 to estimate it. moreInk is
from -1, which drops more bleed-through, to 1, which keeps fainter writing.)");
    nb::class_<Frames>(module, "Binarizer", "binarize() for a camera: it keeps its buffers between frames.")
        .def_static(
            "create",
            [](double strokeWidth, int polarity, double moreInk) {
                return Frames{Binarizer::create(strokeWidth, polarity, moreInk)};
            },
            "strokeWidth"_a = 0.0, "polarity"_a.sig("POLARITY_AUTO") = int{POLARITY_AUTO}, "moreInk"_a = 0.0,
            "The arguments are those of binarize().")
        .def(
            "apply",
            [](const Frames& self, const ArrayLike& frame) {
                return transform(frame, "frame", [&](const Mat& in, Mat& out) { self.binarizer->apply(in, out); });
            },
            "frame"_a.none(), "Turns a frame into black ink (0) on white paper (255).");
    module.def(
        "flatten",
        [](const ArrayLike& src, double strokeWidth, int polarity, bool keepColor) {
            return transform(src, "src",
                             [&](const Mat& in, Mat& out) { flatten(in, out, strokeWidth, polarity, keepColor); });
        },
        "src"_a.none(), "strokeWidth"_a = 0.0, "polarity"_a.sig("POLARITY_AUTO") = int{POLARITY_AUTO},
        "keepColor"_a = false,
        R"(Removes shadows and stains, and returns dark ink on white paper: in grey, or with keepColor in BGR.

The other arguments are those of binarize().)");

    Record<Evaluation>(module, "Evaluation", "How well a black-and-white page matches its ground truth.")
        .field("fMeasure", &Evaluation::fMeasure, "The harmonic mean of precision and recall, in percent.")
        .field("precision", &Evaluation::precision, "The percentage of the result's ink that is true.")
        .field("recall", &Evaluation::recall, "The percentage of the true ink that was found.")
        .field("psnr", &Evaluation::psnr, "In dB; infinite for equal images.")
        .field("drd", &Evaluation::drd, "Distance-reciprocal distortion; lower is better.");
    module.def(
        "evaluate",
        [](const ArrayLike& binary, const ArrayLike& truth) {
            const Image result(binary, "binary"), wanted(truth, "truth");
            return withoutGil([&] { return evaluate(result.pixels, wanted.pixels); });
        },
        "binary"_a.none(), "truth"_a.none(),
        "Compares a page with its ground truth. Both are grey uint8 of one size, and values below 128 are ink.");
}

void addPhotographs(nb::module_& module)
{
    module.def(
        "findPage",
        [](const ArrayLike& photo) {
            const Image image(photo, "photo");
            std::vector<Point2f> corners = withoutGil([&] { return findPage(image.pixels); });
            return arrayOf(corners.empty() ? Mat(0, 2, CV_32F) : Mat(corners, true).reshape(1));
        },
        "photo"_a.none(),
        R"(Finds a sheet of paper, and returns x and y of its corners, clockwise from the top left, as a 4 x 2 array.

The array has no rows for a scan that fills its frame, for several sheets, or if cropping could lose some of the text.)");
    module.def(
        "findPages",
        [](const ArrayLike& photo) {
            const Image image(photo, "photo");
            std::vector<decltype(arrayOf(Mat()))> sheets;
            for (const std::vector<Point2f>& corners : withoutGil([&] { return findPages(image.pixels); }))
                sheets.push_back(arrayOf(Mat(corners, true).reshape(1)));
            return sheets;
        },
        "photo"_a.none(), "Returns the corners of each sheet in a photograph or on a flatbed, in reading order.");
    module.def(
        "straighten",
        [](const ArrayLike& photo, const ArrayLike& corners) {
            Mat points;
            if (!corners.is_none())
            {
                const nb::object numbers = nb::module_::import_("numpy").attr("asarray")(corners, "float32");
                if (nb::cast<size_t>(numbers.attr("size")) != 0)
                    points = Image(nb::borrow<ArrayLike>(numbers), "corners").pixels.clone();
            }
            return transform(photo, "photo", [&](const Mat& in, Mat& out) { straighten(in, out, points); });
        },
        "photo"_a.none(), "corners"_a.none() = nb::none(),
        nb::sig("def straighten(photo: numpy.typing.ArrayLike, corners: numpy.typing.ArrayLike | None = None) -> "
                "numpy.typing.NDArray[typing.Any]"),
        R"(Makes a photographed page flat and level, and cuts away what lies around it. The colours stay as they are.

corners are four points as findPage() gives them. Without them, the page is found.)");
    module.def(
        "findGutter",
        [](const ArrayLike& spread) {
            const Image image(spread, "spread");
            return withoutGil([&] { return findGutter(image.pixels); });
        },
        "spread"_a.none(),
        "Returns the first column of an open book's right page, or 0 if the picture is of one page.");
}

void addDuplicates(nb::module_& module)
{
    module.def(
        "fingerprint",
        [](const ArrayLike& page) {
            return transform(page, "page", [](const Mat& in, Mat& out) { fingerprint(in, out); });
        },
        "page"_a.none(), "Returns one row of bytes by which another scan or photograph of the page can be recognised.");
    module.def(
        "matchFingerprints",
        [](const ArrayLike& first, const ArrayLike& second) {
            const Image one(first, "first"), other(second, "second");
            return withoutGil([&] { return matchFingerprints(one.pixels, other.pixels); });
        },
        "first"_a.none(), "second"_a.none(), "Returns a score from 0 to 1. From 0.5 on, the two are of the same page.");
    Record<PageMatch>(module, "PageMatch", "Two pictures of one page, by their places in a list.")
        .field("first", &PageMatch::first, "The earlier one.")
        .field("second", &PageMatch::second, "The later one.")
        .field("group", &PageMatch::group, "The earliest of all pictures of that page.")
        .field("score", &PageMatch::score, "That of matchFingerprints().");
    module.def(
        "findDuplicates",
        [](const std::vector<ArrayLike>& fingerprints) {
            const Images all(fingerprints, "fingerprints");
            return withoutGil([&] { return findDuplicates(all.pixels); });
        },
        "fingerprints"_a, "Finds the repeated pages, and returns enough matches to link each group of them.");
    module.def(
        "alignPage",
        [](const ArrayLike& page, const ArrayLike& reference) {
            const Image moved(page, "page"), fixed(reference, "reference");
            Mat result;
            const bool isAligned = withoutGil([&] { return alignPage(moved.pixels, fixed.pixels, result); });
            return isAligned ? std::optional(arrayOf(result)) : std::nullopt;
        },
        "page"_a.none(), "reference"_a.none(),
        "Returns the page laid over the reference, pixel for pixel; or None if the two share no layout.");
    module.def(
        "findChanges",
        [](const ArrayLike& page, const ArrayLike& reference) {
            const Image moved(page, "page"), fixed(reference, "reference");
            std::vector<Rect> changes;
            const bool isAligned = withoutGil([&] { return findChanges(moved.pixels, fixed.pixels, changes); });
            return isAligned ? std::optional(changes) : std::nullopt;
        },
        "page"_a.none(), "reference"_a.none(),
        "Returns the boxes on the reference where the page says something else; or None if the two share no layout.");
}

} // namespace

void addImageFunctions(nb::module_& module)
{
    addThresholds(module);
    addCleaning(module);
    addPhotographs(module);
    addDuplicates(module);
}

} // namespace cv::nick::python
