// SPDX-License-Identifier: Apache-2.0
// Values on their way to and from a worker. Both ends are the same executable, so plain values go as their bytes.
//
// transfer() lists a type's fields once for both directions. Its `move(bytes, count)` sends them or fills them.
#pragma once

#include <functional>
#include <type_traits>

#include "pages/processor.hpp"

namespace cli {

using Mover = std::function<void(void* bytes, size_t count)>;

template <class Value>
void transfer(const Mover& move, Value& value);

template <class... Values>
void transferAll(const Mover& move, Values&... values)
{
    (transfer(move, values), ...);
}

template <class Sequence>
void transferSize(const Mover& move, Sequence& sequence)
{
    size_t size = sequence.size();
    transfer(move, size);
    sequence.resize(size);
}

template <class Value>
void transfer(const Mover& move, Value& value)
{
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)
        move(&value, sizeof(value));
    else if constexpr (std::is_same_v<Value, cv::Size> || std::is_same_v<Value, cv::Size2f>)
        transferAll(move, value.width, value.height);
    else if constexpr (std::is_same_v<Value, cv::Rect>)
        transferAll(move, value.x, value.y, value.width, value.height);
    else if constexpr (std::is_same_v<Value, std::string>)
    {
        transferSize(move, value);
        move(value.data(), value.size());
    }
    else if constexpr (std::is_same_v<Value, cv::Mat>)
    {
        cv::Size size = value.size();
        int type = value.type();
        transferAll(move, size, type);
        value.create(size, type);
        CV_Assert(value.empty() || value.isContinuous());
        move(value.data, value.total() * value.elemSize());
    }
    else if constexpr (std::is_same_v<Value, cv::nick::TextBox>)
        transferAll(move, value.text, value.box, value.confidence, value.line, value.paragraph);
    else if constexpr (std::is_same_v<Value, cv::nick::PageRegion>)
        transferAll(move, value.type, value.box, value.firstLine, value.lineCount, value.angle, value.letterHeight,
                    value.lightOnDark, value.vertical, value.rows, value.columns);
    else if constexpr (std::is_same_v<Value, cv::nick::TableCell>)
        transferAll(move, value.text, value.box, value.region, value.row, value.column, value.rowSpan, value.columnSpan,
                    value.firstWord, value.wordCount);
    else if constexpr (std::is_same_v<Value, cv::nick::OCRResult>)
        transferAll(move, value.text, value.confidence, value.lines, value.words, value.imageSize, value.angle,
                    value.regions, value.cells);
    else if constexpr (std::is_same_v<Value, cv::nick::OCRParams>)
        transferAll(move, value.mode, value.prepare, value.dataFolder, value.whitelist, value.timeLimit,
                    value.variables);
    else if constexpr (std::is_same_v<Value, PageSettings>)
        transferAll(move, value.command, value.device, value.maxPixels, value.dpi, value.window, value.k,
                    value.strokeWidth, value.polarity, value.moreInk, value.languages, value.ocr,
                    value.pdfInBlackAndWhite, value.wantsPdf);
    else if constexpr (std::is_same_v<Value, PageTask>)
        transferAll(move, value.path, value.index, value.threads);
    else if constexpr (std::is_same_v<Value, PageResult>)
        transferAll(move, value.image, value.dpi, value.text, value.device);
    else
    {
        transferSize(move, value);
        for (auto& element : value)
            transfer(move, element);
    }
}

} // namespace cli
