// SPDX-License-Identifier: Apache-2.0
// Decides what becomes of each page that goes into a PDF.
#include "codecs/failure.hpp"
#include "pdf/annotations.hpp"
#include "pdf/archive.hpp"
#include "pdf/assembly.hpp"
#include "pdf/destinations.hpp"
#include "pdf/metadata.hpp"
#include "pdf/page_edits.hpp"
#include "pdf/scan.hpp"
#include "pdf/signatures.hpp"
#include "read/jpeg.hpp"
#include "support/images/depth.hpp"
#include "write/encoders.hpp"
#include "write/paper.hpp"

namespace cv::nick {
namespace pdf {
namespace {

bool fitsPalette(const Mat& picture)
{
    constexpr size_t COLOURS = 256;
    std::set<int> colours;
    for (int y = 0; picture.type() == CV_8UC3 && y < picture.rows && colours.size() <= COLOURS; y++)
    {
        for (const Vec3b& bgr : Mat3b(picture.row(y)))
            colours.insert(bgr[0] | bgr[1] << 8 | bgr[2] << 16);
    }
    return !colours.empty() && colours.size() <= COLOURS;
}

/// Makes the page as large as the `paper`, with the picture that has this `geometry` in its middle.
void addMargins(Object page, const PageGeometry& geometry, Size2f paper)
{
    if (paper.empty())
        return;
    const Rect2d& box = geometry.box;
    const Point2d half = Point2d(geometry.rotation % 180 == 0 ? Size2d(paper) : Size2d(paper.height, paper.width)) *
                         std::sqrt(box.area() / geometry.inches.area()) / 2;
    const Point2d middle = (box.tl() + box.br()) / 2;
    page.replaceKey("/MediaBox", arrayOf(Rect2d(middle - half, middle + half) | PageGeometry(page).box));
}

class PdfEncoder final : public Encoder
{
public:
    PdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title, const WriterParams& params)
        : file_(file), params_(params), spool_(std::move(spool)), assembly_(spool_, title), archiver_(spool_)
    {}

    void addPage(const Picture& picture, const PageText& text) override
    {
        const Object page = addBlank(picture.pixels.size(), picture.dpi);
        complete(page, layersFor(page, picture.pixels, picture.profile), text, picture.paper);
    }

    bool copyPage(const Ptr<FileReader>& reader, const PageEdit& source) override
    {
        if (reader->formatName() != "PDF")
            return !source.isLost &&
                   (reader->formatName() == "JPEG" ? copyJpeg(*reader, source) : copyPixels(*reader, source));
        const std::optional<Rest> rest = std::exchange(rest_, std::nullopt);
        const Object page = rest ? rest->page : assembly_.take(reader, source.index);
        if (source.isLost)
        {
            makeBlank(page);
            noteNewPicture(page);
        }
        else
            change(rest && source.warp.hasEarlier() ? *rest : Rest{page, page, nullptr}, source);
        checkSignature();
        return true;
    }

    void finish() override
    {
        // An unchanged original is copied. Faulty linearisation hints are repaired only if that breaks no signature.
        Source* original = assembly_.wholeOriginal();
        if (original != nullptr && !isChanged_ && original->isSound() &&
            (assembly_.isSigned() || !original->hasFaultyHints()))
            return original->bytes().inParts([&](const std::string& part) { file_.append(part); });
        checkSignature(original == nullptr);
        font_.finish();
        if (original != nullptr && assembly_.isSigned() && canKeepSignature() && !params_.dropSignatures)
        {
            warn("it is digitally signed; the signed version stays in the new PDF, and the text is added as a later "
                 "change, which the signature does not cover");
            return writeAsUpdate(*original, file_);
        }
        if (assembly_.isSigned())
            warn("its digital signature has been removed");
        destinations_.follow();
        QPDF& document = assembly_.join();
        if (params_.pdfa)
            warn(Archiver::declare(document));
        warn(withdrawClaims(document, !params_.pdfa && (hasNewPictures_ || !assembly_.followsOriginal())));
        warn(assembly_.write(file_, params_.pdfa));
    }

private:
    /// What is left of a page whose picture gives several. It is added with one of them, and filled by the next call.
    struct Rest
    {
        Object original, page;
        std::shared_ptr<const Content> content;
    };

    void warn(const std::string& warning)
    {
        if (!warning.empty())
            warnings.push_back(warning);
    }

    Object addBlank(Size pixels, Size2f dpi)
    {
        checkSignature(true);
        return assembly_.addBlank({pixels.width / double{dpi.width}, pixels.height / double{dpi.height}});
    }

    std::vector<Layer> layersFor(const Object& page, const Mat& picture, const std::string& profile) const
    {
        std::vector<Layer> layers =
            layersOf(toEightBitPicture(picture), params_.picture, spool_, *page.getOwningQPDF());
        setProfile(layers.front(), profile, spool_);
        return layers;
    }

    void complete(const Object& page, const std::vector<Layer>& layers, const PageText& text, Size2f paper)
    {
        drawUnder(page, PageGeometry(page), layers, spool_);
        addWords(page, PageGeometry(page), text.layer, font_, spool_);
        addMargins(page, PageGeometry(page), paper);
        if (params_.upright)
            turnUpright(page, text.text);
    }

