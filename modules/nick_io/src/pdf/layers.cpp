// SPDX-License-Identifier: Apache-2.0
#include "pdf/layers.hpp"

#include <map>

#include <opencv2/imgproc.hpp>

#include "opencv2/nick/stages.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

constexpr int BLACK = 0, LIGHT = 1, FIRST_HUE = 2, HUES = 6;

/// 255 for ink. Photographs have none.
Mat1b findInk(const Mat& page)
{
    Mat1b binary, inPicture;
    const PageCells cells = findMarks(page, binary);
    Mat1b ink = binary == 0;
    if (!cells.flags.empty())
    {
        resize(cells.flags & CELL_PICTURE, inPicture, {}, cells.side, cells.side, INTER_NEAREST);
        const Rect both = Rect({}, ink.size()) & Rect({}, inPicture.size());
        ink(both).setTo(0, inPicture(both));
    }
    return ink;
}

Mat3b backgroundOf(const Mat3b& page, const Mat1b& ink, int reduction)
{
    // The blurred edges of the strokes would leave a ghost of the text, which costs more bytes than the text itself.
    Mat1b covered;
    dilate(ink, covered, Mat1b(2 * (reduction / 3) + 3, 2 * (reduction / 3) + 3, 1));
    Mat4f sums((page.size() + Size(reduction - 1, reduction - 1)) / reduction, Vec4f());
    const float share = 1 / static_cast<float>(reduction * reduction);
    for (int y = 0; y < page.rows; y++)
    {
        for (int x = 0; x < page.cols; x++)
        {
            if (const Vec3f colour = page(y, x); covered(y, x) == 0)
                sums(y / reduction, x / reduction) += Vec4f(colour[0], colour[1], colour[2], 1) * share;
        }
    }
    Mat background;
    cvtColor(pushPull(sums), background, COLOR_BGRA2BGR);
    background.convertTo(background, CV_8U);
    return background;
}

/// Weighted sums of the colours of some ink and of the paper under it. The pixels that differ most from the paper count
/// most.
struct InkSums
{
    Vec3d ink, paper;
    double weight = 0;

    void add(const InkSums& other)
    {
        ink += other.ink;
        paper += other.paper;
        weight += other.weight;
    }
};

int kindOf(const InkSums& sums)
{
    constexpr double COLOURFUL = 0.2; // of the light that the paper gives back
    const Vec3d ink = sums.ink / sums.weight, paper = sums.paper / sums.weight;
    if (sum(ink - paper)[0] > 0)
        return LIGHT;
    const Vec3d share(ink[0] / (paper[0] + 1), ink[1] / (paper[1] + 1), ink[2] / (paper[2] + 1));
    const Point2d hue(share[2] - (share[0] + share[1]) / 2, (share[1] - share[0]) * std::sqrt(3) / 2);
    // Black ink is not tinted by a coloured background, so its colour must show in itself too.
    const double chroma = std::max({ink[0], ink[1], ink[2]}) - std::min({ink[0], ink[1], ink[2]});
    if (norm(hue) < COLOURFUL || chroma < 160 * COLOURFUL)
        return BLACK;
    return FIRST_HUE + (cvRound(std::atan2(hue.y, hue.x) * HUES / CV_2PI) + HUES) % HUES;
}

std::vector<InkLayer> inksOf(const Mat3b& page, const Mat1b& ink, const Mat3b& background, int reduction)
{
    Mat1i labels;
    std::vector<InkSums> shapes(connectedComponents(ink, labels));
    const auto forEachInkPixel = [&](const auto& take) {
        for (int y = 0; y < page.rows; y++)
        {
            for (int x = 0; x < page.cols; x++)
            {
                if (labels(y, x) != 0)
                    take(y, x);
            }
        }
    };
    forEachInkPixel([&](int y, int x) {
        const Vec3d colour = page(y, x), paper = background(y / reduction, x / reduction);
        const double weight = 1 + norm(colour - paper, NORM_L2SQR);
        shapes[labels(y, x)].add({colour * weight, paper * weight, weight});
    });

    std::map<int, InkSums> kinds;
    std::vector<int> kindOfShape(shapes.size());
    for (size_t i = 1; i < shapes.size(); i++)
        kinds[kindOfShape[i] = kindOf(shapes[i])].add(shapes[i]);
    std::vector<InkLayer> layers;
    std::array<size_t, FIRST_HUE + HUES> places{};
    for (const auto& [kind, sums] : kinds)
    {
        places.at(kind) = layers.size();
        layers.push_back({Mat1b(page.size(), 255), kind == BLACK ? Vec3b() : Vec3b(sums.ink / sums.weight)});
    }
    forEachInkPixel([&](int y, int x) { layers[places.at(kindOfShape[labels(y, x)])].shapes(y, x) = 0; });
    return layers;
}

} // namespace

Layers splitIntoLayers(const Mat& page)
{
    constexpr double LONG_SIDE = 1170; // A4 at 100 dpi
    const int reduction = std::clamp(cvRound(std::max(page.cols, page.rows) / LONG_SIDE), 2, 6);
    const Mat1b ink = findInk(page);
    Mat colour = page;
    if (page.channels() == 1)
        cvtColor(page, colour, COLOR_GRAY2BGR);
    Layers layers;
    layers.background = backgroundOf(colour, ink, reduction);
    layers.inks = inksOf(colour, ink, layers.background, reduction);
    if (page.channels() == 1)
        extractChannel(layers.background.clone(), layers.background, 0);
    return layers;
}

} // namespace cv::nick
