// SPDX-License-Identifier: Apache-2.0
// What became of one input.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "support/system/file.hpp"

namespace cv::nick::batch {

enum class Status
{
    DONE,
    FAILED,
    PRESENT ///< --resume or --no-clobber left nothing to write
};

struct Outcome
{
    size_t job = 0; ///< its place in the agenda
    std::string input;
    Status status = Status::DONE;
    std::string error;
    bool isConsequence = false; ///< of the failure of another input of the same join
    std::vector<std::string> warnings;
    std::vector<fs::path> outputs;
    int pages = 0; ///< 0 if it was not opened
    std::set<std::string> devices;
    double seconds = 0;
    std::optional<double> confidence;
    std::multimap<int, Rect> unread;    ///< ink that looks like text and was not read, by its page from 0
    std::optional<std::string> printed; ///< for standard output; the last input of a join has all of it
};

} // namespace cv::nick::batch
