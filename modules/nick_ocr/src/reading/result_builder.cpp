// SPDX-License-Identifier: Apache-2.0
#include "reading/result_builder.hpp"

#include <map>

#include "engines/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {

void ResultBuilder::startRegion(PageRegion region)
{
    region.box = clipped(region.box);
    region.firstLine = static_cast<int>(result_.lines.size());
    result_.regions.push_back(region);
    startsParagraph_ = true;
}

void ResultBuilder::addLine(const ReadLine& line)
{
    startsParagraph_ = startsParagraph_ || line.startsParagraph;
    if (line.words.empty())
        return;
    if (std::exchange(startsParagraph_, false) && !result_.lines.empty())
    {
        paragraph_++;
        result_.text += '\n';
    }
    TextBox whole{line.text, {}, meanConfidence(line.words), static_cast<int>(result_.lines.size()), paragraph_};
    std::map<std::string, int> votes;
    for (const TextBox& word : line.words)
    {
        result_.words.emplace_back(word.text, clipped(word.box), word.confidence, whole.line, paragraph_);
        result_.words.back().language = word.language;
        if (++votes[word.language] > votes[whole.language] || whole.language.empty())
            whole.language = word.language;
        whole.box |= result_.words.back().box;
    }
    result_.lines.push_back(whole);
    result_.text += line.text + '\n';
    result_.regions.back().box |= whole.box;
    result_.regions.back().lineCount++;
}

void ResultBuilder::addCells(std::vector<TableCell> cells, const std::vector<int>& cellOf)
{
    const size_t first = result_.words.size() - cellOf.size();
    std::vector<std::vector<TextBox>> words(cells.size());
    for (const int i : indices(cellOf.size()))
        words[cellOf[i]].push_back(result_.words[first + i]);
    result_.words.resize(first);
    for (const int i : indices(cells.size()))
    {
        TableCell& cell = result_.cells.emplace_back(std::move(cells[i]));
        cell.box = clipped(cell.box);
        cell.region = static_cast<int>(result_.regions.size()) - 1;
        cell.firstWord = static_cast<int>(result_.words.size());
        cell.wordCount = static_cast<int>(words[i].size());
        result_.words.insert(result_.words.end(), words[i].begin(), words[i].end());
        result_.regions.back().box |= cell.box;
    }
}

OCRResult ResultBuilder::finish(float angle)
{
    result_.confidence = meanConfidence(result_.words);
    result_.angle = result_.lines.empty() ? 0 : angle;
    return std::move(result_);
}

OCRResult resultOf(std::vector<ReadLine> lines, const layout::Mapping& plane, Size source)
{
    const Point2f middle = plane.fromSource(Point2f(Size2f(source)) / 2);
    PageRegion region;
    region.angle = plane.angleInSource(middle, middle + Point2f(16, 0));
    std::vector<float> heights;
    for (ReadLine& line : lines)
    {
        for (TextBox& word : line.words)
        {
            const Point2f top = word.box.tl(), foot = top + Point2f(Point(0, word.box.height));
            heights.push_back(static_cast<float>(norm(plane.toSource(foot) - plane.toSource(top))));
            word.box = plane.boxInSource(word.box);
        }
    }
    region.letterHeight = median(heights);
    ResultBuilder builder(source);
    if (!heights.empty())
        builder.startRegion(region);
    for (const ReadLine& line : lines)
        builder.addLine(line);
    return builder.finish(region.angle);
}

} // namespace cv::nick
