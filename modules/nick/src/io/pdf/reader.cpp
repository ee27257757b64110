// SPDX-License-Identifier: Apache-2.0
// A PDF's pages as pixels. A page that is just a scan is decoded here, and Poppler draws the others.
#include <mutex>

#include <qpdf/QPDFPageObjectHelper.hh>

#include "io/failure.hpp"
#include "io/pdf/images.hpp"
#include "io/pdf/poppler.hpp"
#include "io/pdf/resolution.hpp"
#include "io/pdf/source.hpp"
#include "io/read/decoders.hpp"

namespace cv::nick {
namespace pdf {
namespace {

/// The EXIF orientation in which the page shows its one image and nothing else, or 0.
int orientationOfScan(const Content& content, Size2d pixels)
{
    if (!content.isPlain || content.images.size() != 1 || !content.annotations.empty())
        return 0;
    const Matx33d shown = content.geometry.fromShown().inv() * content.images.front().placement;
    for (int orientation = 1; orientation <= 8; orientation++)
    {
        if (norm(scaling(pixels.width, pixels.height) * (shown - orientationMatrix(orientation)), NORM_INF) < 1)
            return orientation;
    }
    return 0;
}

Size2d dpiOf(Size2d pixels, Size2d inches)
{
    const auto along = [](double count, double length) {
        return std::clamp(std::round(10 * count / length) / 10, 10.0, 100000.0);
    };
    return {along(pixels.width, inches.width), along(pixels.height, inches.height)};
}

class PdfDocument final : public Document
{
public:
    PdfDocument(const Bytes& file, const std::string& password) : source_(file, password)
    {
        warning = source_.warning;
        damage = source_.damage;
    }

    int pageCount() const override { return static_cast<int>(source_.pages().size()); }

    StoredPage decode(int index, const ReadRequest& request) const override { return read(index, request, true); }
    StoredPage check(int index, const ReadRequest& request) const override { return read(index, request, false); }

    StoredPage blank(int index, const ReadRequest& request) const override
    {
        constexpr double DPI = 100;
        const std::lock_guard lock(mutex_);
        const Size2d inches = PageGeometry(source_.pages().at(index)).inches;
        return StoredPage(Mat1b(checkedSize(inches * DPI, request), 255), {{DPI, DPI}});
    }

    bool hasText(int index) const override
    {
        const std::lock_guard lock(mutex_);
        return contentOf(source_.pages().at(index)).hasText();
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    static Size checkedSize(Size2d pixels, const ReadRequest& request)
    {
        const auto side = [](double count) { return static_cast<uint64_t>(std::clamp(count, 1.0, 1e15)); };
        return request.checkedSize(side(pixels.width), side(pixels.height));
    }

    /// Runs work that needs nothing of qpdf's, while other threads go on.
    template <class Work>
    static auto unlocked(Lock& lock, const Work& work)
    {
        lock.unlock();
        const std::unique_ptr<Lock, void (*)(Lock*)> relock(&lock, [](Lock* again) { again->lock(); });
        return work();
    }

    Content survey(int index, const ReadRequest& request, std::string& pageWarning) const
    {
        const Object page = source_.pages().at(index);
        const std::vector<Object> streams = entry(page, "/Contents").isIndirect() && entry(page, "/Contents").isNull()
                                                ? std::vector{entry(page, "/Contents")}
                                                : itemsOf(entry(page, "/Contents"));
        Content content = contentOf(page);
        if (content.hasInlineImages)
        {
            QPDFPageObjectHelper(page).externalizeInlineImages();
            content = contentOf(page);
        }
        std::copy_if(streams.begin(), streams.end(), std::back_inserter(content.missing),
                     [](Object stream) { return !stream.isStream(); });
        if (!content.missing.empty())
            content.missing.push_back(entry(page, "/Resources"));
        const auto isLost = [&](Object object) { return !object.isDictionary() && source_.hasLost(object); };
        if (source_.isLost(index, content.names) || std::any_of(content.missing.begin(), content.missing.end(), isLost))
            refuseAsDamaged("a part of the page is lost");
        for (const Object& annotation : content.annotations)
            reaches(entry(annotation, "/AP"), [&](Object one) {
                if (one.isStream() && subtypeOf(one) == "/Image")
                    EncodedImage(one, request).decode(request);
                return false;
            });
        if (!content.missing.empty())
            pageWarning = "it names a picture or a form that the file does not hold";
        return content;
    }

    StoredPage read(int index, const ReadRequest& request, bool needsPixels) const
    {
        Lock lock(mutex_);
        StoredPage page;
        const Content content = survey(index, {request.maxPixels}, page.warning);
        const Size size = needsPixels ? checkedSize(pixelsFor(content), request) : Size(1, 1);
        const Size2d dpi = dpiOf(size, content.geometry.inches);
        const int orientation = needsPixels ? orientationOfScan(content, size) : 0;

        std::set<QPDFObjGen> seen;
        for (const PlacedImage& placed : content.images)
        {
            if (entry(placed.image, "/Width").isNull() || entry(placed.image, "/Height").isNull())
                refuseAsDamaged("one of its pictures has no size");
            if (!seen.insert(placed.image.getObjGen()).second || numberOr(entry(placed.image, "/Width"), 0) == 0 ||
                numberOr(entry(placed.image, "/Height"), 0) == 0)
                continue;
            const ReadRequest forImage{request.maxPixels, request.keepColor && orientation != 0};
            const EncodedImage image(placed.image, forImage);
            StoredPage decoded = unlocked(lock, [&] { return image.decode(forImage); });
            page.warning = page.warning.empty() ? decoded.warning : page.warning;
            const bool isTurned = orientation >= 5;
            if (orientation != 0 && decoded.pixels.size() == (isTurned ? Size(size.height, size.width) : size))
            {
                page.pixels = decoded.pixels;
                page.placement = {isTurned ? Size2d(dpi.height, dpi.width) : dpi, orientation};
                return page;
            }
            if (!image.hasCodec())
                uncheckedImages_.insert(placed.image.getObjGen());
        }

        const Bytes alone = isolatePage(source_.pages()[index], content, content.annotations);
        const Drawing drawing =
            needsPixels ? unlocked(lock, [&] { return drawPage(alone, size, request.keepColor); }) : Drawing{{}, true};
        if (drawing.hadComplaints)
            checkWithPoppler(content, lock);
        page.pixels = drawing.pixels;
        page.placement.dpi = dpi;
        return page;
    }

    /// Most of Poppler's complaints are harmless. On a page with one image alone, they can only be about its data.
    void checkWithPoppler(const Content& content, Lock& lock) const
    {
        for (const PlacedImage& placed : content.images)
        {
            if (uncheckedImages_.count(placed.image.getObjGen()) == 0)
                continue;
            const Bytes alone = isolateImage(placed.image);
            if (unlocked(lock, [&] { return drawPage(alone, {9, 9}, false).hadComplaints; }))
                refuseAsDamaged("one of its pictures cannot be decoded");
        }
    }

    mutable std::mutex mutex_;
    mutable Source source_;
    mutable std::set<QPDFObjGen> uncheckedImages_; ///< those for which we have no codec
};

} // namespace
} // namespace pdf

std::unique_ptr<Document> openPdf(const Bytes& file, const std::string& password)
{
    return std::make_unique<pdf::PdfDocument>(file, password);
}

} // namespace cv::nick
