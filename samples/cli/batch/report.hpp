// SPDX-License-Identifier: Apache-2.0
// --report: JSON Lines, one record for each input. doc/formats.md describes the fields.
#pragma once

#include "batch/outcome.hpp"

namespace cv::nick::batch {

/// With its line feed.
std::string reportLine(const Outcome& outcome);

/// Each record is written when its input ends, so a killed run keeps its report.
class Report
{
public:
    /** With `resume`, the records of earlier runs stay, except for the inputs that are done again. Throws UsageError
    for a file that holds anything but a report. The file is no more readable than the `inputs`. */
    Report(const fs::path& path, bool resume, const std::vector<fs::path>& inputs);

    void add(const Outcome& outcome);
    void finish();

private:
    void open();
    /// The latest record of each input, without a half-written line.
    std::string readLatest();
    void replaceWith(const std::string& lines);

    std::string name_;
    fs::path path_;
    bool keepsOldRecords_ = false;
    std::set<std::string> doneBefore_;
    File file_;
};

} // namespace cv::nick::batch
