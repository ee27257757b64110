// SPDX-License-Identifier: Apache-2.0
#include "engines/tesseract/language_data.hpp"

#include "engines/neural/alphabet.hpp"
#include "support/system/environment.hpp"
#include "support/system/libraries.hpp"

namespace cv::nick {

std::string findLanguageFolder(const std::string& languages)
{
    if (const fs::path chosen = pathFromEnvironment("TESSDATA_PREFIX"); !chosen.empty())
        return chosen.u8string();
    const fs::path carried = libraryFolder() / "tessdata";
    for (const std::string& name : splitLanguages(languages))
    {
        if (std::error_code missing; !fs::exists(carried / fs::u8path(name + ".traineddata"), missing))
            return {};
    }
    return carried.u8string();
}

tesseract::FileReader languageReader()
{
#ifdef _WIN32
    // Tesseract would take the name to be in the system's code page.
    return [](const char* name, std::vector<char>* bytes) {
        try
        {
            const File file(fs::u8path(name), File::Mode::READ);
            bytes->resize(file.size());
            return !bytes->empty() && file.readAt(0, bytes->data(), bytes->size()) == bytes->size();
        }
        catch (const std::system_error&)
        {
            return false;
        }
    };
#else
    return nullptr;
#endif
}

} // namespace cv::nick
