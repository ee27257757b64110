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

class ScopedVariable : Scope
{
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name)
    {
        if (const char* old = std::getenv(name))
            old_ = old;
        setenv(name, value.c_str(), 1);
    }
    ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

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

class ScratchFolder : Scope
{
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ~ScratchFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_ = cv::tempfile();
};

} // namespace opencv_test
