// SPDX-License-Identifier: Apache-2.0
// The outputs of one job, while its pages come in.
#pragma once

#include "batch/processor.hpp"
#include "batch/resume_state.hpp"

namespace cv::nick::batch {

/// A page of one of the job's inputs.
struct PagePlace
{
    size_t input;
    std::string path; ///< at which that input can be read
    int index;
    int part = 0;
};

class Outputs
{
public:
    Outputs(const Settings& settings, const Agenda& agenda, const Job& job, Records& records);

    /// Whether nothing is left to write, as far as can be told without opening an input.
    bool areAllThere() const { return !paths_.empty() && files_.empty(); }
    /// Settles the files, and returns the numbers of the `places` that they need. The input has `pagesOfInput`.
    std::vector<int> open(const std::vector<PagePlace>& places, int pagesOfInput);

    /// If so, each page is a file, and they can be added in any order and at once. Otherwise, in order, one at a time.
    bool areNumbered() const { return numbered_; }
    const std::vector<fs::path>& paths() const { return paths_; }
    const ResumeState& resumeState() const { return resumeState_; }

    /// `number` counts the job's pages. Without a result, the page is left blank. Returns the warnings that it causes.
    std::vector<std::string> addPage(int number, const PagePlace& place, const std::optional<PageResult>& result);

    /** Gives the files their names, and returns the warnings that are left. `error` says what is lost, if this was a
    salvage. */
    std::vector<std::string> finish(const std::string& error);
    /// What belongs on standard output.
    std::string takePrinted() { return std::move(printed_); }

    void noteFailure(const std::string& error) const;

private:
    struct Open
    {
        Ptr<PageWriter> writer;
        fs::path path;
        const Format* format;
        size_t warningsSeen = 0;
    };

    Open openFile(const fs::path& path, const Format& format) const;

    PageEdit sourceOf(const PagePlace& place, const std::optional<PageResult>& result);
    std::vector<std::string> newWarnings();

    const Settings& settings_;
    const Agenda& agenda_;
    const Job& job_;
    ResumeState resumeState_;
    bool numbered_ = false;
    std::vector<fs::path> paths_;
    std::vector<Open> files_;
    std::vector<char> unwritten_; ///< for each numbered file, whether it is still to be written
    Ptr<PageReader> reader_;
    size_t readerInput_ = 0;
    std::string printed_;
};

} // namespace cv::nick::batch
