// SPDX-License-Identifier: Apache-2.0
// A distribution's imgcodecs brings over a hundred libraries, which take 0.1 s to load. So the standalone build keeps
// it behind a plugin, which lies beside the library and is loaded when a file first needs it.
#include "codecs/imgcodecs.hpp"

#include "codecs/failure.hpp"
#include "support/system/libraries.hpp"

const cv::nick::Imgcodecs& cv::nick::imgcodecs()
{
#ifdef NICK_IMGCODECS_PLUGIN
    try
    {
        static void* const entry = loadFromLibrary(libraryFolder() / NICK_IMGCODECS_PLUGIN, "nickImgcodecs");
        return *reinterpret_cast<decltype(&nickImgcodecs)>(entry)();
    }
    catch (const std::runtime_error& error)
    {
        refuse(std::string("this format needs OpenCV's imgcodecs, which cannot be loaded: ") + error.what());
    }
#else
    return *nickImgcodecs();
#endif
}
