// SPDX-License-Identifier: Apache-2.0
#include "opencv2/nick/ocr.hpp"

#include <algorithm>
#include <mutex>
#include <sstream>

#include "checks.hpp"
#include "opencv2/nick/document.hpp"
#include "opencv2/nick/threshold.hpp"

#ifdef NICK_HAVE_TESSERACT
#include <tesseract/baseapi.h>
#include <tesseract/resultiterator.h>

#include "ocr/pix.hpp"
#endif

namespace cv::nick {

OCR::~OCR() = default;

#ifdef NICK_HAVE_TESSERACT
namespace {

std::string takeText(const char* text)
{
    const std::unique_ptr<const char[]> owner(text);
    return text == nullptr ? "" : text;
}

template <class Image>
void prepare(InputArray image, OwnedPix& layout, OwnedPix& grey)
{
    Image flat, binary;
    flatten(image, flat);
    nickThreshold(flat, binary);
    layout = binaryPix(_InputArray(binary).getMat());
    grey = greyPix(_InputArray(flat).getMat());
}

class TesseractOCR final : public OCR
{
public:
    explicit TesseractOCR(const String& languages)
    {
        api_.SetVariable("debug_file", "/dev/null");
        api_.Init(nullptr, languages.c_str());
        std::vector<std::string> loaded;
        api_.GetLoadedLanguagesAsVector(&loaded);
        std::istringstream names(languages + "+");
        for (std::string name; std::getline(names, name, '+');)
        {
            if (std::find(loaded.begin(), loaded.end(), name) == loaded.end())
                rejectArgument("OCR::create", "language", "'" + name + "'",
                               "installed (apt install tesseract-ocr-" + name + ")");
        }
        api_.SetPageSegMode(tesseract::PSM_AUTO);
    }

    OCRResult recognize(InputArray image) override
    {
        checkImage("OCR::recognize", "image", image, {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1});
        if (std::max(image.cols(), image.rows()) > INT16_MAX)
            rejectArgument("OCR::recognize", "image", format("%dx%d", image.cols(), image.rows()),
                           "at most 32767 a side");
        OwnedPix layout, grey;
        (image.isUMat() ? prepare<UMat> : prepare<Mat>)(image, layout, grey);

        const std::lock_guard lock(mutex_);
        api_.SetImage(layout.get());
        api_.SetInputImage(grey.release());
        if (api_.Recognize(nullptr) != 0)
            CV_Error(Error::StsError, "Tesseract could not read the image");
        OCRResult result;
        result.text = takeText(api_.GetUTF8Text());
        const std::unique_ptr<tesseract::ResultIterator> word(api_.GetIterator());
        for (bool more = word != nullptr; more; more = word->Next(tesseract::RIL_WORD))
        {
            Point from, to;
            const std::string text = takeText(word->GetUTF8Text(tesseract::RIL_WORD));
            if (text.find_first_not_of(' ') != std::string::npos &&
                word->BoundingBox(tesseract::RIL_WORD, &from.x, &from.y, &to.x, &to.y))
                result.words.push_back({text, Rect(from, to), word->Confidence(tesseract::RIL_WORD)});
        }
        return result;
    }

private:
    std::mutex mutex_;
    tesseract::TessBaseAPI api_;
};

} // namespace

Ptr<OCR> OCR::create(const String& languages)
{
    return makePtr<TesseractOCR>(languages);
}
#else
Ptr<OCR> OCR::create(const String& /*languages*/)
{
    CV_Error(Error::StsNotImplemented, "cv::nick was built without Tesseract");
}
#endif

} // namespace cv::nick
