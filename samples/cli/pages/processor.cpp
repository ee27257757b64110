// SPDX-License-Identifier: Apache-2.0
#include "pages/processor.hpp"

#include "errors.hpp"
#include "pages/pdf_reader.hpp"
#include "system/signals.hpp"

namespace cli {
namespace {

template <class Make>
auto setUp(const Make& make)
{
    try
    {
        return make();
    }
    catch (const cv::Exception& error)
    {
        if (error.code == cv::Error::StsBadArg)
            throw UsageError(error.err);
        throw SetupError(error.err);
    }
}

class LocalProcessor final : public Processor
{
public:
    explicit LocalProcessor(const PageSettings& settings) : settings_(settings), chooser_(makeChooser(settings.device))
    {
        if (settings.command == Command::OCR)
            ocr_ = setUp([&] { return cv::nick::OCR::create(settings.languages, settings.ocr); });
    }

    bool alwaysUsesCpu() override
    {
        return chooser_->choose({1, 1}) == cv::nick::DEVICE_CPU &&
               chooser_->choose({30000, 30000}) == cv::nick::DEVICE_CPU;
    }

    int countPages(const std::string& path) override { return open(path).pageCount(); }

    PageResult process(const PageTask& task) override
    {
        if (cv::getNumThreads() != task.threads)
            cv::setNumThreads(task.threads);
        cv::Mat page;
        PageResult result;
        result.dpi = open(task.path).read(page, task.index, static_cast<bool>(ocr_));
        if (!settings_.dpi.empty())
            result.dpi = settings_.dpi;
        result.device = "cpu";
        chooser_->run(page, result.image, [&](cv::InputArray src, cv::OutputArray dst) {
            ocr_ ? recognize(src, dst, result) : convert(src, dst);
            if (dst.isUMat() && cv::nick::lastExecution().launches > 0)
                result.device = std::to_string(chooser_->choose(page.size()));
        });
        if (ocr_ && settings_.wantsPdf && settings_.pdfInBlackAndWhite == 0)
            result.image = page;
        return result;
    }

private:
    const cv::nick::PageReader& open(const std::string& path)
    {
        if (!reader_ || path != readerPath_)
            reader_ = openPages(path, settings_.maxPixels);
        readerPath_ = path;
        return *reader_;
    }

    void convert(cv::InputArray src, cv::OutputArray dst) const
    {
        if (settings_.command == Command::THRESHOLD)
            cv::nick::nickThreshold(src, dst, settings_.window, settings_.k);
        else
            cv::nick::binarize(src, dst, settings_.strokeWidth, settings_.polarity, settings_.moreInk);
    }

    void recognize(cv::InputArray src, cv::OutputArray dst, PageResult& result) const
    {
        cv::UMat uploaded;
        if (dst.isUMat())
            src.copyTo(uploaded);
        const cv::_InputArray page = dst.isUMat() ? cv::_InputArray(uploaded) : src;
        result.text =
            ocr_->recognize(page, result.dpi, [](double) { return isInterrupted() ? throw Interrupted() : true; });
        if (settings_.wantsPdf && settings_.pdfInBlackAndWhite != 0)
            cv::nick::binarize(page, dst);
    }

    PageSettings settings_;
    cv::Ptr<cv::nick::DeviceChooser> chooser_;
    cv::Ptr<cv::nick::OCR> ocr_;
    cv::Ptr<cv::nick::PageReader> reader_;
    std::string readerPath_;
};

} // namespace

std::unique_ptr<Processor> makeProcessor(const PageSettings& settings)
{
    return std::make_unique<LocalProcessor>(settings);
}

cv::Ptr<cv::nick::DeviceChooser> makeChooser(const std::string& device)
{
    return setUp([&] { return cv::nick::DeviceChooser::create(device); });
}

} // namespace cli
