// SPDX-License-Identifier: Apache-2.0
#include "results/visibility.hpp"

#include "opencv2/nick/document.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

/// The darkest and the lightest tone, but for a few pixels.
Range tonesOf(const Mat1b& picture, const Rect& box, int step = 1)
{
    constexpr double FEW = 0.03;
    const Rect part = box & Rect(Point(), picture.size());
    std::vector<int> values;
    for (int y = part.y; y < part.br().y; y += step)
    {
        for (int x = part.x; x < part.br().x; x += step)
            values.push_back(picture(y, x));
    }
    return {quantileOf(values, FEW), quantileOf(values, 1 - FEW)};
}

/// What is asked of the pixels of a word, which a grey pattern divides into two kinds.
struct Contrast
{
    int darkUpTo, lightFrom; ///< in the pattern
    int least;               ///< between the two kinds in the picture
    int size;                ///< of the letters
};

/// The sum of each square of this side that lies inside the image.
Mat1f squareSums(const Mat& values, int side)
{
    Mat1f sums;
    boxFilter(values, sums, CV_32F, Size(side, side), Point(0, 0), false, BORDER_CONSTANT | BORDER_ISOLATED);
    return sums(Rect(Point(), values.size() - Size(side - 1, side - 1)));
}

/** A word is hidden by a patch that takes the contrast from as much as a character, or by a scribble that takes most of
it from the whole. The line of a frame, a strike-out or a stamp does neither. Each place counts in its best colour. */
bool standsOutEverywhere(const Mat1b& pattern, const Mat& picture, const Contrast& asked)
{
    constexpr double PATCH = 0.45;    // of the letters' size
    constexpr double SOME = 0.1;      // of a patch has to be dark in the pattern, and as much light
    constexpr double SCRIBBLED = 0.3; // of the best patch's contrast
    const int side = std::clamp(cvRound(PATCH * asked.size), 1, std::min(pattern.cols, pattern.rows));
    const Mat1b dark = pattern <= asked.darkUpTo, light = pattern >= asked.lightFrom;
    const Mat1f darks = squareSums(dark & 1, side), lights = squareSums(light & 1, side);
    const Mat1b counts = (darks >= SOME * side * side) & (lights >= SOME * side * side);
    std::vector<Mat> channels;
    split(picture, channels);
    Mat1f contrasts(darks.size(), 0);
    double whole = 0;
    for (const Mat& channel : channels)
    {
        contrasts = cv::max(contrasts, Mat1f(abs(squareSums(channel & light, side) / cv::max(lights, 1) -
                                                 squareSums(channel & dark, side) / cv::max(darks, 1))));
        whole = std::max(whole, std::abs(mean(channel, light)[0] - mean(channel, dark)[0]));
    }
    double worst = whole, best = whole;
    if (countNonZero(counts) > 0)
        minMaxLoc(contrasts, &worst, &best, nullptr, nullptr, counts);
    return worst >= asked.least && whole >= SCRIBBLED * best;
}

Rect within(const Rect& box, const Mat& one, const Mat& other)
{
    return box & Rect(Point(), one.size()) & Rect(Point(), other.size());
}

} // namespace

Likeness::Likeness(const Mat& shown, const Mat1b& bare, Rect box)
{
    box = within(box, shown, bare);
    if (box.empty())
        return;
    std::vector<Mat> channels;
    split(shown(box), channels);
    channels.push_back(greyPicture(shown(box)));
    Scalar bareMean, bareSpread;
    meanStdDev(bare(box), bareMean, bareSpread);
    for (const Mat& channel : bareSpread[0] < 1 ? std::vector<Mat>() : channels)
    {
        Scalar mean, spread;
        meanStdDev(channel, mean, spread);
        const double together = std::abs(channel.dot(bare(box)) / box.area() - mean[0] * bareMean[0]);
        slope = std::max(slope, together / (bareSpread[0] * bareSpread[0]));
        // That of the grey picture comes last, and stays.
        correlation = spread[0] > 0 ? together / (spread[0] * bareSpread[0]) : 0;
    }
}

bool showsType(Rect box, const Mat1b& type, const Mat& picture)
{
    constexpr int FAINTEST = 230, PAPER = 250;
    box = within(box, type, picture);
    double darkest = 255;
    if (!box.empty())
        minMaxLoc(type(box), &darkest);
    const int ink = cvRound(darkest);
    return ink <= FAINTEST && standsOutEverywhere(type(box), picture(box),
                                                  {ink + (255 - ink) / 5, PAPER, cvFloor(VEILED * (PAPER - ink)),
                                                   std::min(box.width, box.height)});
}

bool showsThrough(Rect box, int size, const Mat1b& bare, const Mat& picture)
{
    // A word with less contrast than this is not in the bare page, but is drawn in translucent paint.
    constexpr int FLAT = 8;
    box = within(box, bare, picture);
    const Range tones = tonesOf(bare, box);
    const int contrast = tones.size();
    return contrast < FLAT ||
           standsOutEverywhere(bare(box), picture(box),
                               {tones.start + contrast / 4, tones.end - contrast / 4, cvCeil(VEILED * contrast), size});
}

std::vector<bool> blackedOut(const std::vector<TextBox>& words, const Mat1b& picture)
{
    const std::vector<Range> tones = mapped(words, [&](const TextBox& word) { return tonesOf(picture, word.box); });
    const int usual = quantileOf(mapped(tones, [](const Range& one) { return one.size(); }), 0.75);
    const int paper =
        tonesOf(picture, Rect(Point(), picture.size()), std::max(std::min(picture.rows, picture.cols) / 100, 1)).end;
    return mapped(tones, [&](const Range& one) {
        return one.end > 0 && (one.end <= VEILED * paper || (2 * one.end <= paper && one.size() <= VEILED * usual));
    });
}

std::vector<Rect> lettersIn(const Mat& picture, double dpi)
{
    // Smaller shapes are specks, and longer ones are rules. Both are in inches.
    constexpr double SMALLEST = 0.04, LONGEST = 2;
    Mat1b binary;
    binarize(picture, binary);
    Mat1i labels, shapes;
    Mat1d centres;
    std::vector<Rect> letters;
    for (int i = connectedComponentsWithStats(binary == 0, labels, shapes, centres); i-- > 1;)
    {
        const Rect box(shapes(i, CC_STAT_LEFT), shapes(i, CC_STAT_TOP), shapes(i, CC_STAT_WIDTH),
                       shapes(i, CC_STAT_HEIGHT));
        if (std::min(box.width, box.height) >= SMALLEST * dpi && std::max(box.width, box.height) <= LONGEST * dpi)
            letters.push_back(box);
    }
    return letters;
}

} // namespace cv::nick
