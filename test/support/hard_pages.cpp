// SPDX-License-Identifier: Apache-2.0
#include "support/hard_pages.hpp"

#include <array>
#include <vector>

#include <opencv2/imgproc.hpp>

namespace opencv_test {

using namespace cv;

namespace {

/// Shapes are drawn this much larger, and then reduced.
constexpr int FINE = 4;

/// A letter of bowls and stems. It is drawn here because OpenCV's fonts change between its versions.
void drawLetter(RNG& random, Mat1b& cover, Point corner, int height, int thickness)
{
    const int small = height * 7 / 10, width = height * 11 / 20;
    const Point foot = corner + Point(0, height), centre = foot + Point(width / 2, -small / 2);
    const int shape = random.uniform(0, 6);
    if (shape < 4)
        ellipse(cover, centre, Size(width, small) / 2, shape == 0 ? 180 : 0, shape == 1 ? 45 : 0,
                shape == 0   ? 180
                : shape == 1 ? 315
                             : 360,
                255, thickness);
    if (shape == 0 || shape == 3 || shape == 4)
        line(cover, corner, foot, 255, thickness);
    if (shape == 0)
        line(cover, foot + Point(width, -small / 2), foot + Point(width, 0), 255, thickness);
    if (shape >= 4)
        line(cover, foot + Point(width, -small), foot + Point(shape == 4 ? 0 : width / 2, shape == 4 ? -small / 3 : 0),
             255, thickness);
    if (shape >= 4)
        line(cover, foot + Point(0, shape == 4 ? -small / 2 : -small), foot + Point(shape == 4 ? width : width / 2, 0),
             255, thickness);
}

Mat1b box(Size size, Rect area)
{
    Mat1b cover = Mat1b::zeros(size);
    cover(area) = 255;
    return cover;
}

/// Collects text, and what is behind it, on a floating-point page.
struct Sheet
{
    Sheet(int seed, Size size, int type, const Scalar& paper)
        : random(seed), page(size, type, paper), ink(Mat1b::zeros(size))
    {}

    void write(Rect area, const Scalar& colour)
    {
        const Mat1b cover = drawWords(random, page.size(), area, 22, 3.2);
        paint(page, cover, colour);
        ink = max(ink, cover);
    }

    KnownPage scan() { return {scanned(random, page), Mat1b(~ink)}; }

