// SPDX-License-Identifier: Apache-2.0
// A PDF's pages as pixels. A page that is just a scan is decoded here, and Poppler draws the others.
#include <mutex>

#include "codecs/failure.hpp"
#include "pdf/evidence.hpp"
#include "pdf/images.hpp"
#include "pdf/inline_images.hpp"
#include "pdf/poppler.hpp"
#include "pdf/resolution.hpp"
#include "pdf/scan.hpp"
#include "pdf/source.hpp"
#include "read/decoders.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace pdf {
namespace {

std::optional<View> viewOf(const Content& content, int part)
{
    if (part == PART_ALL || part == PART_UNTYPED)
        return part == PART_ALL ? shownView(content) : untypedView(content, false);
    if (!content.isComplete && content.coverage() > 0)
        refuse("it draws too many things for its picture to be parted from them");
    const std::vector<bool> marks = marksOfPicture(content, part == PART_PICTURE_AND_SHAPES);
    const auto isSwitched = [&](const Mark& mark) {
        return mark.isPicture && mark.isOptional && 2 * mark.box.area() > content.geometry.box.area();
    };
    if (marks.empty() && countIf(content.marks, isSwitched) > 0)
        refuse("its picture is in a layer that is switched off, or that depends on other layers");
    return marks.empty() ? std::nullopt : std::optional(pictureView(content, marks));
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

    bool hasText(int index, const ReadRequest& request) const override
    {
        Lock lock(mutex_);
        const auto content = contentAt(index);
        if (content->visibleBytes + content->hiddenBytes == 0)
            return false;
        if (content->hasOurText || !content->mayShowUntypedWords())
            return true;
        if (content->hiddenBytes == 0)
            return false;
        // An earlier OCR may have read the whole scan, or next to none of it.
        StoredPage page = unlocked(lock, [&] {
            return decode(index, {request.maxPixels, false, request.maxSide, PART_UNTYPED});
        });
        const Size2f dpi = normalizePage(page, false);
        const Bytes text = isolatePage(source_.pages()[index], *content, textView(*content, true));
        return unlocked(lock, [&, shown = content->geometry.shownSize()] {
            const auto boxOf = [](const TypedWord& word) { return word.box; };
            return !hasUncoveredLetters(page.pixels, std::min(dpi.width, dpi.height),
                                        mapped(wordsOfPage(text, shown, page.pixels.size()), boxOf));
        });
    }

    bool isScan(int index) const override
    {
        const std::lock_guard lock(mutex_);
        return contentAt(index)->isScan();
    }

    PageEvidence examine(int index, const TextRequest& request) const override
    {
        Lock lock(mutex_);
        return unlocked(lock, prepareEvidence(source_.pages().at(index), *contentAt(index), request));
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// Runs work that needs nothing of qpdf's, while other threads go on.
    template <class Work>
    static std::invoke_result_t<Work> unlocked(Lock& lock, const Work& work)
    {
        lock.unlock();
        const std::unique_ptr<Lock, void (*)(Lock*)> relock(&lock, [](Lock* again) { again->lock(); });
        return work();
    }

    /// The page that was asked for last is kept, since one page is usually asked several things.
    std::shared_ptr<const Content> contentAt(int index) const
    {
        if (latest_ && latestIndex_ == index)
            return latest_;
        const Object page = source_.pages().at(index);
        Content content = contentOf(page);
        if (content.hasInlineImages)
        {
            externalizeImages(page, content);
            content = contentOf(page);
        }
        latestIndex_ = index;
        return latest_ = std::make_shared<Content>(std::move(content));
    }

    void checkParts(int index, const Content& content, const ReadRequest& request, std::string& pageWarning) const
    {
        const Object page = source_.pages().at(index);
        const std::vector<Object> streams = entry(page, "/Contents").isIndirect() && entry(page, "/Contents").isNull()
                                                ? std::vector{entry(page, "/Contents")}
                                                : itemsOf(entry(page, "/Contents"));
        std::vector<Object> missing = content.missing;
        std::copy_if(streams.begin(), streams.end(), std::back_inserter(missing),
                     [](Object stream) { return !stream.isStream(); });
        if (!missing.empty())
            missing.push_back(entry(page, "/Resources"));
        const auto isLost = [&](Object object) { return !object.isDictionary() && source_.hasLost(object); };
        if (source_.isLost(index, content.names) || std::any_of(missing.begin(), missing.end(), isLost))
            refuseAsDamaged("a part of the page is lost");
        for (const Object& annotation : content.annotations)
            reaches(entry(annotation, "/AP"), [&](Object one) {
                if (one.isStream() && subtypeOf(one) == "/Image")
                    EncodedImage(one, request).decode(request);
                return false;
            });
        if (!missing.empty())
            pageWarning = "it names a picture or a form that the file does not hold";
    }

    StoredPage read(int index, const ReadRequest& request, bool wantsPixels) const
    {
        Lock lock(mutex_);
        StoredPage page;
        const auto kept = contentAt(index);
        const Content& content = *kept;
        checkParts(index, content, {request.maxPixels}, page.warning);
        const std::optional<View> view = viewOf(content, request.part);
        const bool needsPixels = wantsPixels && view;
        const Size size = needsPixels ? checkedSize(pixelsFor(content, *view), request) : Size(1, 1);
        const Size2d dpi = dpiOf(size, content.geometry.inches);
        const Mark* sole = needsPixels ? soleImageOf(content, *view) : nullptr;
        const int orientation = sole != nullptr ? orientationOf(*sole, content.geometry, size) : 0;

        std::set<QPDFObjGen> seen;
        for (const PlacedImage& placed : content.images)
        {
            if (entry(placed.image, "/Width").isNull() || entry(placed.image, "/Height").isNull())
                refuseAsDamaged("one of its pictures has no size");
            if (!seen.insert(placed.image.getObjGen()).second || numberOr(entry(placed.image, "/Width"), 0) == 0 ||
                numberOr(entry(placed.image, "/Height"), 0) == 0)
                continue;
            const bool isAll = orientation != 0 && placed.image.isSameObjectAs(sole->object);
            const ReadRequest forImage{request.maxPixels, request.keepColor && isAll};
            const EncodedImage image(placed.image, forImage);
            StoredPage decoded = unlocked(lock, [&] { return image.decode(forImage); });
            page.warning = page.warning.empty() ? decoded.warning : page.warning;
            if (isAll)
                std::tie(page.pixels, page.profile) = std::pair(decoded.pixels, decoded.profile);
            if (!image.hasCodec())
                uncheckedImages_.insert(placed.image.getObjGen());
        }
        if (!page.pixels.empty())
        {
            page.placement = {orientation >= 5 ? Size2d(dpi.height, dpi.width) : dpi, orientation};
            return page;
        }

        const Bytes alone = isolatePage(source_.pages()[index], content, view.value_or(shownView(content)));
        const Drawing drawing =
            needsPixels ? unlocked(lock, [&] { return drawPage(alone, size, request.keepColor); }) : Drawing{{}, true};
        if (drawing.hadComplaints)
            checkWithPoppler(content, lock);
        page.pixels = drawing.pixels;
        page.profile.clear(); // Poppler has applied it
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
    mutable std::shared_ptr<const Content> latest_;
    mutable int latestIndex_ = 0;
    mutable std::set<QPDFObjGen> uncheckedImages_; ///< those for which we have no codec
};

} // namespace
} // namespace pdf

std::unique_ptr<Document> openPdf(const Bytes& file, const std::string& password)
{
    return std::make_unique<pdf::PdfDocument>(file, password);
}

} // namespace cv::nick
