// SPDX-License-Identifier: Apache-2.0
#include "support/camera.hpp"

#include <opencv2/core/affine.hpp>
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

#include "support/hard_pages.hpp"

namespace opencv_test {

using namespace cv;

constexpr int STRIPS = 60;

Photo::Photo(const Mat3b& page, const Shot& shot) : shot_(shot), page_(page.size()), profile_(1)
{
    for (int i = 0; i < STRIPS; i++)
    {
        const double slope = shot.slope((i + 0.5) / STRIPS);
        profile_.push_back(profile_.back() + Point2d(std::cos(slope), std::sin(slope)) * (page_.width / STRIPS));
    }
    Mat2f places(shot.frame, Vec2f(-9, -9));
    Mat1b sheet = Mat1b::zeros(shot.frame);
    for (int i = 0; i < STRIPS; i++)
    {
        const Rect2f strip(Rect2d(page_.width * i / STRIPS, 0, page_.width / STRIPS, page_.height));
        const std::vector<Point2f> flat{strip.tl(), {strip.br().x, 0}, strip.br(), {strip.x, strip.height}};
        std::vector<Point2f> seen(4);
        std::transform(flat.begin(), flat.end(), seen.begin(), [this](Point2f point) { return project(point); });
        const Matx33d toPage = getPerspectiveTransform(seen, flat);
        const Rect box = boundingRect(seen) & Rect(Point(), shot.frame);
        for (int y = box.y; y < box.br().y; y++)
        {
            for (int x = box.x; x < box.br().x; x++)
            {
                const Vec3d ray = toPage * Vec3d(x + 0.5, y + 0.5, 1);
                const Point2f point = Point2d(ray[0], ray[1]) / ray[2];
                if ((strip + Size2f(0.1F, 0)).contains(point))
                {
                    places(y, x) = point - Point2f(0.5F, 0.5F);
                    sheet(y, x) = 255;
                }
            }
        }
    }
    Mat paper, scene(shot.frame, CV_32FC3, shot.desk);
    GaussianBlur(page, paper, Size(), std::max(0.35 * page.rows / (shot.fill * shot.frame.height), 0.3));
    remap(paper.clone(), paper, places, noArray(), INTER_LINEAR, BORDER_REPLICATE);
    paper.convertTo(paper, CV_32F, 0.72, 30);
    paper.copyTo(scene, sheet);
    RNG random(1);
    image = scanned(random, scene, 0.5);
}

Point2f Photo::project(Point2f point) const
{
    const double place = STRIPS * point.x / page_.width;
    const int strip = std::clamp(cvFloor(place), 0, STRIPS - 1);
    const Point2d side =
        profile_[strip] + (profile_[strip + 1] - profile_[strip]) * (place - strip) - profile_.back() / 2;
    const Size2d frame = shot_.frame;
    const double focalLength = shot_.focalLength * std::hypot(frame.width, frame.height);
    const double pixel = std::max(page_.width / frame.width, page_.height / frame.height) / shot_.fill;
    const Vec3d offset = Vec3d(shot_.shift.x * frame.width, shot_.shift.y * frame.height, focalLength) * pixel;
    const Vec3d seen = Affine3d(shot_.turn, offset) * Vec3d(side.x, point.y - page_.height / 2, side.y);
    return Point2d(frame) / 2 + Point2d(seen[0], seen[1]) * (focalLength / seen[2]);
}

std::vector<Point2f> Photo::corners() const
{
    const Size2f size = page_;
    return {project({0, 0}), project({size.width, 0}), project(size), project({0, size.height})};
}

double overlapOf(const std::vector<Point2f>& a, const std::vector<Point2f>& b)
{
    std::vector<Point2f> common;
    const double shared = a.empty() || b.empty() ? 0 : intersectConvexConvex(a, b, common);
    return shared == 0 ? 0 : shared / (contourArea(a) + contourArea(b) - shared);
}

} // namespace opencv_test
