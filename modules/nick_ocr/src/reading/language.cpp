// SPDX-License-Identifier: Apache-2.0
#include "reading/language.hpp"

#include <map>
#include <set>

#include "engines/neural/alphabet.hpp"
#include "engines/words.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

using Names = std::vector<std::string>;

bool isAmong(const std::string& word, const std::string& list)
{
    return (" " + list + " ").find(" " + word + " ") != std::string::npos;
}

std::string byCommonWords(const std::vector<TextBox>& words, const Names& given)
{
    // Only words without accents, which are read rightly in any language.
    static const std::map<std::string, std::string> COMMON{
        {"eng", "the of and to is that with for was are this which have from not be it you"},
        {"fra", "le la les des du de et est une dans que qui pour sur pas au aux ce il nous"},
        {"deu", "der die und das ist nicht von den mit ein eine zu auf dem sich des auch wird sie"},
        {"spa", "el la los las de del y que en una por con para es se al como su pero"},
        {"ita", "il la di che e della per non una del con sono gli le nel alla anche dei si"},
        {"por", "o os de do da dos das que em uma para com por se ao mais um e pelo"},
        {"nld", "de het een van en is dat niet op te voor met zijn aan er ook wordt bij"},
        {"swe", "och att det som en av med till den har inte ett om de kan var"},
        {"dan", "og at det er en af til med som har ikke den de et der kan"},
        {"nor", "og det er en av til med som har ikke den de et om kan ble"},
        {"fin", "ja on ei se oli ovat mutta kun tai joka niin kuin sen voi"},
        {"pol", "w i nie na z do jest jak od po przez dla ale czy oraz"},
        {"ces", "se na je v z ve pro jako ale jsou by od po nebo tak"},
        {"hun", "az a hogy nem egy is van meg vagy csak mint volt de el"},
        {"ron", "de la cu pe este nu din pentru care mai sau un sunt fost"},
        {"tur", "bir ve bu ile da de olarak daha gibi ama olan veya sonra kadar"},
        {"ind", "yang dan di dengan untuk ini dari tidak dalam pada akan adalah itu"}};
    // A language shows by this many of its words, and by at least twice as many as a given one has. On a page in a
    // script that was not given, a tenth of the words are not such by chance.
    constexpr size_t FEWEST_KINDS = 4, PART = 10;
    std::string best;
    size_t most = 0, ofGiven = 0;
    for (const auto& language : COMMON)
    {
        const Names found = filtered(mapped(words, [](const TextBox& word) { return word.text; }),
                                     [&](const std::string& text) { return isAmong(text, language.second); });
        if (std::count(given.begin(), given.end(), language.first) > 0)
            ofGiven = std::max(ofGiven, found.size());
        else if (found.size() > most && std::set(found.begin(), found.end()).size() >= FEWEST_KINDS)
            std::tie(best, most) = std::pair(language.first, found.size());
    }
    // A language that is not listed may share the words of one that is.
    const bool areListed =
        countIf(given, [](const std::string& name) { return COMMON.count(name) == 0 && isLatinLanguage(name); }) == 0;
    return areListed && most >= 2 * ofGiven && PART * most >= words.size() ? best : "";
}

/// The first language of a script stands for it.
std::string byScript(const std::string& script, const Names& given)
{
    static const std::map<std::string, std::string> LANGUAGES{
        {"Cyrillic", "rus ukr bul srp bel mkd kaz kir mon tat tgk aze_cyrl uzb_cyrl"},
        {"Greek", "ell grc"},
        {"Hebrew", "heb yid"},
        {"Arabic", "ara fas urd pus snd uig"},
        {"Han", "chi_sim chi_tra jpn chi_sim_vert chi_tra_vert jpn_vert kor"},
        {"Japanese", "jpn jpn_vert chi_sim chi_tra"},
        {"Katakana", "jpn jpn_vert"},
        {"Hiragana", "jpn jpn_vert"},
        {"Korean", "kor kor_vert"},
        {"Hangul", "kor kor_vert"},
        {"Devanagari", "hin mar nep san"},
        {"Bengali", "ben asm"},
        {"Tamil", "tam"},
        {"Telugu", "tel"},
        {"Kannada", "kan"},
        {"Malayalam", "mal"},
        {"Thai", "tha"}};
    const auto found = LANGUAGES.find(script);
    if (found == LANGUAGES.end() ||
        countIf(given, [&](const std::string& name) { return isAmong(name, found->second); }) > 0)
        return {};
    return found->second.substr(0, found->second.find(' '));
}

} // namespace

std::string otherLanguageOf(const OCRResult& result, const Mat1b& binary, const Engines& engines)
{
    // Below this confidence, the script is worth the time that it takes to find.
    constexpr float BADLY_READ = 70;
    const Names given = splitLanguages(engines.languages);
    if (const Characters all(result.text); 2 * all.cjkLetters > all.all)
    {
        const bool hasKana =
            countIf(decodeUtf8(result.text), [](char32_t point) { return isWithin(point, 0x3040, 0x30ff); }) > 0;
        return result.confidence < BADLY_READ ? "" : byScript(hasKana ? "Japanese" : "Han", given);
    }
    if (std::string language = byCommonWords(result.words, given); !language.empty())
        return language;
    double read = 0, unread = 0;
    for (const TextBox& word : result.words)
        read += word.box.area();
    for (const PageRegion& region : result.regions)
        unread += region.type == REGION_UNREAD ? region.box.area() : 0;
    return engines.tesseract && read * result.confidence < BADLY_READ * (read + unread)
               ? byScript(engines.tesseract->scriptOf(binary), given)
               : "";
}

} // namespace cv::nick
