// SPDX-License-Identifier: Apache-2.0
#include "photo/straighten.hpp"

#include "layout/dots.hpp"
#include "opencv2/nick/photo.hpp"
#include "opencv2/nick/stages.hpp"
#include "photo/fingers.hpp"
#include "support/images/checks.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace photo {
namespace {

Quad checkedCorners(InputArray given, Size frame)
{
    const Mat values = onHost(given);
    if (values.total() * values.channels() != 8 || (values.channels() != 2 && values.cols != 2))
        rejectArgument("straighten", "corners", format("%zu numbers", values.total() * values.channels()),
                       "four points, or empty");
    Quad quad;
    values.clone().reshape(2, 4).convertTo(quad, CV_32F);
    const Rect2f bounds(-Point2f(Size2f(frame)), Size2f(frame) * 3.F);
    std::string text;
    bool isSound = true;
    for (size_t i = 0; i < 4; i++)
    {
        text += (i == 0 ? "(" : " (") + numberText(quad[i].x) + ", " + numberText(quad[i].y) + ")";
        const Point2f side = quad[(i + 1) % 4] - quad[i], next = quad[(i + 2) % 4] - quad[(i + 1) % 4];
        isSound = isSound && bounds.contains(quad[i]) && norm(side) >= 1 && unit(side).cross(unit(next)) > 0.1;
    }
    if (!isSound)
        rejectArgument("straighten", "corners", text,
                       "those of a convex shape, clockwise from its top left, and in or near the photo");
    return quad;
}

/// Corners that findPages() has given stand for all that is known of their page.
std::optional<FoundPage> pageOf(const Mat& photo, InputArray corners)
{
    const Scene scene(photo);
    const FoundPages found = findSheets(scene);
    if (corners.empty())
        return found.only();
    Quad quad = checkedCorners(corners, photo.size());
    for (const FoundPage& page : found.pages)
    {
        if (norm(page.outline.corners, quad, NORM_INF) <= 1)
            return page;
    }
    for (Point2f& corner : quad)
        corner = {corner.x / scene.toPhoto.x, corner.y / scene.toPhoto.y};
    Outline outline = traceBetween(scene, quad).scaled(scene.toPhoto);
    for (Side& side : outline.sides)
        side.support = std::exchange(side.isFrame, false) ? 0 : side.support;
    return FoundPage{outline, {}, {}, {}};
}

FlatPage flatWithin(const Mat& photo, const std::optional<Outline>& outline)
{
    // On A4, these pixels leave small letters about ten high.
    constexpr double ENOUGH_PIXELS = 2.2e6;
    if (const std::optional<FlatPage> flat = outline ? flattenByEdges(*outline) : std::nullopt)
        return *flat;
    const double area = outline ? contourArea(outline->corners) : static_cast<double>(photo.total());
    const double wanted =
        std::sqrt(std::min({ENOUGH_PIXELS / area, 3 * ENOUGH_PIXELS / static_cast<double>(photo.total()), 1.0}));
    Mat grey = greyPicture(toEightBitPicture(photo));
    resize(grey, grey, Size(cvCeil(photo.cols * wanted), cvCeil(photo.rows * wanted)), 0, 0,
           wanted < 0.4 ? INTER_AREA : INTER_LINEAR);
    const Point2d scale(1.0 * grey.cols / photo.cols, 1.0 * grey.rows / photo.rows);

    const std::optional<Outline> reduced = outline ? std::optional(outline->scaled(scale)) : std::nullopt;
    Mat1b marks;
    const PageCells cells = findMarks(grey, marks);
    layout::Page page =
        reduced ? pageWithin(grey, marks, cells, reduced->mask(grey.size())) : layout::Page(grey, marks, cells);
    layout::classifyDots(page);
    page.measureLetters();
    FlatPage flat = dewarp(page, reduced);
    const Matx33d reduction = Matx33d::diag({scale.x, scale.y, 1});
    if (flat.mapping)
        flat.mapping = layout::followedBy(layout::precededBy(reduction, flat.mapping), reduction.inv());
    flat.size = Size2d(flat.size.width / scale.x, flat.size.height / scale.y);
    return flat;
}

} // namespace

void checkPhoto(const char* function, const char* argument, InputArray photo)
{
    constexpr int LONGEST_SIDE = 100'000; // the mesh counts in fixed point
    checkPage(function, argument, photo);
    if (std::max(photo.cols(), photo.rows()) > LONGEST_SIDE)
        rejectArgument(function, argument, format("%dx%d", photo.cols(), photo.rows()),
                       format("at most %d pixels on each side", LONGEST_SIDE));
}

