// SPDX-License-Identifier: Apache-2.0
// What the report and the records share: files with one JSON object on each line.
#pragma once

#include <nlohmann/json.hpp>

#include "support/system/file.hpp"
#include <opencv2/core.hpp>

namespace cv::nick::batch {

using Json = nlohmann::ordered_json;

/// JSON holds only UTF-8. In other text, each byte beyond ASCII becomes \xNN, so that two names stay two.
inline std::string storable(const std::string& text)
{
    const auto with = [&](Json::error_handler_t handler) { return Json(text).dump(-1, ' ', false, handler); };
    if (with(Json::error_handler_t::ignore) == with(Json::error_handler_t::replace))
        return text;
    std::string escaped;
    for (const unsigned char byte : text)
        escaped += format(byte < 0x80 ? "%c" : "\\x%02x", byte);
    return escaped;
}

inline std::istringstream linesOf(const File& file)
{
    std::string text(file.size(), '\0');
    text.resize(file.readAt(0, text.data(), text.size()));
    return std::istringstream(text);
}

} // namespace cv::nick::batch
