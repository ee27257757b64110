// SPDX-License-Identifier: Apache-2.0
// libpng's state, with its errors as exceptions.
#pragma once

#include <array>
#include <cstdio>

#include <png.h>

#include "codecs/cursor.hpp"
#include "codecs/failure.hpp"
#include "codecs/guard.hpp"

namespace cv::nick {

class PngSession
{
public:
    PngSession(Storage& file, bool writing) : file_(file), writing_(writing)
    {
        const auto onError = [](png_structp state, const char* message) {
            auto* self = static_cast<PngSession*>(png_get_error_ptr(state));
            std::snprintf(self->message_.data(), self->message_.size(), "%s", message);
            std::longjmp(self->landing_, 1);
        };
        const auto onWarning = [](png_structp, const char*) {};
        png = (writing ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, this, onError,
                                                                           onWarning);
        info = png_create_info_struct(png);
        if (info == nullptr)
        {
            destroy();
            throw std::bad_alloc();
        }
        if (writing)
            png_set_write_fn(png, &file_, move<&Cursor::write>, [](png_structp) {});
        else
            png_set_read_fn(png, &file_, move<&Cursor::read>);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    ~PngSession() { destroy(); }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    template <class Calls>
    void run(const Calls& calls)
    {
        if (survives(landing_, calls))
            return;
        file_.rethrow();
        if (writing_)
            refuse(message_.data());
        if (file_.ranOut())
            refuse(TRUNCATED);
        refuseAsDamaged(message_.data());
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    void destroy() { writing_ ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr); }

    template <auto MOVE>
    static void move(png_structp state, png_bytep bytes, size_t count)
    {
        if ((static_cast<Cursor*>(png_get_io_ptr(state))->*MOVE)(bytes, count) < count)
            png_error(state, "the bytes end");
    }

    Cursor file_;
    bool writing_;
    std::jmp_buf landing_{};
    std::array<char, 256> message_{};
};

} // namespace cv::nick
