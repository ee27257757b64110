// SPDX-License-Identifier: Apache-2.0
// Messages to and from a worker. Each is JSON in MessagePack's encoding, which also holds infinities and names that are
// not UTF-8. A page's pixels follow their message as they are, since encoding them would take longer than a threshold.
#pragma once

#include <nlohmann/json.hpp>

#include "batch/processor.hpp"
#include "system/channel.hpp"

namespace cv {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size2f, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point2f, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rect, x, y, width, height)

namespace nick {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TextBox, text, box, confidence, line, paragraph, language)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageRegion, type, box, firstLine, lineCount, angle, letterHeight, lightOnDark,
                                   vertical, rows, columns, role, level)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableCell, text, box, region, row, column, rowSpan, columnSpan, firstWord, wordCount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OCRResult, text, confidence, lines, words, imageSize, angle, regions, cells, engine,
                                   otherLanguage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OCRParams, mode, prepare, dataFolder, whitelist, timeLimit, variables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WriterParams, picture, text, upright, pdfa, overwrite, dropSignatures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageText, text, layer)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageWarp, source, flat, nodes, columns, sheets, sheet, inches)

namespace batch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageSettings, command, device, maxPixels, password, salvage, dpi, method, window, k,
                                   strokeWidth, polarity, moreInk, straightens, splits, corners, picture, paper,
                                   paperTurns, languages, engine, models, ocr, writing, wantsPdf, wantsText)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileFacts, pages, damage, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageTask, path, index, threads, part, device)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageResult, dpi, profile, dpiIsSure, isNew, staysInPdf, warp, text, device, warnings,
                                   pixels, seconds, parts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, areAligned, changes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceTime, index, secondsPerCall, secondsPerPixel)

struct Message
{
    nlohmann::json fields;
    Mat image;
};

inline void sendMessage(const Channel& channel, Message message)
{
    const Mat image = message.image.isContinuous() ? message.image : message.image.clone();
    message.fields["image"] = {{"size", Size(image.cols, image.rows)}, {"type", image.type()}};
    std::string bytes;
    nlohmann::json::to_msgpack(message.fields, bytes);
    const size_t length = bytes.size();
    bytes.insert(0, reinterpret_cast<const char*>(&length), sizeof(length));
    channel.send(bytes.data(), bytes.size());
    channel.send(reinterpret_cast<const char*>(image.data), image.total() * image.elemSize());
}

inline Message receiveMessage(const Channel& channel)
{
    size_t length = 0;
    channel.receive(reinterpret_cast<char*>(&length), sizeof(length));
    std::string bytes(length, '\0');
    channel.receive(bytes.data(), length);
    Message message{nlohmann::json::from_msgpack(bytes), {}};
    const nlohmann::json& image = message.fields.at("image");
    message.image.create(image.at("size").get<Size>(), image.at("type").get<int>());
    channel.receive(reinterpret_cast<char*>(message.image.data), message.image.total() * message.image.elemSize());
    return message;
}

} // namespace batch
} // namespace nick
} // namespace cv
