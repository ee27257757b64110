// SPDX-License-Identifier: Apache-2.0
// The PP-OCRv6 models as an engine, alone or behind Tesseract.
#include "engines/neural/alphabet.hpp"
#include "engines/neural/detector.hpp"
#include "engines/neural/models.hpp"
#include "engines/neural/recogniser.hpp"
#include "engines/words.hpp"
#include "support/images/checks.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

/// What all engines of one OCR share.
struct Models
{
    Models(const ModelFiles& files, std::vector<std::string> languages_, const OCRParams& params)
        : detector(files.detector.path), recogniser(files.recogniser.path), languages(std::move(languages_)),
          whitelist(params.whitelist), prior(priorOf(recogniser.classes(), languages, whitelist))
    {
        // Files that load and do not fit should fail now, and not at the first page.
        const OCR::Progress none;
        ProgressMonitor monitor(0, none);
        const Mat1b blank(Recogniser::LINE_ROWS, Recogniser::LINE_ROWS, uchar{255});
        detectLines(detector, blank, 1, monitor);
        recogniser.read({blank}, prior);
    }

    OnnxModel detector;
    Recogniser recogniser;
    std::vector<std::string> languages;
    std::string whitelist;
    Mat1f prior;
};

std::shared_ptr<const Models> loadModels(const std::string& folder, const std::string& languages,
                                         const OCRParams& params)
{
    const ModelFiles files = findModels(folder);
    std::string commands;
    for (const ModelFile& file : {files.detector, files.recogniser})
        commands += file.path.empty() ? (commands.empty() ? "" : " && ") + file.command : "";
    if (!commands.empty())
        CV_Error(Error::StsObjectNotFound,
                 "the neural reader's models are not in " + files.folder + ". To get them, run: " + commands);
    return std::make_shared<Models>(files, splitLanguages(languages), params);
}

class NeuralEngine final : public Network
{
public:
    explicit NeuralEngine(std::shared_ptr<const Models> models) : models_(std::move(models)) {}

    Requirements requirements() const override
    {
        Requirements requirements;
        requirements.lineRows = Recogniser::LINE_ROWS;
        requirements.limitsAlphabet = !models_->whitelist.empty();
        return requirements;
    }

    ReadLine readViews(const std::vector<Mat>& views, const std::string& alphabet) override
    {
        const Recogniser& recogniser = models_->recogniser;
        if (alphabet != alphabet_)
        {
            alphabet_ = alphabet;
            prior_ = alphabet.empty() ? models_->prior : priorOf(recogniser.classes(), {}, alphabet);
        }
        ReadLine read{"", recogniser.read(views, prior_)};
        for (TextBox& word : read.words)
            word.language = languageOf(word.text);
        read.text = joinWords(read.words);
        // The network is sure of this for any ring, such as a hole in the paper.
        constexpr float RING = 55;
        if (read.text.size() == 1 && read.text.find_first_of("COco") == 0)
            read.words[0].confidence = std::min(read.words[0].confidence, RING);
        return read;
    }

    bool canWrite(char32_t point) const override
    {
        const std::vector<std::string>& classes = models_->recogniser.classes();
        return point < 0x7f || std::find(classes.begin(), classes.end(), encodeUtf8({point})) != classes.end();
    }

    std::vector<RotatedRect> findLines(const Mat& picture, double scale, ProgressMonitor& monitor) override
    {
        return detectLines(models_->detector, picture, scale, monitor);
    }

private:
    /// The network tells no language, so this is the first of the user's that has the word's script.
    std::string languageOf(const std::string& word) const
    {
        const bool isHan = Characters(word).cjkLetters > 0;
        for (const std::string& name : models_->languages)
        {
            if (isChineseOrJapanese(name) == isHan)
                return name;
        }
        return isHan ? "" : models_->languages.front();
    }

    std::shared_ptr<const Models> models_;
    std::string alphabet_;
    Mat1f prior_ = models_->prior;
};

/// Whether the networks can read all of these languages. If not, Tesseract has to.
bool areNeural(const std::string& languages)
{
    const std::vector<std::string> names = splitLanguages(languages);
    return std::all_of(names.begin(), names.end(), isNeuralLanguage);
}

bool areModelsInstalled()
{
    const ModelFiles files = findModels();
    try
    {
        return !files.detector.path.empty() && !files.recogniser.path.empty() && !onnxRuntimeVersion().empty();
    }
    catch (const Exception&)
    {
        return false;
    }
}

} // namespace

std::function<std::unique_ptr<Network>()> loadNetwork(const std::string& folder, const std::string& languages,
                                                      const OCRParams& params)
{
    return [models = loadModels(folder, languages, params)] { return std::make_unique<NeuralEngine>(models); };
}

Ptr<OCR> OCR::create(const String& languages, const OCRParams& params)
{
    if (params.prepare == PREPARE_NONE || !params.variables.empty() || !areNeural(languages) || !areModelsInstalled())
        return createTesseract(languages, params);
    return (isAvailable() ? createBest : createNeural)("", languages, params);
}

Ptr<OCR> OCR::createNeural(const String& modelFolder, const String& languages, const OCRParams& params)
{
    if (!params.variables.empty())
        rejectArgument("OCR::createNeural", "the variable " + params.variables.front(), "given",
                       "left out, since only Tesseract has variables");
    const auto startNetwork = loadNetwork(modelFolder, languages, params);
    if (!areNeural(languages))
        return createTesseract(languages, params);
    return createOCR([=] { return Engines{nullptr, startNetwork(), languages}; }, params);
}

Ptr<OCR> OCR::createBest(const String& modelFolder, const String& languages, const OCRParams& params)
{
    const auto startNetwork = loadNetwork(modelFolder, languages, params);
    if (!areNeural(languages))
        return createTesseract(languages, params);
    return createOCR([=] { return Engines{startTesseract(languages, params), startNetwork(), languages}; }, params);
}

} // namespace cv::nick
