// SPDX-License-Identifier: Apache-2.0
#include "plate/alphabet.hpp"

#include <sstream>

#include <opencv2/imgproc.hpp>

#include "support/images/geometry.hpp"

namespace cv::nick {
namespace {

struct Strokes
{
    char character;
    const char* path; ///< points as two digits, x from 0 to 6 and y from 0 to 8; a comma lifts the pen
};

// Capitals and digits of an even stroke, in the round, square and seriffed forms that plates have.
constexpr Strokes ALPHABET[] = {
    {'0', "20 40 61 67 48 28 07 01 20"},
    {'0', "20 40 62 66 48 28 06 02 20"},
    {'0', "10 50 61 67 58 18 07 01 10"},
    {'1', "22 40 48"},
    {'1', "11 30 38,18 58"},
    {'1', "30 38"},
    {'2', "01 20 40 61 63 07 08 68"},
    {'2', "01 10 50 61 63 54 15 06 08 68"},
    {'3', "01 20 40 61 63 44 24,44 65 67 48 28 07"},
    {'3', "00 60 33 53 65 67 48 28 07"},
    {'3', "01 10 50 61 63 54 34,54 65 67 58 18 07"},
    {'4', "58 50 06 66"},
    {'4', "30 06 66,54 58"},
    {'5', "60 00 04 23 43 64 67 48 28 07"},
    {'5', "60 00 03 53 64 67 58 18 07"},
    {'5', "60 00 04 54 65 67 58 18 07"},
    {'5', "60 00 03 53 64 67 58 08"},
    {'6', "50 30 01 07 28 48 67 65 44 04"},
    {'6', "61 40 20 01 07 28 48 67 64 43 03"},
    {'6', "40 12 05 07 28 48 67 65 43 13"},
    {'6', "61 50 10 01 07 18 58 67 65 54 04"},
    {'7', "00 60 28"},
    {'7', "01 00 60 61 28"},
    {'8', "20 40 61 63 44 24 03 01 20,24 05 07 28 48 67 65 44"},
    {'8', "20 40 51 53 44 24 13 11 20,24 05 07 28 48 67 65 44"},
    {'8', "10 50 61 63 54 14 03 01 10,14 05 07 18 58 67 65 54"},
    {'9', "18 38 67 61 40 20 01 03 24 64"},
    {'9', "07 28 48 67 61 40 20 01 04 25 65"},
    {'9', "28 56 63 61 40 20 01 03 25 55"},
    {'9', "07 18 58 67 61 50 10 01 03 14 64"},
    {'A', "08 30 68,16 56"},
    {'A', "08 02 20 40 62 68,05 65"},
    {'B', "00 40 61 63 44 04,44 65 67 48 08 00"},
    {'B', "00 50 61 63 54 14,54 65 67 58 08,10 18"},
    {'C', "62 61 40 20 01 07 28 48 67 66"},
    {'C', "62 61 50 10 01 07 18 58 67 66"},
    {'D', "00 40 61 67 48 08 00"},
    {'D', "00 40 62 66 48 08 00"},
    {'D', "00 50 61 67 58 08,10 18"},
    {'E', "60 00 08 68,04 54"},
    {'F', "60 00 08,04 54"},
    {'G', "62 61 40 20 01 07 28 48 67 64 34"},
    {'G', "62 61 50 10 01 07 18 58 67 65 35"},
    {'H', "00 08,60 68,04 64"},
    {'I', "30 38"},
    {'I', "10 50,30 38,18 58"},
    {'J', "60 67 48 28 07 06"},
    {'J', "60 67 58 18 07 06"},
    {'K', "00 08,60 05,23 68"},
    {'L', "00 08 68"},
    {'M', "08 00 35 60 68"},
    {'M', "08 00 33 60 68"},
    {'N', "08 00 68 60"},
    {'O', "20 40 61 67 48 28 07 01 20"},
    {'O', "20 40 62 66 48 28 06 02 20"},
    {'O', "10 50 61 67 58 18 07 01 10"},
    {'P', "08 00 40 61 63 44 04"},
    {'Q', "20 40 61 67 48 28 07 01 20,35 68"},
    {'Q', "10 50 61 67 58 18 07 01 10,35 57"},
    {'R', "08 00 40 61 63 44 04,34 68"},
    {'S', "61 40 20 01 03 65 67 48 28 07"},
    {'S', "61 50 10 01 03 14 54 65 67 58 18 07"},
    {'T', "00 60,30 38"},
    {'U', "00 07 28 48 67 60"},
    {'U', "00 07 18 58 67 60"},
    {'V', "00 38 60"},
    {'W', "00 18 32 58 60"},
    {'W', "00 08 34 68 60"},
    {'X', "00 68,60 08"},
    {'Y', "00 34 60,34 38"},
    {'Z', "00 60 08 68"},
};

/// Ink is 1 and paper 0.
Mat1f draw(const char* path, int thickness)
{
    Mat1b canvas = Mat1b::zeros(120, 80);
    std::istringstream strokes(path);
    for (std::string stroke; std::getline(strokes, stroke, ',');)
    {
        std::vector<Point> points;
        for (size_t i = 0; i < stroke.size(); i += 3)
            points.emplace_back(12 + 8 * (stroke[i] - '0'), 12 + 11 * (stroke[i + 1] - '0'));
        polylines(canvas, points, false, 255, thickness, LINE_AA);
    }
    return Mat1f(canvas) / 255;
}

/// The glyph cut to its ink and stretched to one size, so that narrow and wide lettering look alike.
Mat1f normalised(const Mat1f& ink)
{
    constexpr double NARROWEST = 0.3; // a bar stays a bar
    const Rect box = boundingRect(ink > 0.45 * norm(ink, NORM_INF));
    Mat1f glyph = box.empty() ? ink : ink(box);
    const int missing =
        glyph.cols < NARROWEST * glyph.rows ? cvFloor((NARROWEST * glyph.rows - glyph.cols) / 2) + 1 : 0;
    copyMakeBorder(glyph.clone(), glyph, 0, 0, missing, missing, BORDER_CONSTANT);
    resize(glyph, glyph, Size(24, 36), 0, 0, INTER_AREA);
    copyMakeBorder(glyph, glyph, 4, 4, 4, 4, BORDER_CONSTANT);
    GaussianBlur(glyph, glyph, Size(), 1);
    return glyph;
}

/// How much edge faces each of eight directions in each part of the glyph, as a row of mean 0 and length 1.
Mat1f describe(const Mat1f& ink)
{
    constexpr int DIRECTIONS = 8, PART = 4;
    const Mat1f glyph = normalised(ink);
    Mat1f dx, dy, length, all;
    Sobel(glyph, dx, CV_32F, 1, 0);
    Sobel(glyph, dy, CV_32F, 0, 1);
    magnitude(dx, dy, length);
    length += 1e-6;
    for (int i = 0; i < DIRECTIONS; i++)
    {
        const double angle = 2 * CV_PI * i / DIRECTIONS;
        Mat1f facing = cv::max(dx * std::cos(angle) + dy * std::sin(angle), 0) / length;
        pow(facing, 4, facing);
        GaussianBlur(facing.mul(length), facing, Size(), PART / 2.0);
        resize(facing, facing, Size(), 1.0 / PART, 1.0 / PART, INTER_NEAREST);
        all.push_back(facing);
    }
    sqrt(all, all);
    all -= mean(all);
    normalize(all, all);
    return all.reshape(1, 1);
}

struct Templates
{
    Templates()
    {
        for (const Strokes& strokes : ALPHABET)
        {
            for (const int thickness : {9, 14, 19})
            {
                characters += strokes.character;
                descriptions.push_back(describe(draw(strokes.path, thickness)));
            }
        }
    }

    std::string characters;
    Mat1f descriptions;
};

} // namespace

Likeness matchGlyph(const Mat1f& ink)
{
    static const Templates templates;
    const Mat1f description = describe(ink);
    Likeness likeness;
    for (int i = 0; i < templates.descriptions.rows; i++)
    {
        double& best = likeness[templates.characters[i]];
        best = std::max(best, description.dot(templates.descriptions.row(i)));
    }
    return likeness;
}

} // namespace cv::nick
