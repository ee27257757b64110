// SPDX-License-Identifier: Apache-2.0
#include "support/system/libraries.hpp"

#include <dlfcn.h>

namespace cv::nick {

fs::path libraryFolder()
{
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&libraryFolder), &library);
    return fs::path(library.dli_fname).parent_path();
}

fs::path findUsersLibrary(const fs::path& name)
{
    return name;
}

void* loadFromLibrary(const fs::path& name, const char* symbol)
{
    void* library = dlopen(name.c_str(), RTLD_LAZY);
    void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
    if (address == nullptr)
        throw std::runtime_error(dlerror());
    return address;
}

} // namespace cv::nick
