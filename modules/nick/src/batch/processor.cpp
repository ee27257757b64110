// SPDX-License-Identifier: Apache-2.0
#include "batch/processor.hpp"

#include "base/system/file.hpp"
#include "base/system/signals.hpp"
#include "batch/errors.hpp"
#include "ocr/limits.hpp"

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
        return OCR::create(settings.languages, settings.ocr);
    return (settings.engine == ENGINE_NEURAL ? OCR::createNeural : OCR::createBest)(settings.models, settings.languages,
                                                                                    settings.ocr);
}

std::vector<PageResult> straightenedParts(PageResult page, const PageSettings& settings)
{
    Mat flat;
    straighten(page.image, flat, Mat(settings.corners).reshape(settings.corners.empty() ? 1 : 2));
    const int gutter = settings.splits ? findGutter(flat) : 0;
    page.isNew = gutter > 0 || flat.size() != page.image.size() || norm(flat, page.image, NORM_INF) > 0;
    page.image = flat;
    if (gutter == 0)
        return {page};
    std::vector<PageResult> parts(2, page);
    parts[0].image = flat.colRange(0, gutter).clone();
    parts[1].image = flat.colRange(gutter, flat.cols).clone();
    return parts;
}

class LocalProcessor final : public Processor
{
public:
    explicit LocalProcessor(const PageSettings& settings)
        : settings_(settings), chooser_(makeChooser(workloadOf(settings), settings.device))
    {
        if (settings.command == Command::OCR)
            ocr_ = setUp([&] { return makeOcr(settings); });
    }

    bool alwaysUsesCpu(int workload) override
    {
        const Ptr<DeviceChooser> chooser = makeChooser(workload, settings_.device);
        return chooser->choose({1, 1}) == DEVICE_CPU && chooser->choose({30000, 30000}) == DEVICE_CPU;
    }

    FileSurvey survey(const std::string& path) override
    {
        const FileReader& reader = open(path);
        return {reader.pageCount(), reader.damage(), reader.readingWarnings()};
    }

    int countParts(const PageTask& task) override
    {
        const FileReader& reader = open(task.path);
        return isLeftWhole(reader, task.index) ? 1 : static_cast<int>(partsOf(reader, task).size());
    }

    PageResult process(const PageTask& task) override
    {
        const FileReader& reader = open(task.path);
        if (needsNoReading(reader, task.index))
        {
            PageResult result;
            result.device = "cpu";
            reader.check(task.index, result.warnings);
            return result;
        }
        PageResult result = partsOf(reader, task).at(task.part);
        if (task.part + 1 == static_cast<int>(parts_.size()))
            parts_.clear();
        const Mat page = std::exchange(result.image, Mat());
        chooser_->run(page, result.image, [&](InputArray src, OutputArray dst) {
            ocr_ ? recognize(src, dst, result) : convert(src, dst);
            const bool kernelsRan = dst.isUMat() && lastExecution().launches > 0;
            result.device = kernelsRan ? std::to_string(chooser_->choose(page.size())) : "cpu";
        });
        const bool isCopied = reader.format() == "PDF" ||
                              (reader.format() == "JPEG" && settings_.writing.picture == PDF_PICTURE_ORIGINAL);
        if (ocr_ && settings_.wantsPdf && (!isCopied || result.isNew))
            result.image = page;
        return result;
    }

private:
    const FileReader& open(const std::string& path)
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

    /// A new picture in the place of such a page would lose its text and links.
    bool isLeftWhole(const FileReader& reader, int index) const { return ocr_ && reader.pageHasText(index); }

    /// The page, straightened and split if that is asked for. The parts are kept until the last has been worked on.
    const std::vector<PageResult>& partsOf(const FileReader& reader, const PageTask& task)
    {
        if (getNumThreads() != task.threads)
            setNumThreads(task.threads);
        if (!parts_.empty() && partsIndex_ == task.index)
            return parts_;
        parts_.clear();
        PageResult page;
        const bool inColour = ocr_ || settings_.straightens || settings_.command == Command::FINGERPRINT;
        page.dpi = reader.read(page.image, task.index, inColour, page.warnings);
        page.dpiIsSure = !settings_.dpi.empty() || reader.format() == "PDF";
        if (!settings_.dpi.empty())
            page.dpi = settings_.dpi;
        const bool straightens = settings_.straightens && !isLeftWhole(reader, task.index);
        parts_ = straightens ? straightenedParts(page, settings_) : std::vector{page};
        partsIndex_ = task.index;
        return parts_;
    }

    bool needsNoReading(const FileReader& reader, int index) const
    {
        const WriterParams& pdf = settings_.writing;
        return ocr_ && !settings_.wantsText && pdf.text == PDF_TEXT_KEEP && !pdf.upright && !pdf.pdfa &&
               reader.pageHasText(index);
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

    void recognize(InputArray src, OutputArray dst, PageResult& result) const
    {
        UMat uploaded;
        if (dst.isUMat())
            src.copyTo(uploaded);
        const _InputArray page = dst.isUMat() ? _InputArray(uploaded) : src;
        result.text =
            ocr_->recognize(page, result.dpi, [](double) { return isInterrupted() ? throw Interrupted() : true; });
    }

    PageSettings settings_;
    Ptr<DeviceChooser> chooser_;
    Ptr<OCR> ocr_;
    Ptr<FileReader> reader_;
    std::string readerKey_;
    std::vector<PageResult> parts_;
    int partsIndex_ = 0;
};

} // namespace

std::unique_ptr<Processor> makeProcessor(const PageSettings& settings)
{
    return std::make_unique<LocalProcessor>(settings);
}

Ptr<FileReader> openInput(const std::string& path, const PageSettings& settings)
{
    const bool ocr = settings.command == Command::OCR;
    const double maxPixels = settings.maxPixels > 0 ? settings.maxPixels : ocr ? MAX_PIXELS_FOR_OCR : MAX_PIXELS;
    return FileReader::open(path,
                            {{maxPixels, false, ocr ? MAX_OCR_SIDE : INT_MAX}, settings.password, settings.salvage});
}

int workloadOf(const PageSettings& settings)
{
    if (settings.command == Command::THRESHOLD)
        return settings.method;
    return settings.command == Command::OCR ? WORKLOAD_OCR : WORKLOAD_BINARIZE;
}

Ptr<DeviceChooser> makeChooser(int workload, const std::string& device)
{
    return setUp([&] { return DeviceChooser::createFor(workload, device); });
}

} // namespace cv::nick::batch
