// SPDX-License-Identifier: Apache-2.0
// Changes to the process that end with a scope.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include <opencv2/core.hpp>

namespace opencv_test {

class Scope
{
public:
    Scope() = default;
    ~Scope() = default;
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
};

/// Null removes the variable.
inline void setVariable(const char* name, const char* value)
{
#ifdef _WIN32
    _putenv_s(name, value != nullptr ? value : "");
#else
    value != nullptr ? setenv(name, value, 1) : unsetenv(name);
#endif
}

class ScopedVariable : Scope
{
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name)
    {
        if (const char* old = std::getenv(name))
            old_ = old;
        setVariable(name, value.c_str());
    }
    ~ScopedVariable() { setVariable(name_, old_ ? old_->c_str() : nullptr); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

class ScopedThreads : Scope
{
public:
    explicit ScopedThreads(int count) { cv::setNumThreads(count); }
    ~ScopedThreads() { cv::setNumThreads(old_); }

private:
    int old_ = cv::getNumThreads();
};

/// Selects the baseline vector code. OpenCV ties OpenCL to the same switch.
class ScopedBaseline : Scope
{
public:
    ScopedBaseline() { cv::setUseOptimized(false); }
    ~ScopedBaseline() { cv::setUseOptimized(true); }
};

/// Its name has letters that no single code page of Windows holds.
class ScratchFolder : Scope
{
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ~ScratchFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string operator/(const std::string& name) const { return (path_ / std::filesystem::u8path(name)).u8string(); }

private:
    std::filesystem::path path_ = std::filesystem::path(cv::tempfile()) += std::filesystem::u8path(" é頁я");
};

} // namespace opencv_test
