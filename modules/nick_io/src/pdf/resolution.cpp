// SPDX-License-Identifier: Apache-2.0
#include "pdf/resolution.hpp"

#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

constexpr double USUAL_DPI = 300, MAX_DPI = 600;

struct Picture
{
    Size2d dpi;   ///< across and down the page as it is shown
    double share; ///< of the page
    bool isSharp; ///< a mask or black and white, as text is stored
};

std::vector<Picture> picturesOf(const Content& content)
{
    // A strip of a few pixels is a rule or a gradient, whose resolution means nothing.
    constexpr double MIN_SIDE = 8;
    const Size2d inches = content.geometry.inches;
    const Matx33d toInches = scaling(inches.width, inches.height) * content.geometry.fromShown().inv();
    std::vector<Picture> pictures;
    for (const PlacedImage& placed : content.images)
    {
        const Matx33d at = toInches * placed.placement;
        const Size2d pixels(numberOr(entry(placed.image, "/Width"), 0), numberOr(entry(placed.image, "/Height"), 0));
        Size2d dpi(pixels.width / std::hypot(at(0, 0), at(1, 0)), pixels.height / std::hypot(at(0, 1), at(1, 1)));
        if (std::abs(at(1, 0)) > std::abs(at(0, 0)))
            std::swap(dpi.width, dpi.height);
        const double share = (transformed(at, {0, 0, 1, 1}) & Rect2d({}, inches)).area() / inches.area();
        if (share > 0 && std::isfinite(dpi.area()) && std::max(pixels.width, pixels.height) >= MIN_SIDE)
            pictures.push_back(
                {dpi, share, placed.isMask || numberOr(entry(placed.image, "/BitsPerComponent"), 8) == 1});
    }
    sortBy(pictures, [](const Picture& picture) { return -picture.dpi.area(); });
    return pictures;
}

/// The finest resolution that matters. A small logo or stamp does not, unless the rest is too coarse to hold text.
Size2d dpiOfPictures(const std::vector<Picture>& pictures)
{
    constexpr double SMALL = 0.02, LARGE = 0.25, COARSE_DPI = 99;
    double covered = 0;
    const auto chosen = std::find_if(pictures.begin(), pictures.end(), [&](const Picture& picture) {
        return (covered += picture.share) >= SMALL || picture.isSharp;
    });
    if (chosen == pictures.end())
        return {};
    const Picture& finest = chosen->dpi.area() < COARSE_DPI * COARSE_DPI ? pictures.front() : *chosen;
    const double most = std::max(finest.dpi.width, finest.dpi.height);
    return finest.dpi * (finest.share < LARGE ? std::min(MAX_DPI / most, 1.0) : 1);
}

/// Small print gets more, so that its letters are still about 30 pixels high.
double dpiOfType(const Content& content)
{
    constexpr double PIXELS_TO_THE_EM = 29;
    const double unitsPerInch = std::sqrt(content.geometry.box.area() / content.geometry.inches.area());
    return std::clamp(std::round(PIXELS_TO_THE_EM * unitsPerInch / content.smallestType), USUAL_DPI, MAX_DPI);
}

} // namespace

Size2d pixelsFor(const Content& content, const View& view)
{
    // So many segments may be text that was turned into outlines.
    constexpr size_t MANY_SEGMENTS = 100;
    constexpr double MIN_DPI = 60, MAX_DRAWN_PIXELS = 1.5e8, LONGEST_DRAWN_SIDE = 32000;
    const Size2d inches = content.geometry.inches;
    const std::vector<Picture> pictures = picturesOf(content);
    Size2d dpi = dpiOfPictures(pictures);
    const double most = std::min(std::sqrt(MAX_DRAWN_PIXELS / inches.area()),
                                 LONGEST_DRAWN_SIDE / std::max(inches.width, inches.height));
    const bool isOnePicture = !dpi.empty() && content.images.size() == 1 && soleImageOf(content, view) != nullptr;
    const bool hasWriting = std::any_of(view.annotations.begin(), view.annotations.end(), [](const Object& one) {
        return subtypeOf(one) == "/FreeText" || subtypeOf(one) == "/Widget";
    });
    if ((view.showsType && content.visibleBytes > 0) || content.pathSegments > MANY_SEGMENTS || hasWriting ||
        content.coverage() < 0.5 || (std::min(dpi.width, dpi.height) < MIN_DPI && !isOnePicture))
    {
        const double even = std::min(std::max({dpiOfType(content), dpi.width, dpi.height}), most);
        // A scan that is about as fine keeps its own pixels.
        if (std::min(dpi.width, dpi.height) < 0.98 * even || content.coverage() < 0.5)
            dpi = {even, even};
    }
    return {std::max(std::round(inches.width * dpi.width), 1.0), std::max(std::round(inches.height * dpi.height), 1.0)};
}

Size checkedSize(Size2d pixels, const ReadRequest& request)
{
    const auto side = [](double count) { return static_cast<uint64_t>(std::clamp(count, 1.0, 1e15)); };
    return request.checkedSize(side(pixels.width), side(pixels.height));
}

} // namespace cv::nick::pdf
