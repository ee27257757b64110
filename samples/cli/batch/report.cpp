// SPDX-License-Identifier: Apache-2.0
#include "batch/report.hpp"

#include <cmath>

#include "batch/errors.hpp"
#include "batch/json_lines.hpp"
#include "batch/paths.hpp"
#include "support/lists.hpp"
#include "support/system/atomic_file.hpp"
#include "system/services.hpp"

namespace cv::nick::batch {
namespace {

constexpr int VERSION = 1;

bool isStartOfRecord(std::string_view line)
{
    constexpr std::string_view START = R"({"version":1,"input":)";
    return line.substr(0, START.size()) == START.substr(0, line.size());
}

/// Names the report in the failure of `step`.
template <class Step>
void aboutReport(const std::string& name, const Step& step)
{
    try
    {
        step();
    }
    catch (const std::system_error& error)
    {
        throw std::runtime_error(name + ": " + error.what());
    }
}

} // namespace

std::string reportLine(const Outcome& outcome)
{
    static const std::map<Status, const char*> WORDS{
        {Status::DONE, "done"}, {Status::FAILED, "failed"}, {Status::PRESENT, "present"}};
    std::string device;
    for (const std::string& one : outcome.devices)
        device += (device.empty() ? "" : "+") + one;
    Json unread = outcome.confidence ? Json::array() : Json();
    for (const auto& [page, box] : outcome.confidence ? outcome.unread : std::multimap<int, Rect>())
        unread.push_back({{"page", page + 1}, {"box", {box.x, box.y, box.width, box.height}}});
    const Json record{
        {"version", VERSION},
        {"input", storable(outcome.input)},
        {"status", WORDS.at(outcome.status)},
        {"error", outcome.status == Status::FAILED ? Json(storable(outcome.error)) : Json()},
        {"outputs", mapped(outcome.outputs, [](const fs::path& output) { return storable(output.u8string()); })},
        {"pages", outcome.pages > 0 ? Json(outcome.pages) : Json()},
        {"device", device.empty() ? Json() : Json(device)},
        {"seconds", std::round(outcome.seconds * 1000) / 1000},
        {"confidence", outcome.confidence ? Json(std::round(*outcome.confidence * 100) / 100) : Json()},
        {"unread", unread},
        {"warnings", mapped(outcome.warnings, storable)}};
    return record.dump() + '\n';
}

Report::Report(const fs::path& path, bool resume, const std::vector<fs::path>& inputs)
    : name_(path.u8string()), path_(path)
{
    makeFolderFor(path);
    aboutReport(name_, [&] {
        // A stream such as /dev/stderr is written through, even if it leads to a file.
        const bool isFile = !namesOpenStream(path) && fs::is_regular_file(path);
        const std::string earlier = isFile ? readLatest() : "";
        open();
        if (namesOpenStream(path) || !fs::is_regular_file(path))
            return;
        path_ = fs::canonical(path);
        keepsOldRecords_ = resume;
        for (const fs::path& input : inputs)
            restrictPermissions(path_, permissionsAllowedBy(input, path_));
        if (!resume)
        {
            doneBefore_.clear();
            return File(path_, File::Mode::UPDATE).resize(0);
        }
        replaceWith(earlier);
        open();
    });
}

void Report::open()
{
    File file(path_, File::Mode::APPEND);
    if (!isStream(path_) && !namesOpenStream(path_) && !file.lock(false))
        throw UsageError("another run is writing the report " + name_ + "; give each shard its own");
    file_ = std::move(file);
}

void Report::add(const Outcome& outcome)
{
    if (outcome.status != Status::PRESENT || doneBefore_.count(Json(storable(outcome.input)).dump()) == 0)
        aboutReport(name_, [&] { file_.write(reportLine(outcome)); });
}

void Report::finish()
{
    if (keepsOldRecords_)
        aboutReport(name_, [&] { replaceWith(readLatest()); });
}

std::string Report::readLatest()
{
    const auto refusal =
        UsageError(name_ + " is no report of version 1, and --report would overwrite it; name another file");
    const File file(path_, File::Mode::READ);
    // A scan is refused by its first bytes, without being read whole.
    std::string start(64, '\0');
    start.resize(file.readAt(0, start.data(), start.size()));
    if (!start.empty() && start.find('{') == std::string::npos)
        throw UsageError(refusal);

    std::vector<std::string> lines;
    std::map<std::string, size_t> places;
    std::istringstream old = linesOf(file);
    for (std::string line; std::getline(old, line);)
    {
        const Json record = Json::parse(line, nullptr, false);
        // A crash of the machine may leave zeros where the end of the file was.
        const bool wasCutOff = old.peek() == EOF && record.is_discarded() && isStartOfRecord(line.c_str());
        if (wasCutOff || line.find_first_not_of(" \t\r") == std::string::npos)
            continue;
        if (!record.is_object() || record.value("version", Json()) != VERSION || !record.contains("input") ||
            !record.contains("status"))
            throw UsageError(refusal);
        const std::string input = record["input"].dump();
        const size_t place = places.emplace(input, lines.size()).first->second;
        lines.resize(places.size());
        lines[place] = record.dump() + '\n';
        if (record["status"] == "failed")
            doneBefore_.erase(input);
        else
            doneBefore_.insert(input);
    }
    std::string latest;
    for (const std::string& line : lines)
        latest += line;
    return latest;
}

void Report::replaceWith(const std::string& lines)
{
    AtomicFile replacement(path_);
    replacement.file().append(lines);
    file_ = File(); // Windows cannot always replace a file that is open
    replacement.commit();
}

} // namespace cv::nick::batch
