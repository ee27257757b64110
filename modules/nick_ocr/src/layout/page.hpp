// SPDX-License-Identifier: Apache-2.0
// A page whose ink has been labelled, which is what every step of the layout works on.
#pragma once

#include <functional>

#include "layout/mapping.hpp"
#include "opencv2/nick/stages.hpp"
#include "support/images/blobs.hpp"

namespace cv::nick::layout {

struct Run
{
    int y;
    Range columns;
};

enum class Role
{
    FREE,     ///< may be text
    TEXT,     ///< has been read
    DOUBTFUL, ///< has been read, though not surely, or shows through from the other side
    RULE,     ///< a rule, a frame or a box
    HALFTONE, ///< a dot of a halftone, of shading or of noise
    REMOVED   ///< other shapes have taken its place
};

/// A connected blob of ink.
struct Shape
{
    Rect box;
    int area = 0;
    std::vector<Run> runs;
    Role role = Role::FREE;
    bool boxed = false;    ///< stands in a box of its own, as a digit of a form does
    bool dotted = false;   ///< is made of the dots of an impact printer
    bool faint = false;    ///< is in the grey page only
    bool onRule = false;   ///< has been cut from a rule that it touched
    bool inverted = false; ///< is light on a dark bar

    /// The mean length of its runs, which grows with the weight of the type.
    float meanRun() const { return static_cast<float>(area) / static_cast<float>(runs.size()); }
    /// Whether it has neither holes nor arms.
    bool isSimple() const { return static_cast<int>(runs.size()) <= box.height + box.height / 8; }
    /// As a dot or a dash is.
    bool isSolid() const { return isSimple() && 10 * area >= 7 * box.area(); }
    /// Sets its pixels in an image whose corner lies at `origin` of the page.
    void paint(Mat1b& image, uchar value, Point origin = {}) const;
    /// 255 on its pixels, in an image of the size of its box.
    Mat1b mask() const;
};

struct Page
{
    /// Labels the ink of `binary`.
    Page(Mat1b grey, Mat1b binary, PageCells cells, std::function<Mat()> source);

    Mat1b grey;   ///< dark text on light paper, with the pixels of the source
    Mat1b binary; ///< ink is 0
    PageCells cells;
    std::function<Mat()> source; ///< gives the caller's picture, as 8-bit grey or BGR; few pages need it
    std::vector<Shape> shapes;
    /// The typical size of the shapes that could be letters, whichever way they lie. It is only a yardstick for what is
    /// no letter: each line has its own height.
    float letterSize = 0;

    /// Adds the blobs of `ink`, whose corner lies at `origin`, to the shapes and to `binary`. Returns their numbers.
    std::vector<int> addShapes(const Mat1b& ink, Point origin);
    std::vector<int> freeShapes() const;
    /// The boxes of all shapes, in the source.
    std::vector<Box> boxesInSource() const;

    /// The boxes of the free shapes in the plane of `mapping`, and an empty box for each other shape.
    std::vector<Box> boxesIn(const Mapping& mapping) const;
    void setRole(const std::vector<int>& chosen, Role role);
    /// Sets `letterSize` from the shapes that are free now.
    void measureLetters();
    /// About `count` points of the ink of these shapes.
    std::vector<Point2f> sampleInk(const std::vector<int>& chosen, int count) const;
    /// The same, of the free shapes that are no larger than a few letters.
    std::vector<Point2f> sampleLetters(int count) const;
};

/// By the numbers of the `blobs`, whose image has its corner at `origin`.
std::vector<Shape> shapesOf(const Blobs& blobs, Point origin = {});

/// In the plane of `mapping`.
Box boxOf(const Shape& shape, const Mapping& mapping);

} // namespace cv::nick::layout