    RNG random;
    Mat page;
    Mat1b ink;
};

} // namespace

Mat1b drawWords(RNG& random, Size size, Rect area, double height, double strokeWidth)
{
    const int tall = cvRound(FINE * height), thickness = cvRound(FINE * strokeWidth);
    const int pitch = tall * 11 / 20 + thickness + tall / 6;
    Mat1b fine = Mat1b::zeros(area.size() * FINE), cover = Mat1b::zeros(size);
    for (int y = thickness; y + tall + thickness <= fine.rows; y += tall * 9 / 5)
    {
        for (int x = thickness, left = random.uniform(2, 8); x + pitch <= fine.cols; x += pitch)
        {
            if (left-- > 0)
                drawLetter(random, fine, {x, y}, tall, thickness);
            else
                left = random.uniform(2, 8);
        }
    }
    resize(fine, cover(area), area.size(), 0, 0, INTER_AREA);
    return cover;
}

void paint(Mat& page, const Mat1b& cover, const Scalar& colour)
{
    Mat share;
    merge(std::vector<Mat>(page.channels(), cover), share);
    share.convertTo(share, CV_32F, 1.0 / 255);
    page += share.mul(Mat(page.size(), page.type(), colour) - page);
}

Mat scanned(RNG& random, const Mat& page, double blur, double noise)
{
    Mat soft, grain(page.size(), page.type()), image;
    GaussianBlur(page, soft, Size(), blur);
    random.fill(grain, RNG::NORMAL, Scalar::all(0), Scalar::all(noise));
    Mat(soft + grain).convertTo(image, CV_8U);
    return image;
}

Mat1f clouds(RNG& random, Size size, double bump)
{
    Mat1f coarse(cvCeil(size.height / bump) + 1, cvCeil(size.width / bump) + 1), smooth;
    random.fill(coarse, RNG::NORMAL, 0, 1);
    resize(coarse, smooth, size, 0, 0, INTER_CUBIC);
    return smooth;
}

KnownPage oldLetter(int seed)
{
    RNG random(seed);
    const Size size(random.uniform(640, 720), random.uniform(360, 420));
    const Rect area(40, 20, size.width - 60, size.height - 40);
    const double height = random.uniform(30.0, 40.0), paper = random.uniform(170.0, 215.0);
    Mat page = paper + 5 * clouds(random, size, 70) + 1.5 * clouds(random, size, 4);
    Mat1b back, stain = Mat1b::zeros(size);
    flip(drawWords(random, size, area + Point(0, 15), height, height / 6), back, 1);
    GaussianBlur(back, back, Size(), 2.5);
    paint(page, back * 0.25, 40);
    circle(stain, {random.uniform(150, 500), random.uniform(100, 260)}, 60, 255, FILLED);
    GaussianBlur(stain, stain, Size(), 12);
    paint(page, stain * 0.35, 40);
    const Mat1b ink = drawWords(random, size, area, height, height / 6.5);
    paint(page, ink, random.uniform(40.0, 70.0));
    paint(page, box(size, Rect(0, 0, random.uniform(5, 12), size.height)), 35);
    return {scanned(random, page, 1.0, 2.5), Mat1b(~ink)};
}

KnownPage leaflet(int seed)
{
    const Size size(900, 560);
    Sheet sheet(seed, size, CV_32FC3, Scalar(240, 246, 248));
    const auto dark = [&] {
        return Scalar(sheet.random.uniform(20, 200), sheet.random.uniform(20, 90), sheet.random.uniform(20, 90));
    };
    const int shift = sheet.random.uniform(0, 8);
    paint(sheet.page, box(size, Rect(30, 24 + shift, 560, 60)), dark());
    sheet.write(Rect(50, 39 + shift, 400, 32), Scalar::all(250));
    sheet.write(Rect(30, 110, 560, 200), Scalar::all(25));
    paint(sheet.page, box(size, Rect(630 + shift, 0, 270 - shift, 560)), dark());
    sheet.write(Rect(660, 40, 220, 300), Scalar::all(250));
    Mat1b bubble = Mat1b::zeros(size);
    line(bubble, {240, 380 + shift}, {520, 380 + shift}, 255, 80, LINE_AA);
    paint(sheet.page, bubble, dark());
    sheet.write(Rect(240, 365 + shift, 280, 32), Scalar::all(250));
    sheet.write(Rect(30, 455, 560, 80), Scalar::all(25));
    return sheet.scan();
}

KnownPage markedHandout(int seed)
{
    const Size size(700, 460);
    Sheet sheet(seed, size, CV_32FC3, Scalar::all(215));
    const Scalar black = Scalar::all(25), asLightAsPaper(80, 222, 253), yellow(20, 180, 225);
    const std::array inks{black, asLightAsPaper, black, black, yellow, black, black};
    for (int row = 0, y = sheet.random.uniform(24, 32); row < static_cast<int>(inks.size()); row++, y += 60)
    {
        if (row == 2 || row == 5)
            paint(sheet.page, box(size, Rect(20, y - 8, 660, 46)),
                  row == 2 ? Scalar(215, 135, 50) : Scalar(143, 76, 215));
        sheet.write(Rect(30, y, 640, 32), inks[row]);
    }
    return sheet.scan();
}

KnownPage illustratedPage(int seed, Rect place)
{
    const Size size(place.br().x + 300, place.br().y + 120);
    Sheet sheet(seed, size, CV_32FC1, 240);
    sheet.write(Rect(place.br().x + 30, place.y, 240, place.height), 25);
    sheet.write(Rect(place.x, place.br().y + 25, size.width - 2 * place.x, 80), 25);
    Mat1f scene = 115 + 38 * clouds(sheet.random, place.size(), 90) + 9 * clouds(sheet.random, place.size(), 14);
    Mat(min(scene, 205)).copyTo(sheet.page(place));
    return sheet.scan();
}

double inkScore(const Mat1b& binary, const Mat1b& truth)
{
    const Mat found = binary == 0, ink = truth < 96;
    const double right = countNonZero(found & ink);
    return 200 * right / (right + countNonZero(found & (truth > 160)) + countNonZero(ink));
}

} // namespace opencv_test
