// SPDX-License-Identifier: Apache-2.0
#include "engines/neural/alphabet.hpp"

#include "support/images/checks.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

bool isListed(const std::string& name, const std::string& list)
{
    return (" " + list + " ").find(" " + name + " ") != std::string::npos;
}

} // namespace

bool isChineseOrJapanese(const std::string& name)
{
    return isListed(name, "chi_sim chi_tra jpn");
}

std::vector<std::string> splitLanguages(const std::string& languages)
{
    std::vector<std::string> names;
    std::istringstream list(languages + "+");
    for (std::string name; std::getline(list, name, '+');)
    {
        if (name.empty())
            rejectArgument("OCR::create", "languages", "'" + languages + "'", "names joined by +, as eng+fra");
        names.push_back(name);
    }
    return names;
}

bool isLatinLanguage(const std::string& name)
{
    return isListed(name, "afr aze bos bre cat ces cos cym dan deu eng epo est eus fao fil fin fra fry gla gle glg hat "
                          "hrv hun ind isl ita jav kmr lat lav lit ltz mlt mri msa nld nor oci pol por que ron slk slv "
                          "spa sqi srp_latn sun swa swe tur uzb");
}

bool isNeuralLanguage(const std::string& name)
{
    return isChineseOrJapanese(name) || isLatinLanguage(name);
}

Mat1f priorOf(const std::vector<std::string>& classes, const std::vector<std::string>& languages,
              const std::string& whitelist)
{
    // A clear character of another script is still read, but a doubtful one gives way to its look-alike.
    constexpr float FOREIGN = 0.06F;
    const bool hasHan = countIf(languages, isChineseOrJapanese) > 0;
    const std::u32string allowed = decodeUtf8(whitelist);
    Mat1f prior(1, static_cast<int>(classes.size()), 1.F);
    for (int i = 1; i + 1 < prior.cols; i++)
    {
        const char32_t point = decodeUtf8(classes[i])[0];
        if (!allowed.empty())
            prior(i) = allowed.find(point) != std::u32string::npos ? 1 : 0;
        else if (!hasHan && point >= 0x2e80)
            prior(i) = FOREIGN;
    }
    return prior;
}

} // namespace cv::nick
