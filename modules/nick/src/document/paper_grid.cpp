// SPDX-License-Identifier: Apache-2.0
#include "document/paper_grid.hpp"

#include <opencv2/imgproc.hpp>

#include "document/blobs.hpp"
#include "document/estimates.hpp"

namespace cv::nick {
namespace {

Mat square(int side)
{
    return Mat::ones(side, side, CV_8U);
}

/// What tells a patch of solid ink from a stain, a shadow or a margin: counts of the cells on its outline.
struct Outline
{
    int all = 0;
    int sharp = 0;
    int onBorder = 0;

    /// Ink ends sharply nearly all around, unlike a stain; and it hardly touches the image's border, unlike a margin.
    bool isInk() const { return sharp >= 0.7 * all && onBorder <= 0.1 * all; }
};

/// The paper around each patch of solid ink, in the cells of that patch; 0 elsewhere.
Mat1b paperAroundSolids(const Mat1b& paper)
{
    constexpr int WIDEST_SOLID = 101;  // cells
    constexpr double DARK = 0.65;      // of the paper around it
    constexpr double RECOVERED = 0.85; // how much of that paper is back two cells from a sharp outline

    Mat1b around, near, darkest, inside;
    morphologyEx(paper, around, MORPH_CLOSE, square(WIDEST_SOLID));
    const Mat1b light = paper >= around * DARK;
    const Blobs patches(light);
    dilate(paper, near, square(5));
    dilate(light, inside, square(3), Point(-1, -1), 1, BORDER_CONSTANT, 255);

    std::vector<Outline> outlines(patches.count());
    patches.forEachRun([&](int y, Range columns, int patch) {
        for (int x = columns.start; x < columns.end; x++)
        {
            if (inside(y, x) == 0)
                continue;
            outlines[patch].all++;
            if (x == 0 || y == 0 || x == paper.cols - 1 || y == paper.rows - 1)
                outlines[patch].onBorder++;
            else if (near(y, x) >= RECOVERED * around(y, x))
                outlines[patch].sharp++;
        }
    });
    Mat1b solid = Mat1b::zeros(paper.size());
    patches.forEachRun([&](int y, Range columns, int patch) {
        if (outlines[patch].isInk())
            std::fill(solid[y] + columns.start, solid[y] + columns.end, 255);
    });
    dilate(solid, solid, square(5));
    return solid & around;
}

/// The paper, lifted wherever it darkens faster than light does.
Mat1b lightFrom(const Mat1b& paper)
{
    // Soft shadows deepen more slowly than this. Behind a hard edge, contrast is measured against most of the light
    // before it, which costs text in a hard shadow some of its strength, and keeps a book's edges from becoming ink.
    constexpr float FALL_PER_CELL = 0.975F;
    constexpr double SHARE_KEPT = 0.8;
    constexpr double LEAST_SHARE = 0.1; // of the page's bright paper
    Mat1f light;
    paper.convertTo(light, CV_32F);
    for (int pass = 0; pass < 2; pass++)
    {
        for (int y = 1; y < light.rows; y++)
        {
            for (int x = 0; x < light.cols; x++)
                light(y, x) = std::max(light(y, x), light(y - 1, x) * FALL_PER_CELL);
        }
        for (int y = light.rows - 2; y >= 0; y--)
        {
            for (int x = 0; x < light.cols; x++)
                light(y, x) = std::max(light(y, x), light(y + 1, x) * FALL_PER_CELL);
        }
        light = light.t();
    }
    Mat1b result;
    light.convertTo(result, CV_8U, SHARE_KEPT);
    return cv::max(result, LEAST_SHARE * percentile(paper, 0.9));
}

} // namespace

PaperGrid correctPaper(const Mat1b& paper, int cell)
{
    return {cell, paperAroundSolids(paper), lightFrom(paper)};
}

} // namespace cv::nick
