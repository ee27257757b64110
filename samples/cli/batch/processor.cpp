// SPDX-License-Identifier: Apache-2.0
#include "batch/processor.hpp"

#include <opencv2/imgproc.hpp>

#include "batch/errors.hpp"
#include "batch/parts.hpp"
#include "support/lists.hpp"
#include "support/system/file.hpp"
#include "system/signals.hpp"

namespace cv::nick::batch {
namespace {

template <class Make>
auto setUp(const Make& make)
{
    try
    {
        return make();
    }
    catch (const Exception& error)
    {
        if (error.code == Error::StsBadArg)
            throw UsageError(error.err);
        throw SetupError(error.err);
    }
}

Ptr<OCR> makeOcr(const PageSettings& settings)
{
    if (settings.engine == ENGINE_TESSERACT)
        return OCR::createTesseract(settings.languages, settings.ocr);
    if (settings.engine == ENGINE_AUTO && settings.models.empty())
        return OCR::create(settings.languages, settings.ocr);
    return (settings.engine == ENGINE_NEURAL ? OCR::createNeural : OCR::createBest)(settings.models, settings.languages,
                                                                                    settings.ocr);
}

class LocalProcessor final : public Processor
{
public:
    explicit LocalProcessor(const PageSettings& settings)
        : settings_(settings),
          chooser_(makeChooser(workloadOf(settings), leavesDeviceOpen(settings) ? "cpu" : settings.device))
    {
        if (settings.command == Command::OCR)
            ocr_ = setUp([&] { return makeOcr(settings); });
    }

    std::vector<DeviceTime> deviceTimes(bool measures) override
    {
        const Ptr<DeviceChooser> chooser = makeChooser(workloadOf(settings_), "auto");
        if (measures)
            chooser->choose({1, 1});
        return mapped(filtered(chooser->devices(),
                               [](const DeviceInfo& one) { return one.index != DEVICE_CPU && one.problem.empty(); }),
                      [](const DeviceInfo& one) {
                          return DeviceTime{one.index, one.secondsPerCall, one.secondsPerPixel};
                      });
    }

    FileFacts inspect(const std::string& path) override
    {
        const PageReader& reader = open(path);
        return {reader.pageCount(), reader.damage(), reader.readingWarnings()};
    }

    int countParts(const PageTask& task) override { return static_cast<int>(partsOf(open(task.path), task).size()); }

    PageResult process(const PageTask& task) override
    {
        if (!task.device.empty() && std::exchange(chosen_, task.device) != task.device)
            chooser_ = makeChooser(workloadOf(settings_), task.device);
        const PageReader& reader = open(task.path);
        PageResult result = partsOf(reader, task).at(task.part);
        if (task.part + 1 == static_cast<int>(parts_.size()))
            parts_.clear();
        result.device = "cpu";
        if (ocr_)
        {
            const Mat picture = result.image;
            readText(reader, task.index, result);
            if (settings_.straightens && settings_.wantsPdf && settings_.writing.picture != PDF_PICTURE_BW &&
                !picture.empty() && (result.isNew || !result.staysInPdf || !reader.pageHasText(task.index)))
                whiten(picture, result);
        }
        else if (!result.image.empty())
        {
            const Mat page = std::exchange(result.image, Mat());
            run(page, result.image, result, [&](InputArray src, OutputArray dst) { convert(src, dst); });
            result.isNew = result.isNew || settings_.picture != PICTURE_ORIGINAL;
        }
        return result;
    }

    Comparison compare(const PageTask& page, const PageTask& reference) override
    {
        const auto pictureOf = [&](const PageTask& task) { return partsOf(open(task.path), task).front().image; };
        const Mat first = pictureOf(page), second = pictureOf(reference);
        parts_.clear();
        Comparison comparison;
        comparison.areAligned = findChanges(first, second, comparison.changes);
        return comparison;
    }

private:
    const PageReader& open(const std::string& path)
    {
        // The copies of two pipes may have one path.
        const std::string key = path + '\0' + changeStamp(fs::u8path(path));
        if (!reader_ || key != readerKey_)
        {
            parts_.clear();
            reader_ = openInput(path, settings_);
        }
        readerKey_ = key;
        return *reader_;
    }

