// SPDX-License-Identifier: Apache-2.0
// Decides what becomes of each page that goes into a PDF.
#include "io/pdf/archive.hpp"
#include "io/pdf/assembly.hpp"
#include "io/pdf/metadata.hpp"
#include "io/pdf/page_edits.hpp"
#include "io/read/jpeg.hpp"
#include "io/results/outline.hpp"
#include "io/write/file_writer.hpp"

namespace cv::nick {
namespace pdf {
namespace {

class PdfEncoder final : public Encoder
{
public:
    PdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title, const WriterParams& params)
        : file_(file), params_(params), spool_(std::move(spool)), assembly_(spool_, title), archiver_(spool_)
    {}

    void addPage(const Mat& picture, Size2f dpi, const OCRResult& result) override
    {
        checkNumbers(result);
        Object page = addBlank(picture.size(), dpi);
        complete(page, layersOf(picture, params_.picture, spool_, *page.getOwningQPDF()), result);
    }

    bool copyPage(const SourcePage& source, const OCRResult& result) override
    {
        checkNumbers(result);
        if (source.reader->format() != "PDF")
            return source.reader->format() == "JPEG" && !source.isLost && copyJpeg(source, result);
        Object page = assembly_.take(source.reader, source.index);
        if (source.isLost)
        {
            makeBlank(page);
            assembly_.noteDroppedImages();
            isChanged_ = true;
        }
        else
            change(page, source, result);
        warnOfSignature(isChanged_ || !assembly_.followsOriginal() || !assembly_.source().isSound());
        return true;
    }

    void finish() override
    {
        // An unchanged original is copied. Faulty linearisation hints are repaired only if that breaks no signature.
        if (Source* original = assembly_.wholeOriginal(); original != nullptr && !isChanged_ && original->isSound() &&
                                                          (assembly_.isSigned() || !original->hasFaultyHints()))
            return original->bytes().inParts([&](const std::string& part) { file_.append(part); });
        warnOfSignature(true);
        font_.finish();
        QPDF& document = assembly_.join();
        const bool isAltered = hasNewPictures_ || !assembly_.followsOriginal();
        const std::string warning = params_.pdfa ? Archiver::declare(document)
                                    : isAltered  ? withdrawClaimOfPdfa(document)
                                                 : "";
        if (!warning.empty())
            warnings.push_back(warning);
        assembly_.write(file_, params_.pdfa);
    }

private:
    Object addBlank(Size pixels, Size2f dpi)
    {
        dpi = dpi.empty() ? Size2f(300, 300) : dpi;
        warnOfSignature(true);
        return assembly_.addBlank({pixels.width / double{dpi.width}, pixels.height / double{dpi.height}});
    }

    void complete(const Object& page, const std::vector<Layer>& layers, const OCRResult& result)
    {
        fillWith(page, layers, spool_);
        if (!result.words.empty())
            addWords(page, result, {}, font_, spool_);
        if (params_.upright)
            turnUpright(page, result);
    }

    bool copyJpeg(const SourcePage& source, const OCRResult& result)
    {
        const std::string bytes = params_.picture == PDF_PICTURE_ORIGINAL ? source.reader->bytes().all() : "";
        if (bytes.empty() || !canEmbedJpeg(bytes, params_.pdfa))
            return false;
        const JpegHeader header = parseJpeg(bytes);
        const Size size = header.placement.orientation >= 5 ? Size(header.size.height, header.size.width) : header.size;
        Object page = addBlank(size, source.dpiIsChosen ? source.dpi : plausibleDpi(size, source.dpi));
        complete(page, {layerOfJpeg(bytes, spool_, *page.getOwningQPDF())}, result);
        return true;
    }

    void change(const Object& page, const SourcePage& source, const OCRResult& result)
    {
        Content content = contentOf(page);
        bool needsWords = !result.words.empty() && (!content.hasText() || params_.text != PDF_TEXT_KEEP);
        if (needsWords && params_.text == PDF_TEXT_REPLACE && content.hiddenBytes > 0)
            removeHiddenText(page, content);
        if (content.isScan() && restyleImages(content, params_.picture, spool_))
            isChanged_ = hasNewPictures_ = true;
        if (params_.pdfa && archiver_.prepare(page, contentOf(page)) && content.hiddenBytes > 0 &&
            contentOf(page).hiddenBytes == 0)
        {
            needsWords = !result.words.empty();
            if (!needsWords || params_.text == PDF_TEXT_KEEP)
                warnings.push_back(
                    format("page %d: it had to be drawn anew for PDF/A, without the hidden text that it had",
                           source.index + 1));
        }
        if (needsWords)
            isChanged_ =
                addWords(page, result, params_.text == PDF_TEXT_ADD ? std::vector<Matx33d>() : content.visibleText,
                         font_, spool_) ||
                isChanged_;
        const bool isTurned = params_.upright && turnUpright(page, result);
        isChanged_ = isChanged_ || isTurned || params_.pdfa || (needsWords && content.hiddenBytes > 0);
    }

    void warnOfSignature(bool isBroken)
    {
        if (isBroken && assembly_.isSigned() && !std::exchange(hasWarnedOfSignature_, true))
            warnings.emplace_back("it is digitally signed, and the signature will not be valid in the new PDF");
    }

    Storage& file_;
    WriterParams params_;
    Spool spool_;
    Assembly assembly_;
    Archiver archiver_;
    InvisibleFont font_;
    bool isChanged_ = false, hasNewPictures_ = false, hasWarnedOfSignature_ = false;
};

} // namespace
} // namespace pdf

std::unique_ptr<Encoder> makePdfEncoder(Storage& file, std::shared_ptr<Storage> spool, const std::string& title,
                                        const WriterParams& params)
{
    return std::make_unique<pdf::PdfEncoder>(file, std::move(spool), title, params);
}

} // namespace cv::nick
