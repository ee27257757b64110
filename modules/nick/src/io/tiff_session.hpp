// SPDX-License-Identifier: Apache-2.0
// An open TIFF file that collects its own errors; libtiff's default is to print them.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <tiffio.h>

namespace cv::nick {

class TiffSession
{
public:
    /// `open` gets the options to open with, and returns the file or null. `close` releases it.
    template <class Open>
    TiffSession(const Open& open, void (*close)(TIFF*)) : tiff_(nullptr, close)
    {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        if (!options)
            throw std::bad_alloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note<true>, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note<false>, this);
        tiff_.reset(open(options.get()));
    }
    ~TiffSession() = default;
    TiffSession(const TiffSession&) = delete;
    TiffSession& operator=(const TiffSession&) = delete;

    TIFF* get() const { return tiff_.get(); }

    /// The first error since forgetError(), or an empty string.
    std::string error() const { return error_.data(); }
    void forgetError() { error_[0] = '\0'; }

    /// The first line of a strip or tile that a fax codec found too short or too long since the last call, or INT_MAX.
    int takeFirstBadLine() { return std::exchange(firstBadLine_, INT_MAX); }

private:
    template <bool IS_ERROR>
    static int note(TIFF* /*tiff*/, void* session, const char* /*module*/, const char* format, va_list arguments)
    {
        Message text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        // The fax and JPEG codecs only warn when their data ends early.
        const std::string_view said = text.data();
        const bool endedEarly = said.find("Premature EOF") == 0 || said.find("remature end") != std::string_view::npos;
        if (Message& error = static_cast<TiffSession*>(session)->error_; error[0] == '\0' && (IS_ERROR || endedEarly))
            error = text;
        int line = INT_MAX, &first = static_cast<TiffSession*>(session)->firstBadLine_;
        if (said.find("Premature EOL") == 0 || said.find("Line length mismatch") == 0)
            std::sscanf(text.data(), "%*[^0-9]%d", &line);
        first = std::min(first, line);
        return 1;
    }

    using Message = std::array<char, 256>;

    Message error_{};
    int firstBadLine_ = INT_MAX;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_;
};

} // namespace cv::nick
