// SPDX-License-Identifier: Apache-2.0
// The outputs of one input, while its pages come in.
#pragma once

#include "batch/plan.hpp"
#include "pages/processor.hpp"

namespace cli {

/** Whether an output exists. Since outputs appear only when they are whole, that is all that --resume needs to know.
It removes a draft that a killed run left beside the output. */
bool isPresent(const fs::path& output);

class Outputs
{
public:
    Outputs(const Plan& plan, const Job& job, int pageCount, bool resume);
    ~Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// If so, each page is a file, and they can be added in any order and at once. Otherwise, in order, one at a time.
    bool areNumbered() const { return numbered_; }
    const std::vector<fs::path>& paths() const { return paths_; }
    const std::vector<int>& missingPages() const { return missingPages_; }

    void addPage(int index, const PageResult& page);

    /// Publishes the files, and returns what belongs on standard output.
    std::string finish();

private:
    cv::Ptr<cv::nick::PageWriter> open(const fs::path& path, const Format& format) const;

    const Plan& plan_;
    const Job& job_;
    bool numbered_;
    std::vector<fs::path> paths_;
    std::vector<int> missingPages_;
    std::vector<cv::Ptr<cv::nick::PageWriter>> writers_;
    fs::path spoolFolder_; ///< for what goes to standard output and is no plain text
    std::string text_;
};

} // namespace cli
