// SPDX-License-Identifier: Apache-2.0
// What became of one input.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "system/files.hpp"

namespace cli {

enum class Status
{
    DONE,
    FAILED,
    PRESENT ///< --resume found nothing missing
};

struct Outcome
{
    size_t job = 0; ///< its place in the plan
    std::string input;
    Status status = Status::DONE;
    std::string error;
    std::vector<fs::path> outputs;
    int pages = 0; ///< 0 if it was not opened
    std::set<std::string> devices;
    double seconds = 0;
    std::optional<double> confidence;
    std::multimap<int, cv::Rect> unread; ///< ink that looks like text and was not read, by its page from 0
    std::string printed;                 ///< for standard output
};

} // namespace cli
