// SPDX-License-Identifier: Apache-2.0
#include "engines/neural/recogniser.hpp"

#include <filesystem>

#include <opencv2/imgproc.hpp>

#include "engines/neural/models.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

constexpr int STRIDE = 8; // columns for each step of the output
// Longer lines are cut, because the network's time and memory grow faster than their length.
constexpr int MAX_COLUMNS = 2400;
// The network underrates spaces, so one with this probability is accepted.
constexpr float LIKELY_SPACE = 0.15F;

/// A character, at the step where the network is surest of it.
struct DecodedChar
{
    int kind;
    int step;
    float likelihood;
    float spaceBefore; ///< the likelihood of a space since the last one
};

/// Greedy CTC decoding: takes the likeliest class at each step, and drops repeats and blanks.
std::vector<DecodedChar> decode(const Mat1f& steps, const Mat1f& prior, float blankWeight)
{
    // With less weight on the allowed classes, the character is one that is not allowed, and is not replaced by a
    // guess.
    constexpr float MIN_TOTAL = 0.05F;
    const int space = steps.cols - 1;
    std::vector<DecodedChar> decoded;
    Mat1f weighted;
    float noSpace = 1;
    for (int step = 0, previous = 0; step < steps.rows; step++)
    {
        noSpace *= 1 - steps(step, space);
        int kind = 0;
        if (steps(step, 0) * blankWeight < 1 - steps(step, 0))
        {
            multiply(steps.row(step), prior, weighted);
            const auto total = static_cast<float>(sum(weighted)[0]);
            weighted(0) *= blankWeight;
            kind = static_cast<int>(std::max_element(weighted[0], weighted[0] + weighted.cols) - weighted[0]);
            kind = kind == space || total < MIN_TOTAL ? 0 : kind;
            const float likelihood = weighted(kind) / std::max(total, 0.5F);
            if (kind != 0 && kind != previous)
                decoded.push_back({kind, step, likelihood, 1 - std::exchange(noSpace, 1.F)});
            else if (kind != 0)
                decoded.back().likelihood = std::max(decoded.back().likelihood, likelihood);
        }
        previous = kind;
    }
    return decoded;
}

/// The lightest less the darkest pixel of each column.
Mat1b contrastOf(const Mat& line)
{
    const Mat grey = greyPicture(line);
    Mat columnMax, columnMin;
    reduce(grey, columnMax, 0, REDUCE_MAX);
    reduce(grey, columnMin, 0, REDUCE_MIN);
    return columnMax - columnMin;
}

/// The middle of the plainest stretch in the second half of the line, which is likely a space.
int gapIn(const Mat& line)
{
    Mat1b contrast = contrastOf(line);
    blur(contrast, contrast, Size(line.rows / 3, 1));
    return static_cast<int>(std::min_element(contrast[0] + line.cols / 2, contrast[0] + line.cols) - contrast[0]);
}

/// The network drops and invents spaces, so each gap is compared with those that it is sure of.
void rescoreSpaces(std::vector<DecodedChar>& decoded, const Mat& line, double stride)
{
    // A gap is wide or narrow at these shares of a space. That outweighs the network only where it has some doubt.
    constexpr float SURE = 0.8F, WIDE = 0.85F, NARROW = 0.35F, IF_WIDE = 50, IF_NARROW = 0.17F;
    const Mat1b contrast = contrastOf(line.rowRange(line.rows / 4, line.rows * 4 / 5));
    const int plain = quantileOf(std::vector<int>(contrast.begin(), contrast.end()), 0.9) / 3;
    std::vector<int> gaps(decoded.size()), spaces;
    for (size_t i = 1; i < decoded.size(); i++)
    {
        const int end = std::min(cvRound((decoded[i].step + 0.5) * stride), line.cols);
        for (int x = cvRound((decoded[i - 1].step + 0.5) * stride), run = 0; x < end; x++)
            gaps[i] = std::max(gaps[i], run = contrast(x) <= plain ? run + 1 : 0);
        if (decoded[i].spaceBefore > SURE)
            spaces.push_back(gaps[i]);
    }
    const auto space = static_cast<float>(median(spaces));
    if (spaces.size() < 2 || space < static_cast<float>(line.rows) / 8)
        return;
    for (size_t i = 1; i < decoded.size(); i++)
    {
        const float share = static_cast<float>(gaps[i]) / space;
        decoded[i].spaceBefore *= share > WIDE ? IF_WIDE : share < NARROW ? IF_NARROW : 1;
    }
}

} // namespace