layout::Page pageWithin(const Mat& picture, const Mat1b& marks, const PageCells& cells, const Mat1b& mask)
{
    return {picture, marks | ~mask, cells};
}

FlatPage findFlatPage(const Mat& photo, const std::optional<FoundPage>& page)
{
    if (!page)
        return flatWithin(photo, std::nullopt);
    FlatPage flat = flatWithin(photo, page->outline);
    layout::Box box(Point2f(), flat.size);
    // The flat page does not follow every bump of the outline. One that is more than noise stays in the picture.
    const float noise = layout::longerSide(page->outline.photo) / Scene::SIDE;
    const Polygon bumps = filtered(page->edge, [&](Point2f point) {
        return !layout::grown(box, noise, noise).contains(flat.mapping->fromSource(point));
    });
    for (const Point2f& point : joined(std::vector{bumps, joined(page->extras)}))
        box |= layout::Box(flat.mapping->fromSource(point), Size2f(1, 1));
    return {layout::followedBy(flat.mapping, translation(-box.tl())), box.size(), flat.isBent};
}

Scalar paperColourOf(const Mat& photo, const FlatPage& page)
{
    constexpr int GRID = 15;
    std::vector<Scalar> samples;
    for (int i = 0; i < GRID * GRID; i++)
    {
        const Point2f cell = Point2f(Point(i % GRID, i / GRID)) + Point2f(0.5F, 0.5F);
        const Point2f place = Point2f(cell.x * page.size.width, cell.y * page.size.height) / GRID;
        const Rect pixel(page.mapping ? page.mapping->toSource(place) : place, Size(1, 1));
        if (Rect(Point(), photo.size()).contains(pixel.tl()))
            samples.push_back(mean(photo(pixel)));
    }
    sortBy(samples, [](const Scalar& colour) { return sum(colour)[0]; });
    return samples.empty() ? Scalar() : samples[samples.size() * 2 / 3];
}

namespace {

/// Returns the way from a point of `dst` to the photo.
std::function<Point2f(Point2f)> resampleFlat(InputArray photo, OutputArray dst, InputArray corners)
{
    checkPhoto("straighten", "photo", photo);
    const Mat host = onHost(photo);
    const std::optional<FoundPage> page = pageOf(host, corners);
    const FlatPage flat = findFlatPage(host, page);
    const Size size(std::max(cvRound(flat.size.width), 1), std::max(cvRound(flat.size.height), 1));
    checkOutput("straighten", "dst", dst, size, photo.type());
    const Point2f pixel(flat.size.width / static_cast<float>(size.width),
                        flat.size.height / static_cast<float>(size.height));
    auto toSource = [=](Point2f point) {
        return flat.mapping ? flat.mapping->toSource({point.x * pixel.x, point.y * pixel.y}) : point;
    };
    resamplePage(dst.isUMat() ? photo : _InputArray(host), dst, size, toSource, paperColourOf(host, flat));
    for (const Polygon& finger : page ? page->fingers : std::vector<Polygon>())
        eraseFinger(dst.isUMat() ? _InputOutputArray(dst.getUMatRef()) : _InputOutputArray(dst.getMat()),
                    mapped(finger, [&](Point2f point) { return flat.mapping->fromSource(point); }));
    return toSource;
}

} // namespace

} // namespace photo

std::vector<std::vector<Point2f>> findPages(InputArray photo)
{
    photo::checkPhoto("findPages", "photo", photo);
    return mapped(photo::findSheets(photo::Scene(onHost(photo))).pages, [](const photo::FoundPage& page) {
        return std::vector(page.outline.corners.begin(), page.outline.corners.end());
    });
}

std::vector<Point2f> findPage(InputArray photo)
{
    photo::checkPhoto("findPage", "photo", photo);
    const std::vector<std::vector<Point2f>> pages = findPages(photo);
    return pages.size() == 1 ? pages[0] : std::vector<Point2f>();
}

void straighten(InputArray photo, OutputArray dst, InputArray corners)
{
    photo::resampleFlat(photo, dst, corners);
}

void straighten(InputArray photo, OutputArray dst, InputArray corners, PageWarp& warp)
{
    const Size source = photo.size();
    const auto toSource = photo::resampleFlat(photo, dst, corners);
    warp = {};
    warp.source = source;
    warp.flat = dst.size();
    warp.columns = {0, dst.cols()};
    for (int y = 0; y <= PageWarp::CELLS; y++)
    {
        for (int x = 0; x <= PageWarp::CELLS; x++)
            warp.nodes.push_back(
                toSource(Point2f(Point(x * warp.flat.width, y * warp.flat.height)) / int{PageWarp::CELLS}));
    }
}

} // namespace cv::nick
