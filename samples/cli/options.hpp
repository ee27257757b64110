// SPDX-License-Identifier: Apache-2.0
// The command line.
#pragma once

#include "batch/settings.hpp"

namespace cli {

/// The name and the usual k of each ThresholdMethod.
constexpr std::array<std::pair<const char*, double>, 4> METHODS_AND_K{
    {{"nick", -0.15}, {"niblack", -0.2}, {"sauvola", 0.2}, {"wolf", 0.5}}};

using namespace cv::nick;
using namespace cv::nick::batch;

enum class Action
{
    NONE, ///< help or the version was asked for, and has been printed
    PAGES,
    COMPARE,
    DUPLICATES,
    DEVICES,
    MODELS
};

/// For compare, the inputs are the result and the truth.
struct Options : Settings
{
    Action action = Action::NONE;
    bool quiet = false;
    bool benchmark = false;
    bool aligns = false;
    bool printsJson = false, printsVersions = false;
};

/// Throws UsageError.
Options parseOptions(int argc, char** argv);

} // namespace cli
