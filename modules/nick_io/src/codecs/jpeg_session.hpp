// SPDX-License-Identifier: Apache-2.0
// libjpeg's errors as exceptions.
#pragma once

#include <array>
#include <cstdio>

#include <jpeglib.h>
// It needs jpeglib.h first.
#include <jerror.h>

#include "codecs/failure.hpp"
#include "codecs/guard.hpp"

namespace cv::nick {

/// `State` is libjpeg's struct for compressing or for decompressing.
template <class State>
class JpegSession : public State
{
public:
    JpegSession() : State()
    {
        this->err = jpeg_std_error(&errors_);
        this->client_data = this;
        errors_.error_exit = [](j_common_ptr state) {
            std::longjmp(static_cast<JpegSession*>(state->client_data)->landing_, 1);
        };
        errors_.emit_message = [](j_common_ptr state, int level) {
            if (level < 0 && static_cast<JpegSession*>(state->client_data)->isFatal(*state->err))
                state->err->error_exit(state);
        };
    }
    virtual ~JpegSession() { jpeg_destroy(common()); }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;

    template <class Calls>
    void run(const Calls& calls)
    {
        if (survives(landing_, calls))
            return;
        if (errors_.msg_code == JERR_OUT_OF_MEMORY)
            throw std::bad_alloc();
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(common(), message.data());
        refuse(explain(message.data()));
    }

protected:
    virtual bool isFatal(const jpeg_error_mgr& /*warning*/) noexcept { return false; }
    virtual std::string explain(const std::string& message) const { return message; }

private:
    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(static_cast<State*>(this)); }

    jpeg_error_mgr errors_{};
    std::jmp_buf landing_{};
};

} // namespace cv::nick
