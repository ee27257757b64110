// SPDX-License-Identifier: Apache-2.0
#include "flatten/grey.hpp"

#include "device/scratch.hpp"
#include "flatten/rings.hpp"
#include "flatten/rules.hpp"
#include "opencl/sources.hpp"
#include "simd/stripes.hpp"
#include "support/images/grids.hpp"
#include "threshold/rows.hpp"

namespace cv::nick {
namespace {

constexpr int SIDE = 2 * rules::BACKGROUND_REACH + 1;

/// The median around each sample, among those that are dark where the background is dark, or light where it is light.
/// Otherwise the grey of black print and the chroma of white paper could make up a background that is nowhere.
Mat1b medianChroma(const Mat1b& chroma, const Mat1b& isDark, const Mat1b& isOnDark)
{
    // The other samples are 0 and 255 in turn, so that they cancel out.
    const Mat1b tile = (Mat1b(2, 2) << 0, 255, 255, 0);
    const Mat1b turns = repeat(tile, divUp(chroma.rows, 2), divUp(chroma.cols, 2))(Rect(Point(), chroma.size()));
    Mat1b ofLight = chroma.clone(), ofDark = turns.clone();
    turns.copyTo(ofLight, isDark);
    chroma.copyTo(ofDark, isDark);
    medianBlur(ofLight, ofLight, SIDE);
    medianBlur(ofDark, ofDark, SIDE);
    ofDark.copyTo(ofLight, isOnDark);
    return ofLight;
}

std::array<Mat1b, 5> backgroundOf(const Mat& page, int pitch)
{
    const Size size(divUp(page.cols, pitch), divUp(page.rows, pitch));
    Mat1b grey(size), blue(size), red(size);
    for (int y = 0; y < size.height; y++)
    {
        for (int x = 0; x < size.width; x++)
        {
            const uchar* pixel = page.ptr(rules::middleOf(y, pitch, page.rows), rules::middleOf(x, pitch, page.cols));
            grey(y, x) = static_cast<uchar>(rules::greyOf(pixel));
            blue(y, x) = static_cast<uchar>(rules::chroma_of(pixel[0], grey(y, x)));
            red(y, x) = static_cast<uchar>(rules::chroma_of(pixel[2], grey(y, x)));
        }
    }
    const Mat1b isDark = grey < rules::DARK_BACKGROUND;
    medianBlur(grey, grey, SIDE);
    for (Mat1b* chroma : {&blue, &red})
        *chroma = medianChroma(*chroma, isDark, grey < rules::DARK_BACKGROUND);
    return {grey, eroded(blue, SIDE), dilated(blue, SIDE), eroded(red, SIDE), dilated(red, SIDE)};
}

const ocl::ProgramSource& program()
{
    static const ocl::ProgramSource source("nick", "grey",
                                           kernelSource({"page_prelude", "page_types", "page_rules", "page_grey"}), "");
    return source;
}

} // namespace

Mat1b greyWithColour(const Mat& page, int pitch)
{
    const std::array<Mat1b, 5> grids = backgroundOf(page, pitch);
    Mat1b grey = withMargins<uchar>(page.size());
    forEachStripe(page.size(), pitch, [&](Range stripe) {
        GridRows<BackgroundRow, 5> background(grids, pitch, page.cols);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            rowOperations().toGrey(page.ptr(y), page.channels(), grey[y], page.cols);
            pageRowOperations().addColour(page.ptr(y), page.channels(), background[y], grey[y], page.cols);
        }
    });
    return grey;
}

UMat greyWithColour(PageLauncher& launcher, const UMat& page, int pitch)
{
    const Size cells(divUp(page.cols, pitch), divUp(page.rows, pitch));
    const UMat medians = deviceScratch(Size(cells.width, 3 * cells.height), CV_8UC1);
    const UMat background = deviceScratch(Size(cells.width, 5 * cells.height), CV_8UC1);
    UMat grey = deviceScratch(page.size(), CV_8UC1);
    launcher.perItem({program(), "page_background", 2000}, cells, stepped(page), page.size(), page.channels(), pitch,
                     out(medians));
    launcher.perItem({program(), "page_background_ranges", 200}, cells, in(medians), out(background));
    launcher.perItem({program(), "page_grey", 80}, grey.size(), stepped(page), page.channels(), in(background),
                     Vec4i(cells.width, cells.height, pitch, 0), out(grey));
    return grey;
}

UMat reduce(PageLauncher& launcher, const UMat& grey, int reduction)
{
    UMat reduced = deviceScratch({divUp(grey.cols, reduction), divUp(grey.rows, reduction)}, CV_8UC1);
    launcher.perItem({program(), "page_reduce", 8 * reduction * reduction}, reduced.size(), stepped(grey), grey.size(),
                     reduction, out(reduced));
    return reduced;
}

} // namespace cv::nick