    /** The page, straightened and split if that is asked for. The parts are kept until the last has been worked on.
    Of a page that stays in its PDF, this is the picture alone, and it is empty if that is to be left as it is. */
    const std::vector<PageResult>& partsOf(const PageReader& reader, const PageTask& task)
    {
        if (getNumThreads() != task.threads)
            setNumThreads(task.threads);
        if (!parts_.empty() && partsIndex_ == task.index)
            return parts_;
        parts_.clear();
        PageResult page;
        page.staysInPdf = reader.formatName() == "PDF" && (ocr_ || settings_.wantsPdf);
        page.dpiIsSure = !settings_.dpi.empty() || reader.formatName() == "PDF";
        const bool straightens = settings_.straightens && (!page.staysInPdf || reader.pageIsScan(task.index));
        if (!page.staysInPdf || straightens || (!ocr_ && settings_.command != Command::STRAIGHTEN))
            page.image = read(reader, task.index, page.staysInPdf ? PART_PICTURE : PART_ALL, page);
        else if (!ocr_)
            read(reader, task.index, PART_NOTHING, page);
        const auto withShapes = [&] { return read(reader, task.index, PART_PICTURE_AND_SHAPES, page); };
        parts_ =
            straightens && !page.image.empty() ? straightenedParts(page, settings_, withShapes) : std::vector{page};
        partsIndex_ = task.index;
        return parts_;
    }

    /// It sets the result's resolution, profile and warnings.
    Mat read(const PageReader& reader, int index, int part, PageResult& result) const
    {
        Mat page;
        PageNotes notes;
        const bool inColour = settings_.command != Command::THRESHOLD || settings_.straightens;
        result.dpi = reader.readPart(page, index, part, inColour, notes);
        result.warnings = notes.warnings;
        const bool keepsColours =
            ocr_ || (settings_.command == Command::STRAIGHTEN &&
                     (settings_.picture == PICTURE_ORIGINAL || settings_.picture == PICTURE_COLOUR));
        result.profile = keepsColours ? notes.profile : "";
        result.dpi = settings_.dpi.empty() ? result.dpi : settings_.dpi;
        return page;
    }

    template <class Work>
    void run(const Mat& page, Mat& output, PageResult& result, const Work& work) const
    {
        // OCR gives a device only the cleaning of the page, which is less than this share of its time.
        constexpr double CLEANING = 0.05;
        const int64 start = getTickCount();
        chooser_->run(page, output, [&](InputArray src, OutputArray dst) {
            work(src, dst);
            const bool kernelsRan = dst.isUMat() && lastExecution().launches > 0;
            result.device = kernelsRan ? std::to_string(chooser_->choose(page.size())) : "cpu";
        });
        result.pixels += static_cast<double>(page.total());
        result.seconds += (ocr_ ? CLEANING : 1) * static_cast<double>(getTickCount() - start) / getTickFrequency();
    }

    void readText(const PageReader& reader, int index, PageResult& result) const
    {
        const WriterParams& pdf = settings_.writing;
        // Typed text need not be read for a text layer, which leaves it out.
        const bool needsAll = settings_.wantsText || pdf.upright || pdf.text == PDF_TEXT_ADD;
        TextRequest request;
        request.wantsLayer = settings_.wantsPdf;
        request.pdfText = pdf.text;
        request.sawType = needsAll;
        request.wantsTyped = settings_.wantsText && pdf.text != PDF_TEXT_ADD && settings_.ocr.whitelist.empty() &&
                             settings_.ocr.mode != OCR_MODE_PLATE;
        const bool isCopied =
            result.staysInPdf || (reader.formatName() == "JPEG" && pdf.picture == PDF_PICTURE_ORIGINAL);
        Mat page = result.image;
        if (!settings_.wantsPdf || (isCopied && !result.isNew))
            result.image.release();
        if (result.staysInPdf && !needsAll && pdf.text == PDF_TEXT_KEEP && reader.pageHasText(index))
            return void(read(reader, index, PART_NOTHING, result));
        if (result.staysInPdf)
        {
            const std::string profile = result.profile;
            page = read(reader, index, needsAll ? PART_ALL : PART_UNTYPED, result);
            result.profile = profile;
            request.pixels = page.size();
            request.warp = result.warp;
            page = result.warp.apply(page);
        }
        const OCRResult words = recognize(page, result);
        result.text = reader.sortText(index, words, request, page);
        if (result.text.needsUntyped)
        {
            PageResult unused;
            Mat untyped = read(reader, index, PART_UNTYPED, unused);
            if (untyped.size() != request.pixels)
                resize(untyped, untyped, request.pixels, 0, 0, INTER_CUBIC);
            request.untyped = recognize(result.warp.apply(untyped), result);
            result.text = reader.sortText(index, words, request, page);
        }
        if (!words.otherLanguage.empty())
            result.warnings.push_back(format("page %d: the text looks like %s, and was read as %s; try -l %s",
                                             index + 1, words.otherLanguage.c_str(), settings_.languages.c_str(),
                                             words.otherLanguage.c_str()));
        if (result.text.isRedacted)
            result.warnings.push_back(
                format("page %d: the words that are marked for redaction have been left out of the text, but they "
                       "stay in the page until the redaction is applied",
                       index + 1));
    }

