// SPDX-License-Identifier: Apache-2.0
// --report: JSON Lines, one record for each input. doc/program.md describes the fields.
#pragma once

#include "batch/outcome.hpp"

namespace cli {

/// Each record is written when its input ends, so a killed run keeps its report.
class Report
{
public:
    /// With `resume`, the records of earlier runs stay, except for the inputs that are done again.
    Report(const fs::path& path, bool resume);

    void add(const Outcome& outcome);
    void finish();

private:
    void open();
    /// Leaves the latest record of each input, and no half-written line.
    void compact();

    fs::path path_;
    bool keepsOldRecords_;
    std::set<std::string> doneBefore_;
    Descriptor file_;
};

} // namespace cli
