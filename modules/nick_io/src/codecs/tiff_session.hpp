// SPDX-License-Identifier: Apache-2.0
// An open TIFF file that collects its own errors; libtiff's default is to print them.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <tiffio.h>

#include "codecs/cursor.hpp"

namespace cv::nick {

class TiffSession
{
public:
    /// The lines of one strip or tile that a fax codec could not decode.
    struct BadLines
    {
        int first = INT_MAX, last = -1, count = 0;
        bool endedEarly = false;
    };

    /// `mode` is "r" or "w". get() is null if libtiff cannot open it.
    TiffSession(Storage& file, const char* mode) : file_(file), tiff_(nullptr, TIFFClose)
    {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        if (!options)
            throw std::bad_alloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note<true>, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note<false>, this);
        const auto seek = [](thandle_t cursor, toff_t offset, int origin) {
            return toff_t{static_cast<Cursor*>(cursor)->seek(offset, origin)};
        };
        const auto size = [](thandle_t cursor) { return toff_t{static_cast<Cursor*>(cursor)->size()}; };
        const auto close = [](thandle_t) { return 0; };
        tiff_.reset(TIFFClientOpenExt("", mode, &file_, move<&Cursor::read>, move<&Cursor::write>, seek, close, size,
                                      nullptr, nullptr, options.get()));
    }
    ~TiffSession() = default;
    TiffSession(const TiffSession&) = delete;
    TiffSession& operator=(const TiffSession&) = delete;

    TIFF* get() const { return tiff_.get(); }
    const Cursor& file() const { return file_; }

    /// The first error since forgetError(), or an empty string.
    std::string error() const { return error_.data(); }
    void forgetError() { error_[0] = '\0'; }

    BadLines takeBadLines() { return std::exchange(badLines_, {}); }

private:
    using Message = std::array<char, 256>;

    template <auto MOVE>
    static tmsize_t move(thandle_t cursor, void* bytes, tmsize_t count)
    {
        return static_cast<tmsize_t>((static_cast<Cursor*>(cursor)->*MOVE)(bytes, count));
    }

    /// libtiff has no codes for its messages.
    template <bool IS_ERROR>
    static int note(TIFF* /*tiff*/, void* session, const char* module, const char* format, va_list arguments)
    {
        auto& self = *static_cast<TiffSession*>(session);
        Message text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        const std::string_view said = text.data(), codec = module != nullptr ? module : "";
        constexpr std::string_view AT_LINE = " at line ";
        const size_t place = said.find(AT_LINE);
        if (int line = 0;
            codec.find("Fax") == 0 && place != std::string_view::npos &&
            std::from_chars(said.data() + place + AT_LINE.size(), said.data() + said.size(), line).ec == std::errc())
        {
            BadLines& bad = self.badLines_;
            bad.count += std::exchange(bad.last, line) != line ? 1 : 0;
            bad.first = std::min(bad.first, line);
            bad.endedEarly = bad.endedEarly || said.find("Premature EOF") == 0;
        }
        // The JPEG codecs only warn when their data ends early.
        else if (self.error_[0] == '\0' && (IS_ERROR || said.find("remature end") != std::string_view::npos))
            self.error_ = text;
        return 1;
    }

    Cursor file_;
    Message error_{};
    BadLines badLines_;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_;
};

} // namespace cv::nick
