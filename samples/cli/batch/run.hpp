// SPDX-License-Identifier: Apache-2.0
// A batch from its settings to its outputs, its report and what it prints.
#pragma once

#include "batch/report.hpp"
#include "batch/scheduler.hpp"

namespace cv::nick::batch {

class Run
{
public:
    using Print = std::function<void(std::string_view bytes)>;

    /// Makes the agenda and opens the report.
    explicit Run(Settings settings);

    const Agenda& agenda() const { return agenda_; }
    /// The pipe or device that the output names, if any. What is printed should go there.
    const std::string& stream() const { return stream_; }

    /// `print` gets what belongs on standard output, in the order of the inputs.
    void execute(const BatchEvents& events, const Print& print);

private:
    void resolveOutputs();

    Settings settings_;
    std::string stream_;
    Agenda agenda_;
    std::optional<Report> report_;
};

} // namespace cv::nick::batch
