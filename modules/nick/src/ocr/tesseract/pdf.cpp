// SPDX-License-Identifier: Apache-2.0
// SearchablePdf: the file's objects, with pictures that Leptonica compresses.
#include <map>

#include <allheaders.h>

#include "document/clean.hpp"
#include "ocr/dpi.hpp"
#include "ocr/output/pdf_text.hpp"
#include "ocr/output/text.hpp"
#include "ocr/prepare.hpp"
#include "ocr/tesseract/pix.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick {
namespace {

constexpr const char* ADD_PAGE = "SearchablePdf::addPage";

std::string stream(const std::string& entries, const std::string& bytes)
{
    return "<< " + entries + " /Length " + std::to_string(bytes.size()) + " >>\nstream\n" + bytes + "\nendstream";
}

std::string pictureStream(const Mat& picture)
{
    constexpr int JPEG_QUALITY = 85;
    const bool isGrey = picture.channels() == 1;
    const bool twoTones = isGrey && countNonZero((picture != 0) & (picture != 255)) == 0;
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

class Pdf final : public SearchablePdf
{
public:
    explicit Pdf(const String& title)
    {
        add(format("<< /Type /Catalog /Pages %d 0 R >>", PAGE_TREE));
        add(""); // written last, when its pages are known
        add("<< /Producer (cv::nick) /Title <feff" + utf16Digits(decodeUtf8(title)) + "> >>");
        add(stream("", emptyGlyph()));
    }

    void addPage(InputArray picture, const OCRResult& result, Size2f dpi) override
    {
        constexpr double POINTS_PER_INCH = 72;
        checkPage(ADD_PAGE, "picture", picture);
        checkDpi(ADD_PAGE, dpi);
        const Size size = picture.size();
        if (size != result.imageSize)
            rejectArgument(ADD_PAGE, "picture", format("%dx%d", size.width, size.height),
                           format("the size that was read, %dx%d", result.imageSize.width, result.imageSize.height));
        dpi = dpi.empty() ? Size2f(300, 300) : dpi;
        const Size2d pixel(POINTS_PER_INCH / dpi.width, POINTS_PER_INCH / dpi.height);

        std::set<unsigned> fonts;
        std::ostringstream content = neutralStream(), page = neutralStream();
        content.precision(7);
        content << pixel.width << " 0 0 " << pixel.height << " 0 0 cm\nq " << size.width << " 0 0 " << size.height
                << " 0 0 cm /Picture Do Q\n"
                << drawWords(result, fonts);
        const size_t image = add(pictureStream(toEightBitPicture(picture)));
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

    std::vector<uchar> bytes() const override
    {
        if (pages_.empty())
            CV_Error(Error::StsError, "a PDF needs at least one page");
        std::string tree = format("<< /Type /Pages /Count %zu /Kids [", pages_.size());
        for (const size_t page : pages_)
            tree += format(" %zu 0 R", page);
        tree += " ] >>";

        std::vector<uchar> file;
        const auto write = [&](const std::string& text) { file.insert(file.end(), text.begin(), text.end()); };
        std::string index = format("xref\n0 %zu\n0000000000 65535 f \n", objects_.size() + 1);
        write("%PDF-1.4\n%\xb5\xb6\xb7\xb8\n");
        for (size_t number = 1; number <= objects_.size(); number++)
        {
            index += format("%010zu 00000 n \n", file.size());
            write(format("%zu 0 obj\n", number));
            write(number == PAGE_TREE ? tree : objects_[number - 1]);
            write("\nendobj\n");
        }
        write(index + format("trailer\n<< /Size %zu /Root %d 0 R /Info %d 0 R >>\nstartxref\n%zu\n%%%%EOF\n",
                             objects_.size() + 1, CATALOG, INFO, file.size()));
        return file;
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

    size_t add(std::string object)
    {
        objects_.push_back(std::move(object));
        return objects_.size();
    }

    std::vector<std::string> objects_;
    std::vector<size_t> pages_;
    std::map<unsigned, size_t> fonts_;
};

} // namespace

Ptr<SearchablePdf> SearchablePdf::create(const String& title)
{
    return makePtr<Pdf>(title);
}

} // namespace cv::nick
