// SPDX-License-Identifier: Apache-2.0
// libpng's state, with its errors as exceptions.
#pragma once

#include <array>
#include <cstdio>

#include <png.h>

#include "io/failure.hpp"
#include "io/guard.hpp"

namespace cv::nick {

class PngSession
{
public:
    PngSession(std::FILE* file, bool writing) : file_(file), writing_(writing)
    {
        const auto onError = [](png_structp state, const char* message) {
            auto* self = static_cast<PngSession*>(png_get_error_ptr(state));
            std::snprintf(self->message_.data(), self->message_.size(), "%s", message);
            std::longjmp(self->landing_, 1);
        };
        const auto onWarning = [](png_structp, const char*) {};
        png = (writing ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, this, onError,
                                                                           onWarning);
        if (png == nullptr)
            throw std::bad_alloc();
        info = png_create_info_struct(png);
        png_init_io(png, file);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    ~PngSession() { writing_ ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr); }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    template <class Calls>
    void run(const Calls& calls)
    {
        if (survives(landing_, calls))
            return;
        if (std::ferror(file_) != 0)
            refuseWithErrno(writing_ ? "cannot write it" : "cannot read it");
        if (writing_)
            refuse(message_.data());
        if (std::feof(file_) != 0)
            refuse(TRUNCATED);
        refuseAsDamaged(message_.data());
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    std::FILE* file_;
    bool writing_;
    std::jmp_buf landing_{};
    std::array<char, 256> message_{};
};

} // namespace cv::nick
