// SPDX-License-Identifier: Apache-2.0
// Reads the lines of a layout with an engine.
#pragma once

#include <optional>

#include "engines/engine.hpp"
#include "engines/progress_monitor.hpp"
#include "engines/words.hpp"
#include "layout/strip.hpp"
#include "order/phrase.hpp"
#include "reading/text_area.hpp"
#include "reading/vote.hpp"

namespace cv::nick {

struct Reading
{
    layout::Line line;
    Words words = {};      ///< in reading order, with boxes in the source
    bool vertical = false; ///< as in ReadLine
    bool wasTried = false;
    bool byNetwork = false; ///< the neural engine has read it, alone or after Tesseract
    float mirrored = 0;     ///< how legible it is in a mirror, if that has been tried

    float confidence() const { return meanConfidence(boxesOf(words)); }
    ReadLine read() const { return lineOf(words); }
};

/// Where a word of this line lies in the line's plane.
layout::Phrase phraseOf(const layout::Line& line, const PlacedWord& placed);

class LineReader
{
public:
    /// Codes of cv::flip().
    static constexpr int UPSIDE_DOWN = -1, MIRRORED = 1;
    /// The effort of about two full lines, which even a page without text may spend.
    static constexpr double SPARE_EFFORT = 2000;
    /// Two readings may put the end of a word this far apart, in heights of the line.
    static constexpr float SLACK = 1.F / 3;

    /// `steps` are PrepareFlags.
    LineReader(const layout::Page& page, const Engines& engines, int steps, ProgressMonitor& monitor);

    bool does(PrepareFlags step) const { return (steps_ & step) != 0; }
    void report(double done) { monitor_.check(done); }

    Reading read(layout::Line line);
    /// Reads the doubtful words from other pictures of them, and keeps the best of each.
    void reread(Reading& reading);
    /// How legible the start of a line is, from 0 to 100, after a flip if there is one.
    float probe(layout::Line line, std::optional<int> flipCode = std::nullopt);

    /// The columns of pixels that the engine has been given, which is what its time grows with.
    double effort() const { return effort_; }
    /// Ends the first pass. The later passes may spend about as much effort again.
    void endFirstPass() { firstEffort_ = effort_; }
    /// Whether the later passes have spent less than this share of their budget.
    bool hasBudget(double share = 1) const
    {
        return effort_ - firstEffort_ < share * (firstEffort_ + 2 * SPARE_EFFORT);
    }

private:
    Reading read(Engine& engine, const layout::Line& line, const layout::StripStyle& style);
    /// Without its drop capital if that reads as no letter or figure. Finds out whether it is a word by itself.
    layout::Line withCapitalTried(layout::Line line);
    /// Has the network read the line too, unless Tesseract is sure of all its words.
    void askNetwork(Reading& reading);
    Reading readWithNetwork(const layout::Line& line);
    Words reread(const layout::Line& line, const Words& words);
    layout::StripStyle styleFor(const Engine& engine, const layout::Line& line) const;
    std::vector<layout::StripStyle> otherStyles(const layout::Line& line) const;

    const layout::Page& page_;
    const Engines& engines_;
    int steps_;
    ProgressMonitor& monitor_;
    bool isLatin_; ///< other scripts gain nothing from mending
    double effort_ = 0, firstEffort_ = 0;
    int words_ = 0, doubtfulWords_ = 0; ///< of the first readings
};

} // namespace cv::nick
