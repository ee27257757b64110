// SPDX-License-Identifier: Apache-2.0
// What the user sees of a batch: a bar on a terminal, plain lines otherwise, and a summary.
#pragma once

#include <chrono>
#include <map>

#include "batch/agenda.hpp"
#include "batch/outcome.hpp"
#include "options.hpp"

namespace cli {

class Progress
{
public:
    Progress(const Agenda& agenda, bool quiet);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void pageDone(size_t job, double share);
    void inputDone(const Outcome& outcome);
    void printSummary();

    size_t count(Status status) { return counts_[status]; }

private:
    double seconds() const;
    size_t finished() { return count(Status::DONE) + count(Status::FAILED) + count(Status::PRESENT); }
    /// One file of one page needs no commentary.
    bool isSilent() const { return quiet_ || (agenda_.isOneFile && !sawDocument_); }
    double inputsDone();
    std::string figures();
    void drawBar();

    const Agenda& agenda_;
    bool quiet_;
    bool sawDocument_ = false;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double lastShown_ = 0;
    size_t pages_ = 0;
    std::map<Status, size_t> counts_;
    std::map<size_t, double> openShares_;
};

} // namespace cli
