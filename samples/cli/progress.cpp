// SPDX-License-Identifier: Apache-2.0
#include "progress.hpp"

#include <algorithm>

#include "console.hpp"
#include "system/terminal.hpp"

namespace cli {
namespace {

constexpr double SECONDS_BETWEEN_BARS = 0.1, SECONDS_BETWEEN_LINES = 10;

std::string counted(size_t count, const std::string& noun)
{
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string clockTime(double seconds)
{
    const auto whole = static_cast<long>(std::ceil(seconds));
    return whole < 3600 ? cv::format("%ld:%02ld", whole / 60, whole % 60)
                        : cv::format("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

Progress::Progress(const Agenda& agenda, bool quiet) : agenda_(agenda), quiet_(quiet)
{
    drawBar();
}

Progress::~Progress()
{
    showStatus("");
}

double Progress::seconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Progress::inputsDone()
{
    auto done = static_cast<double>(finished());
    for (const auto& [job, share] : openShares_)
        done += share * static_cast<double>(agenda_.jobs[job].inputs.size());
    return std::min(done, static_cast<double>(agenda_.inputCount()));
}

std::string Progress::figures()
{
    // What --resume passed over took no time, and says nothing of the pace.
    const double worked = inputsDone() - static_cast<double>(count(Status::PRESENT));
    if (pages_ == 0 || worked <= 0)
        return "starting";
    const double left = seconds() / worked * (static_cast<double>(agenda_.inputCount()) - inputsDone());
    return cv::format("%.2f pages/s, %s left", static_cast<double>(pages_) / seconds(), clockTime(left).c_str());
}

void Progress::drawBar()
{
    constexpr int LONGEST_BAR = 40;
    const int columns = terminalWidth();
    if (isSilent() || columns == 0 || agenda_.jobs.empty() ||
        (pages_ > 1 && seconds() - lastShown_ < SECONDS_BETWEEN_BARS))
        return;
    lastShown_ = seconds();
    const double share = inputsDone() / static_cast<double>(agenda_.inputCount());
    const std::string text =
        cv::format("] %3.0f%%  %zu/%zu  ", 100 * share, finished(), agenda_.inputCount()) + figures();
    const int width = std::clamp(columns - 2 - static_cast<int>(text.size()), 0, LONGEST_BAR);
    std::string bar(static_cast<size_t>(width * share), '#');
    bar.resize(width, '.');
    showStatus(("[" + bar + text).substr(0, columns - 1));
}

void Progress::pageDone(size_t job, double share)
{
    pages_++;
    sawDocument_ = sawDocument_ || share < 1;
    const double done = openShares_[job] += share;
    drawBar();
    if (!isSilent() && terminalWidth() == 0 && share < 1 && seconds() - lastShown_ > SECONDS_BETWEEN_LINES)
    {
        lastShown_ = seconds();
        printMessage(
            cv::format("[%zu/%zu] ", finished(), agenda_.inputCount()) +
            (agenda_.jobs[job].inputs.size() > 1 ? "joining" : agenda_.jobs[job].inputs.front().path.string()) +
            cv::format(": %.0f of %.0f pages; ", done / share, 1 / share) + figures());
    }
}

void Progress::inputDone(const Outcome& outcome)
{
    counts_[outcome.status]++;
    openShares_.erase(outcome.job);
    for (const std::string& warning : outcome.warnings)
        printMessage("nick: " + outcome.input + ": warning: " + warning);
    if (outcome.status == Status::FAILED && !outcome.isConsequence)
        printMessage("nick: " + outcome.input + ": " + outcome.error);
    if (outcome.status == Status::DONE && !outcome.unread.empty() && !quiet_)
        printMessage("nick: " + outcome.input + ": what looks like text could not be read in " +
                     counted(outcome.unread.size(), "place") + "; --report lists where");
    if (outcome.status == Status::DONE && agenda_.jobs[outcome.job].inputs.size() == 1 && !isSilent() &&
        terminalWidth() == 0)
    {
        lastShown_ = seconds();
        printMessage(cv::format("[%zu/%zu] ", finished(), agenda_.inputCount()) + outcome.input + ": done; " +
                     figures());
    }
    drawBar();
}

void Progress::printSummary()
{
    showStatus("");
    const size_t left = agenda_.inputCount() - finished();
    if (isSilent())
        return;
    std::string line = counted(agenda_.inputCount(), "input") +
                       cv::format(": %zu done, %zu failed", count(Status::DONE), count(Status::FAILED));
    if (count(Status::PRESENT) > 0)
        line += cv::format(", %zu already there", count(Status::PRESENT));
    if (left > 0)
        line += cv::format(", %zu left for --resume", left);
    if (agenda_.otherFiles > 0)
        line += "; " + counted(agenda_.otherFiles, "other file") + " skipped";
    printMessage(line + "; " + counted(pages_, "page") + cv::format(" in %.1f s", seconds()));
}

} // namespace cli