    bool copyJpeg(const FileReader& reader, const PageEdit& source)
    {
        const std::string bytes = params_.picture == PDF_PICTURE_ORIGINAL ? reader.bytes().all() : "";
        if (bytes.empty() || !canEmbedJpeg(bytes, params_.pdfa))
            return false;
        const JpegHeader header = parseJpeg(bytes);
        const Size size = header.placement.orientation >= 5 ? Size(header.size.height, header.size.width) : header.size;
        Object page = addBlank(size, source.dpiIsChosen ? source.dpi : dpiOnPaper(size, source.dpi));
        complete(page, {layerOfJpeg(bytes, spool_, *page.getOwningQPDF())}, source.text, source.paper);
        return true;
    }

    /// A scan that was stored without loss stays so. If its format leaves that open, one that would grow by much was
    /// not.
    bool copyPixels(const FileReader& reader, const PageEdit& source)
    {
        constexpr uint64_t GROWTH = 2;
        if (params_.picture != PDF_PICTURE_ORIGINAL || source.image.empty())
            return false;
        const Mat picture = source.image.channels() == 4 ? toEightBitPicture(source.image) : source.image;
        const Object page =
            addBlank(picture.size(), source.dpiIsChosen ? source.dpi : dpiOnPaper(picture.size(), source.dpi));
        // In a file of several pages, this one may be the only one in grey or colour.
        const uint64_t bytes = reader.bytes().size() * std::min(reader.pageCount(), 4) / reader.pageCount();
        const bool wasExact = isAmong(reader.formatName(), {"PNG", "GIF", "BMP", "PNM"}) || fitsPalette(picture);
        const std::optional<Layer> exact =
            exactLayerOf(picture, wasExact ? UINT64_MAX : GROWTH * bytes, spool_, *page.getOwningQPDF());
        if (exact)
            setProfile(*exact, source.profile, spool_);
        complete(page, exact ? std::vector{*exact} : layersFor(page, picture, source.profile), source.text,
                 source.paper);
        return true;
    }

    /// Adding words alone needs nothing of the page's content, which is then not parsed.
    void change(const Rest& part, const PageEdit& source)
    {
        const Object& page = part.page;
        const PageText& text = source.text;
        std::shared_ptr<const Content> content = part.content;
        const auto parsed = [&]() -> const Content& {
            content = content ? content : std::make_shared<Content>(contentOf(page));
            return *content;
        };
        const PageMove move(PageGeometry(page), source.warp);
        if (!source.warp.empty() && source.warp.hasLater())
        {
            parsed();
            rest_ = {part.original, assembly_.repeatLast(), content};
            divideAnnotations(page, rest_->page, move);
        }
        if (!source.warp.empty())
            destinations_.noteMove(part.original, page, source.warp);
        const bool dropsHiddenText =
            params_.text == PDF_TEXT_REPLACE && !text.text.words.empty() && parsed().hiddenBytes > 0;
        std::string profile = source.profile;
        const Mat picture = source.replacesPicture ? source.image
                            : params_.picture != PDF_PICTURE_ORIGINAL
                                ? pictureToRestyle(page, parsed(), params_.picture, profile)
                                : Mat();
        if (!picture.empty())
        {
            const std::vector<Layer> layers = layersFor(page, picture, profile);
            replacePicture(page, parsed(), {layers, source.warp, dropsHiddenText}, spool_);
            noteNewPicture(page);
        }
        else if (dropsHiddenText)
            setContent(page, parsed(), withoutHiddenText(parsed()), "", spool_);
        if (!picture.empty() || dropsHiddenText)
            content.reset();
        if (params_.pdfa)
            archiver_.prepare(page, parsed());
        addWords(page, move.after(), text.layer, font_, spool_);
        if (!source.warp.empty())
            addMargins(page, move.after(), source.paper);
        const bool isTurned = params_.upright && turnUpright(page, text.text);
        isChanged_ = isChanged_ || isTurned || params_.pdfa || dropsHiddenText || !text.layer.words.empty();
    }

    void noteNewPicture(const Object& page)
    {
        assembly_.noteDroppedImages(page);
        isChanged_ = hasNewPictures_ = true;
    }

    /// Text can be added behind the signed bytes. Any other change would leave the old pages hidden in the file.
    bool canKeepSignature() const
    {
        return assembly_.followsOriginal() && assembly_.source().isSound() &&
               (!isChanged_ || !(hasNewPictures_ || params_.pdfa || assembly_.source().document().isEncrypted()));
    }

    void checkSignature(bool hasOtherPages = false) const
    {
        if (assembly_.isSigned() && !params_.dropSignatures && (hasOtherPages || !canKeepSignature()))
            refuse("the original is digitally signed, and the new PDF could not keep that signature; to write it "
                   "without, give --drop-signatures, or dropSignatures in WriterParams");
    }

    Storage& file_;
    WriterParams params_;
    Spool spool_;
    Assembly assembly_;
    Archiver archiver_;
    Destinations destinations_;
    InvisibleFont font_;
    std::optional<Rest> rest_;
    bool isChanged_ = false, hasNewPictures_ = false;
};

} // namespace
} // namespace pdf

std::unique_ptr<Encoder> makePdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title,
                                        const WriterParams& params)
{
    return std::make_unique<pdf::PdfEncoder>(file, std::move(spool), title, params);
}

} // namespace cv::nick
