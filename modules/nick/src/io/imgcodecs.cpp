// SPDX-License-Identifier: Apache-2.0
// A distribution's imgcodecs brings over a hundred libraries, which take 0.1 s to load. So the standalone build keeps
// it behind a plugin, which lies beside the library and is loaded when a file first needs it.
#include "io/imgcodecs.hpp"

#ifdef NICK_IMGCODECS_PLUGIN
#include <filesystem>

#include <dlfcn.h>

#include "io/failure.hpp"

const cv::nick::Imgcodecs& cv::nick::imgcodecs()
{
    static const Imgcodecs* const loaded = [] {
        Dl_info library{};
        dladdr(reinterpret_cast<void*>(&imgcodecs), &library);
        const auto path = std::filesystem::path(library.dli_fname).replace_filename(NICK_IMGCODECS_PLUGIN);
        void* plugin = dlopen(path.c_str(), RTLD_LAZY);
        void* entry = plugin != nullptr ? dlsym(plugin, "nickImgcodecs") : nullptr;
        if (entry == nullptr)
            refuse(std::string("this format needs OpenCV's imgcodecs, which cannot be loaded: ") + dlerror());
        return reinterpret_cast<decltype(&nickImgcodecs)>(entry)();
    }();
    return *loaded;
}
#else
const cv::nick::Imgcodecs& cv::nick::imgcodecs()
{
    return *nickImgcodecs();
}
#endif
