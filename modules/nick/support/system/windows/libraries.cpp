// SPDX-License-Identifier: Apache-2.0
#include "support/system/libraries.hpp"

#include <sstream>

#include "support/system/environment.hpp"
#include "support/system/windows/win32.hpp"

namespace cv::nick {

fs::path libraryFolder()
{
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&libraryFolder), &library);
    return pathOfModule(library).parent_path();
}

fs::path findUsersLibrary(const fs::path& name)
{
    if (GetModuleHandleW(name.c_str()) != nullptr)
        return name;
    std::wstring system(MAX_PATH, L'\0');
    system.resize(std::min<size_t>(GetSystemDirectoryW(system.data(), MAX_PATH), MAX_PATH));
    std::wistringstream folders(pathOfModule(nullptr).parent_path().native() + L';' +
                                pathFromEnvironment("PATH").native());
    for (std::wstring folder; std::getline(folders, folder, L';');)
    {
        if (const fs::path file = folder / name;
            file.is_absolute() && identify(file) && identify(folder) != identify(system))
            return file;
    }
    return name;
}

void* loadFromLibrary(const fs::path& name, const char* symbol)
{
    // A library that is given by its path finds its own dependencies beside it.
    const HMODULE library = name.has_parent_path() ? LoadLibraryExW(fs::absolute(name).make_preferred().c_str(),
                                                                    nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)
                                                   : LoadLibraryW(name.c_str());
    const FARPROC address = library != nullptr ? GetProcAddress(library, symbol) : nullptr;
    if (const DWORD code = GetLastError(); address == nullptr)
        throw std::system_error(static_cast<int>(code), std::system_category(), name.u8string());
    return reinterpret_cast<void*>(address);
}

} // namespace cv::nick
