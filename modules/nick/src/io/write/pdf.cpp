// SPDX-License-Identifier: Apache-2.0
// A PDF's objects, with pictures that Leptonica compresses.
#include <map>

#include <allheaders.h>

#include "base/pix.hpp"
#include "base/text.hpp"
#include "io/results/outline.hpp"
#include "io/write/bits.hpp"
#include "io/write/encoders.hpp"
#include "io/write/pdf_text.hpp"

namespace cv::nick {
namespace {

std::string stream(const std::string& entries, const std::string& bytes)
{
    return "<< " + entries + " /Length " + std::to_string(bytes.size()) + " >>\nstream\n" + bytes + "\nendstream";
}

std::string pictureStream(const Mat& picture)
{
    constexpr int JPEG_QUALITY = 85;
    const bool isGrey = picture.channels() == 1;
    const bool twoTones = !packBits(picture, 0).empty();
    const OwnedPix pix = twoTones ? binaryPix(picture) : picturePix(picture);
    L_COMP_DATA* data = nullptr;
    if (pixGenerateCIData(pix.get(), twoTones ? L_G4_ENCODE : L_JPEG_ENCODE, JPEG_QUALITY, 0, &data) != 0 ||
        data == nullptr)
        CV_Error(Error::StsError, "Leptonica could not compress the picture; it needs a temporary folder to write to");
    const std::string bytes(data->datacomp, data->datacomp + data->nbytescomp);
    l_CIDataDestroy(&data);
    const std::string encoding = twoTones
                                     ? format("1 /Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns %d /Rows %d >>",
                                              picture.cols, picture.rows)
                                     : "8 /Filter /DCTDecode";
    return stream(
        format("/Type /XObject /Subtype /Image /Width %d /Height %d /ColorSpace /Device%s /BitsPerComponent %s",
               picture.cols, picture.rows, isGrey ? "Gray" : "RGB", encoding.c_str()),
        bytes);
}

class PdfEncoder final : public Encoder
{
public:
    PdfEncoder(Draft& draft, const std::string& title) : draft_(draft)
    {
        write("%PDF-1.4\n%\xb5\xb6\xb7\xb8\n");
        add(format("<< /Type /Catalog /Pages %d 0 R >>", PAGE_TREE));
        offsets_.push_back(0); // the page tree is written last, when its pages are known
        add("<< /Producer (cv::nick) /Title <feff" + utf16Digits(decodeUtf8(title)) + "> >>");
        add(stream("", emptyGlyph()));
    }

    void addPage(const Mat& picture, Size2f dpi, const OCRResult& result) override
    {
        constexpr double POINTS_PER_INCH = 72;
        checkNumbers(result);
        const Size size = picture.size();
        dpi = dpi.empty() ? Size2f(300, 300) : dpi;
        const Size2d pixel(POINTS_PER_INCH / dpi.width, POINTS_PER_INCH / dpi.height);

        std::set<unsigned> fonts;
        std::ostringstream content = neutralStream(), page = neutralStream();
        content.precision(7);
        page.precision(7);
        content << pixel.width << " 0 0 " << pixel.height << " 0 0 cm\nq " << size.width << " 0 0 " << size.height
                << " 0 0 cm /Picture Do Q\n"
                << drawWords(result, fonts);
        const size_t image = add(pictureStream(picture));
        page << "<< /Type /Page /Parent " << PAGE_TREE << " 0 R /MediaBox [0 0 " << size.width * pixel.width << ' '
             << size.height * pixel.height << "] /Contents " << add(stream("", content.str()))
             << " 0 R /Resources << /XObject << /Picture " << image << " 0 R >> /Font <<";
        for (const unsigned font : fonts)
        {
            if (fonts_.count(font) == 0)
                fonts_[font] = add(fontDictionary(GLYPH, add(stream("", unicodeMap(font)))));
            page << " /F" << font << ' ' << fonts_[font] << " 0 R";
        }
        pages_.push_back(add(page.str() + " >> >> >>"));
    }

    void finish() override
    {
        std::string tree = format("<< /Type /Pages /Count %zu /Kids [", pages_.size());
        for (const size_t page : pages_)
            tree += format(" %zu 0 R", page);
        writeObject(PAGE_TREE, tree + " ] >>");

        const size_t index = size_;
        write(format("xref\n0 %zu\n0000000000 65535 f \n", offsets_.size() + 1));
        for (const size_t offset : offsets_)
            write(format("%010zu 00000 n \n", offset));
        write(format("trailer\n<< /Size %zu /Root %d 0 R /Info %d 0 R >>\nstartxref\n%zu\n%%%%EOF\n",
                     offsets_.size() + 1, CATALOG, INFO, index));
    }

private:
    /// The numbers of the objects that the constructor adds.
    enum
    {
        CATALOG = 1,
        PAGE_TREE,
        INFO,
        GLYPH
    };

    void write(const std::string& bytes)
    {
        draft_.write(bytes);
        size_ += bytes.size();
    }

    void writeObject(size_t number, const std::string& object)
    {
        offsets_[number - 1] = size_;
        write(format("%zu 0 obj\n", number) + object + "\nendobj\n");
    }

    size_t add(const std::string& object)
    {
        offsets_.push_back(0);
        writeObject(offsets_.size(), object);
        return offsets_.size();
    }

    Draft& draft_;
    size_t size_ = 0;
    std::vector<size_t> offsets_, pages_;
    std::map<unsigned, size_t> fonts_;
};

} // namespace

std::unique_ptr<Encoder> makePdfEncoder(Draft& draft, const std::string& title)
{
    return std::make_unique<PdfEncoder>(draft, title);
}

} // namespace cv::nick
