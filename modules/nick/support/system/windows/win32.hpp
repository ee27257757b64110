// SPDX-License-Identifier: Apache-2.0
// The Windows API, and what the files in this folder share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <system_error>

#include "support/system/file.hpp"

namespace cv::nick {

/// ReadFile and WriteFile count in 32 bits, and network drives refuse much less than that.
constexpr size_t LARGEST_TRANSFER = 1 << 24;

/// Where C has an error number for the cause, that is thrown, so that callers and messages are the same everywhere.
[[noreturn]] inline void throwWindowsError(const std::string& action, DWORD code = GetLastError())
{
    const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(code));
    throw std::system_error(cause.value(), cause.category(), action);
}

inline HANDLE handleOf(intptr_t number)
{
    return reinterpret_cast<HANDLE>(number); // NOLINT(performance-no-int-to-ptr): a handle is no address
}

inline HANDLE handleOf(const File& file)
{
    return handleOf(file.handle());
}

/// Any kind of handle can be kept in a File, which closes it.
inline File owned(HANDLE handle)
{
    return File(handle == nullptr ? -1 : reinterpret_cast<intptr_t>(handle));
}

inline File duplicate(HANDLE handle, bool isInherited = false)
{
    HANDLE copy = nullptr;
    // The invalid handle would be taken for this process.
    if (handle != INVALID_HANDLE_VALUE)
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, isInherited, DUPLICATE_SAME_ACCESS);
    return owned(copy);
}

constexpr DWORD LONGEST_PATH = 1 << 15;

inline fs::path pathOfModule(HMODULE module)
{
    std::wstring path(LONGEST_PATH, 0);
    path.resize(GetModuleFileNameW(module, path.data(), LONGEST_PATH));
    return path;
}

/// A name that no other file or pipe has.
std::wstring uniqueName();

} // namespace cv::nick