Recogniser::Recogniser(const std::string& path) : model_(path), classes_{""}
{
    std::istringstream listed(model_.metadata("character"));
    for (std::string character; std::getline(listed, character);)
        classes_.push_back(character);
    if (classes_.size() == 1)
    {
        const std::string configuration = std::filesystem::u8path(path).replace_extension(".yml").u8string();
        try
        {
            classes_ = joined(std::vector{classes_, readAlphabet(configuration)});
        }
        catch (const std::runtime_error& failure)
        {
            model_.reject("it has no alphabet of its own, and none can be read from " + configuration + " (" +
                          failure.what() + ")");
        }
    }
    classes_.emplace_back(" ");
    if (countIf(classes_, [](const std::string& text) { return text.empty(); }) > 1)
        model_.reject("its alphabet has an empty entry");
}

std::vector<TextBox> Recogniser::read(const std::vector<Mat>& views, const Mat1f& prior) const
{
    const Mat& line = views.front();
    std::vector<TextBox> words;
    for (int from = 0, to = 0; from < line.cols; from = to)
    {
        to = line.cols - from <= MAX_COLUMNS ? line.cols : from + gapIn(line.colRange(from, from + MAX_COLUMNS));
        for (const TextBox& word :
             readPiece(mapped(views, [&](const Mat& view) { return view.colRange(from, to); }), prior))
            words.emplace_back(word).box.x += from;
    }
    return words;
}

Mat1f Recogniser::likelihoodsOf(const std::vector<Mat>& views, int columns) const
{
    Mat1f sum;
    for (const Mat& view : views)
    {
        // The network was trained on lines that end in mid-grey.
        Mat padded;
        copyMakeBorder(view, padded, 0, 0, 0, columns - view.cols, BORDER_CONSTANT | BORDER_ISOLATED, Scalar::all(127));
        const OnnxModel::Output output = model_.run(padded, Scalar::all(0.5), Scalar::all(0.5));
        if (static_cast<size_t>(output.values.cols) != classes_.size())
            model_.reject(format("it has %d classes, and its alphabet %zu", output.values.cols, classes_.size()));
        const double share = 1 / static_cast<double>(views.size());
        if (sum.empty())
            output.values.convertTo(sum, CV_32F, share);
        else
            scaleAdd(output.values, share, sum, sum);
    }
    return sum;
}

std::vector<TextBox> Recogniser::readPiece(const std::vector<Mat>& views, const Mat1f& prior) const
{
    constexpr int PADDING = 8, MIN_COLUMNS = 64;
    const Mat& line = views.front();
    const int columns = divUp(std::max(line.cols + PADDING, MIN_COLUMNS), STRIDE) * STRIDE;
    const Mat1f likelihoods = likelihoodsOf(views, columns);
    // Several views put a character at different steps, so it would lose each of them to the blank.
    constexpr float BLANK_IN_MEAN = 0.3F;
    std::vector<DecodedChar> decoded = decode(likelihoods, prior, views.size() > 1 ? BLANK_IN_MEAN : 1);
    const double stride = 1.0 * columns / likelihoods.rows;
    rescoreSpaces(decoded, line, stride);

    const double pitch =
        decoded.size() < 2
            ? LINE_ROWS / 2.0
            : std::min(stride * (decoded.back().step - decoded[0].step) / static_cast<double>(decoded.size() - 1),
                       0.7 * LINE_ROWS);
    std::vector<TextBox> words;
    bool wasCjk = false;
    for (const DecodedChar& character : decoded)
    {
        const std::string& text = classes_[character.kind];
        const bool isCjk = isHanOrKana(decodeUtf8(text)[0]);
        if (words.empty() || character.spaceBefore > LIKELY_SPACE || (isCjk && wasCjk))
            words.emplace_back("", Rect(), 100);
        wasCjk = isCjk;
        const int left = std::clamp(cvRound((character.step + 0.5) * stride - pitch / 2), 0, line.cols - 1);
        words.back().text += text;
        words.back().box |= Rect(left, LINE_ROWS / 8, std::min(cvCeil(pitch), line.cols - left), LINE_ROWS * 3 / 4);
        words.back().confidence *= character.likelihood;
    }
    return words;
}

} // namespace cv::nick
