// SPDX-License-Identifier: Apache-2.0
// Values on their way to and from a worker. Both ends are the same executable, so plain values go as their bytes.
//
// transfer() lists a type's fields once for both directions. Its `move(bytes, count)` sends them or fills them.
#pragma once

#include <functional>
#include <type_traits>

#include "batch/processor.hpp"

namespace cv::nick::batch {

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
    else if constexpr (std::is_same_v<Value, Size> || std::is_same_v<Value, Size2f>)
        transferAll(move, value.width, value.height);
    else if constexpr (std::is_same_v<Value, Rect>)
        transferAll(move, value.x, value.y, value.width, value.height);
    else if constexpr (std::is_same_v<Value, std::string>)
    {
        transferSize(move, value);
        move(value.data(), value.size());
    }
    else if constexpr (std::is_same_v<Value, Mat>)
    {
        Size size = value.size();
        int type = value.type();
        transferAll(move, size, type);
        value.create(size, type);
        CV_Assert(value.empty() || value.isContinuous());
        move(value.data, value.total() * value.elemSize());
    }
    else if constexpr (std::is_same_v<Value, TextBox>)
        transferAll(move, value.text, value.box, value.confidence, value.line, value.paragraph, value.language);
    else if constexpr (std::is_same_v<Value, PageRegion>)
        transferAll(move, value.type, value.box, value.firstLine, value.lineCount, value.angle, value.letterHeight,
                    value.lightOnDark, value.vertical, value.rows, value.columns);
    else if constexpr (std::is_same_v<Value, TableCell>)
        transferAll(move, value.text, value.box, value.region, value.row, value.column, value.rowSpan, value.columnSpan,
                    value.firstWord, value.wordCount);
    else if constexpr (std::is_same_v<Value, OCRResult>)
        transferAll(move, value.text, value.confidence, value.lines, value.words, value.imageSize, value.angle,
                    value.regions, value.cells);
    else if constexpr (std::is_same_v<Value, OCRParams>)
        transferAll(move, value.mode, value.prepare, value.dataFolder, value.whitelist, value.timeLimit,
                    value.variables);
    else if constexpr (std::is_same_v<Value, WriterParams>)
        transferAll(move, value.picture, value.text, value.upright, value.pdfa, value.overwrite);
    else if constexpr (std::is_same_v<Value, PageSettings>)
        transferAll(move, value.command, value.device, value.maxPixels, value.password, value.salvage, value.dpi,
                    value.method, value.window, value.k, value.strokeWidth, value.polarity, value.moreInk,
                    value.straightens, value.splits, value.corners, value.picture, value.languages, value.engine,
                    value.models, value.ocr, value.writing, value.wantsPdf, value.wantsText);
    else if constexpr (std::is_same_v<Value, FileSurvey>)
        transferAll(move, value.pages, value.damage, value.warnings);
    else if constexpr (std::is_same_v<Value, PageTask>)
        transferAll(move, value.path, value.index, value.threads, value.part);
    else if constexpr (std::is_same_v<Value, PageResult>)
        transferAll(move, value.image, value.dpi, value.dpiIsSure, value.isNew, value.text, value.device,
                    value.warnings);
    else
    {
        transferSize(move, value);
        for (auto& element : value)
            transfer(move, element);
    }
}

} // namespace cv::nick::batch
