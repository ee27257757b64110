// SPDX-License-Identifier: Apache-2.0
// How the readers and writers fail. PageReader and PageWriter add the file's name.
#pragma once

#include <stdexcept>
#include <string>

#include <opencv2/core.hpp>

namespace cv::nick {

/// What messages say in place of a file's name.
constexpr const char* IN_MEMORY = "the file in memory";

constexpr const char* TRUNCATED = "the file is truncated";
inline const std::string DAMAGED = "the file is damaged or unsupported: ";
constexpr const char* ZEROED = "a part of its compressed data has been replaced by zeros";
constexpr const char* LEFT_OVER = "its picture ends before its compressed data does";

[[noreturn]] inline void refuse(const std::string& cause)
{
    throw std::runtime_error(cause);
}

[[noreturn]] inline void refuseAsDamaged(const std::string& detail)
{
    refuse(DAMAGED + detail);
}

/// Runs `work`, and turns its failure into a cv::Exception that says "filename: cause".
template <class Work>
auto aboutFile(const char* function, const std::string& filename, const Work& work)
{
    constexpr const char* NO_MEMORY = "there is not enough memory for it";
    const auto named = [&](auto code, const std::string& cause) {
        return Exception(code, filename + ": " + cause, function, __FILE__, __LINE__);
    };
    try
    {
        return work();
    }
    catch (const Exception& error)
    {
        throw named(error.code, error.code == Error::StsNoMem ? NO_MEMORY : error.err);
    }
    catch (const std::bad_alloc&)
    {
        throw named(Error::StsNoMem, NO_MEMORY);
    }
    catch (const std::exception& error)
    {
        throw named(Error::StsError, error.what());
    }
}

} // namespace cv::nick