    void convert(InputArray src, OutputArray dst) const
    {
        if (settings_.command == Command::THRESHOLD)
            localThreshold(src, dst, settings_.method, settings_.window, settings_.k);
        else if (settings_.command == Command::FINGERPRINT)
            fingerprint(src, dst);
        else if (settings_.command == Command::BINARIZE || settings_.picture == PICTURE_BW)
            binarize(src, dst, settings_.strokeWidth, settings_.polarity, settings_.moreInk);
        else if (settings_.picture == PICTURE_ORIGINAL)
            src.copyTo(dst);
        else
            flatten(src, dst, 0, POLARITY_AUTO, settings_.picture == PICTURE_COLOUR);
    }

    /// It sets the result's device.
    OCRResult recognize(const Mat& page, PageResult& result) const
    {
        OCRResult words;
        Mat nothing;
        run(page, nothing, result, [&](InputArray src, OutputArray dst) {
            UMat uploaded;
            if (dst.isUMat())
                src.copyTo(uploaded);
            words = ocr_->recognize(dst.isUMat() ? _InputArray(uploaded) : src, result.dpi,
                                    [](double) { return isInterrupted() ? throw Interrupted() : true; });
        });
        return words;
    }

    PageSettings settings_;
    Ptr<DeviceChooser> chooser_;
    std::string chosen_;
    Ptr<OCR> ocr_;
    Ptr<PageReader> reader_;
    std::string readerKey_;
    std::vector<PageResult> parts_;
    int partsIndex_ = 0;
};

} // namespace

std::unique_ptr<Processor> makeProcessor(const PageSettings& settings)
{
    return std::make_unique<LocalProcessor>(settings);
}

Ptr<PageReader> openInput(const std::string& path, const PageSettings& settings)
{
    const bool ocr = settings.command == Command::OCR;
    const double maxPixels = settings.maxPixels > 0 ? settings.maxPixels : ocr ? MAX_PIXELS_FOR_OCR : MAX_PIXELS;
    constexpr int MAX_OCR_SIDE = 32766;
    ReaderParams params;
    params.maxPixels = maxPixels;
    params.maxSide = ocr ? MAX_OCR_SIDE : params.maxSide;
    params.password = settings.password;
    params.salvage = settings.salvage;
    return PageReader::create(path, params);
}

int workloadOf(const PageSettings& settings)
{
    if (settings.command == Command::THRESHOLD)
        return settings.method;
    return settings.command == Command::OCR ? WORKLOAD_OCR : WORKLOAD_BINARIZE;
}

bool leavesDeviceOpen(const PageSettings& settings)
{
    const char* variable = std::getenv("OPENCV_NICK_DEVICE");
    return settings.device == "auto" && (variable == nullptr || *variable == '\0' || variable == settings.device);
}

Ptr<DeviceChooser> makeChooser(int workload, const std::string& device)
{
    return setUp([&] { return DeviceChooser::createFor(workload, device); });
}

} // namespace cv::nick::batch
