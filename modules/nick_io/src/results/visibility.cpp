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
};

/// Whether the pixels that are dark in the pattern have one tone in the picture, and the light ones have another.
bool standsOut(const Mat1b& pattern, const Mat1b& picture, const Contrast& asked)
{
    constexpr int FEW_PIXELS = 4;
    constexpr double MOST = 0.85;
    std::vector<int> dark, light;
    for (int y = 0; y < pattern.rows; y++)
    {
        for (int x = 0; x < pattern.cols; x++)
        {
            if (pattern(y, x) <= asked.darkUpTo)
                dark.push_back(picture(y, x));
            else if (pattern(y, x) >= asked.lightFrom)
                light.push_back(picture(y, x));
        }
    }
    if (dark.size() < FEW_PIXELS || light.empty())
        return true;
    const int ground = median(light), tone = median(dark);
    const int alike =
        countIf(dark, [&](int value) { return 2 * std::abs(value - tone) < std::abs(value - ground) * 3; });
    return std::abs(tone - ground) >= asked.least && alike >= MOST * static_cast<double>(dark.size());
}

/// A box may hide a single character, so each part of the word is judged, in the colour that shows it best.
bool standsOutEverywhere(const Mat1b& pattern, const Mat& picture, const Contrast& asked)
{
    std::vector<Mat> channels;
    split(picture, channels);
    const int step = std::max(std::min(pattern.cols, pattern.rows) / 2, 2),
              length = std::max(pattern.cols, pattern.rows);
    for (int at = 0; at < length; at += step)
    {
        const Range part(std::max(std::min(at, length - step), 0), std::min(at + step, length));
        const auto slice = [&](const Mat& all) {
            return all.cols >= all.rows ? all.colRange(part) : all.rowRange(part);
        };
        const auto showsIt = [&](const Mat& channel) { return standsOut(slice(pattern), slice(channel), asked); };
        if (std::none_of(channels.begin(), channels.end(), showsIt))
            return false;
    }
    return true;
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
    // Under a box that is 90% opaque, black on white keeps a contrast of 26.
    constexpr int FAINTEST = 230, PAPER = 250, LEAST_CONTRAST = 28;
    box = within(box, type, picture);
    double darkest = 255;
    if (!box.empty())
        minMaxLoc(type(box), &darkest);
    const int ink = cvRound(darkest);
    return ink <= FAINTEST &&
           standsOutEverywhere(type(box), picture(box), {ink + (255 - ink) / 5, PAPER, LEAST_CONTRAST});
}

bool showsThrough(Rect box, const Mat1b& bare, const Mat& picture)
{
    // A word with less contrast than this is not in the bare page, but is drawn in translucent paint.
    constexpr int FLAT = 8;
    box = within(box, bare, picture);
    const Range tones = tonesOf(bare, box);
    const int contrast = tones.size();
    return contrast < FLAT ||
           standsOutEverywhere(bare(box), picture(box),
                               {tones.start + contrast / 4, tones.end - contrast / 4, cvCeil(VEILED * contrast)});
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
