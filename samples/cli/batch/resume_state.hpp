// SPDX-License-Identifier: Apache-2.0
// Decides which outputs of one job have to be written, and records those that are.
#pragma once

#include "batch/records.hpp"

namespace cv::nick::batch {

/// Once begin() has returned, any thread may call the functions after it.
class ResumeState
{
public:
    ResumeState(const Settings& settings, const Agenda& agenda, const Job& job, Records& records)
        : settings_(settings), agenda_(agenda), job_(job), records_(records), origin_(job, records.folder())
    {}

    /// Whether --resume may pass over it.
    bool isDone(const fs::path& output, const Format& format);
    /// Whether it stays as it is, by --resume or by --no-clobber.
    bool stays(const fs::path& output, const Format& format);

    /// The outputs that stay only because of --no-clobber.
    const std::vector<fs::path>& spared() const { return spared_; }
    /// How the input failed when one of the outputs that stay was made. Empty if it did not.
    const std::string& earlierError() const { return earlierError_; }

    /// Before the first page is read.
    void begin(int pageCount, bool mayBeNumbered);
    /// Whether it is a text that has become shorter. Before it is replaced, keepsCorrection() has to be asked.
    bool isShortened(const fs::path& output) const { return shortened_.count(output) != 0; }
    /// True if it is more than the start of the new `text`, and so is the user's work. It is then recorded as done.
    bool keepsCorrection(const fs::path& output, const Format& format, const std::string& text) const;
    /// Runs `commit`, which gives the output its name, between two records. `error` is that of a salvaged input.
    void replace(const fs::path& output, const Format& format, const std::string& error,
                 const std::function<void()>& commit) const;
    /// So that an older output of this name is not taken for the input's.
    void noteFailure(const fs::path& output, const std::string& error) const;
    /// Removes the pages that an earlier version of the input left, and that `outputs` lack.
    void removeStalePages(const std::vector<fs::path>& outputs) const;

private:
    const Settings& settings_;
    const Agenda& agenda_;
    const Job& job_;
    Records& records_;
    Origin origin_;
    Record record_; ///< what all of its records share
    int earlierPages_ = 0;
    std::vector<fs::path> spared_;
    std::set<fs::path> shortened_;
    std::string earlierError_;
};

} // namespace cv::nick::batch
