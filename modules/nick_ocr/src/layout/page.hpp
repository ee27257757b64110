// SPDX-License-Identifier: Apache-2.0
// A page whose ink has been labelled. A label may be wrong, so the source stays as it is, and the engines read from it.
#pragma once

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
    RULE,     ///< a rule, a frame or a box
    HALFTONE, ///< a dot of a halftone, of shading or of noise
    SIGN,     ///< a dash, a bullet or a box that stands alone
    GROUND,   ///< a dark bar behind light text
    REPLACED  ///< other shapes have been made of its ink
};

/// A connected blob of ink.
struct Shape
{
    Rect box;
    int area = 0;
    std::vector<Run> runs;
    Role role = Role::FREE;
    bool boxed = false;  ///< stands in a box of its own, as a digit of a form does
    bool dotted = false; ///< is made of the dots of an impact printer

    bool onRule = false; ///< has been cut from a rule that it touched

    /// The mean length of its runs, which grows with the weight of the type.
    float meanRun() const { return static_cast<float>(area) / static_cast<float>(runs.size()); }
    /// Whether it has neither holes nor arms.
    bool isSimple() const { return static_cast<int>(runs.size()) <= box.height + box.height / 8; }
    /// As a dot or a dash is.
    bool isSolid() const { return isSimple() && 10 * area >= 7 * box.area(); }
    /// Sets its pixels in an image whose corner lies at `origin` of the page.
    void paint(Mat1b& image, uchar value, Point origin = {}) const;
    std::vector<Point> hull() const;
    /// 255 on its pixels, in an image of the size of its box.
    Mat1b mask() const;
};

struct Page
{
    /// Labels the ink of `binary`.
    Page(Mat source, Mat1b binary, PageCells cells);

    /// The value in `binary` of ink that has a role other than FREE.
    static constexpr uchar LABELLED = 100;

    Mat source;   ///< the caller's picture, as 8-bit grey or BGR
    Mat picture;  ///< the same, or a copy in which the text shows through a coloured stamp
    Mat1b grey;   ///< of the source
    Mat1b binary; ///< paper is 255, and ink is 0 or LABELLED
    PageCells cells;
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
    /// Shows the roles of the shapes in `binary`.
    void paintRoles();
    /// Sets `letterSize` from the shapes that are free now.
    void measureLetters();
    /// About `count` points of the ink of these shapes.
    std::vector<Point2f> sampleInk(const std::vector<int>& chosen, int count) const;
    /// The same, of the free shapes that are no larger than a few letters.
    std::vector<Point2f> sampleLetters(int count) const;
};

/// By the numbers of the `blobs`, whose image has its corner at `origin`.
std::vector<Shape> shapesOf(const Blobs& blobs, Point origin = {});

/// How far the darkest grey in and just around the box lies below the lightest.
float contrastIn(const Rect& box, const Mat1b& grey);

/// In the plane of `mapping`.
Box boxOf(const Shape& shape, const Mapping& mapping);

} // namespace cv::nick::layout
