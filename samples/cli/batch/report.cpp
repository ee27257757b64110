// SPDX-License-Identifier: Apache-2.0
#include "batch/report.hpp"

#include <cmath>
#include <fstream>
#include <map>

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "errors.hpp"

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int VERSION = 1;

/// JSON cannot hold a name that is not UTF-8, so its stray bytes become U+FFFD.
std::string dump(const Json& value)
{
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json recordOf(const Outcome& outcome)
{
    static const std::map<Status, const char*> WORDS{
        {Status::DONE, "done"}, {Status::FAILED, "failed"}, {Status::PRESENT, "present"}};
    std::string device;
    for (const std::string& one : outcome.devices)
        device += (device.empty() ? "" : "+") + one;
    Json outputs = Json::array();
    for (const fs::path& output : outcome.status == Status::FAILED ? std::vector<fs::path>() : outcome.outputs)
        outputs.push_back(output.string());
    return {{"version", VERSION},
            {"input", outcome.input},
            {"status", WORDS.at(outcome.status)},
            {"error", outcome.status == Status::FAILED ? Json(outcome.error) : Json()},
            {"outputs", outputs},
            {"pages", outcome.pages > 0 ? Json(outcome.pages) : Json()},
            {"device", device.empty() ? Json() : Json(device)},
            {"seconds", std::round(outcome.seconds * 1000) / 1000},
            {"confidence", outcome.confidence ? Json(std::round(*outcome.confidence * 100) / 100) : Json()}};
}

} // namespace

Report::Report(const fs::path& path, bool resume) : path_(path), keepsOldRecords_(resume)
{
    makeFolderFor(path);
    // A link such as /dev/stderr is written through, and never replaced.
    if (fs::exists(path) && !fs::is_regular_file(fs::symlink_status(path)))
        keepsOldRecords_ = false;
    if (keepsOldRecords_ && fs::exists(path))
        compact();
    file_ = Descriptor(path, O_WRONLY | O_CREAT | O_APPEND | (resume ? 0 : O_TRUNC));
}

void Report::add(const Outcome& outcome)
{
    if (outcome.status != Status::PRESENT || doneBefore_.count(dump(outcome.input)) == 0)
        writeAll(file_.get(), dump(recordOf(outcome)) + '\n', path_.string());
}

void Report::finish()
{
    if (keepsOldRecords_)
        compact();
}

void Report::compact()
{
    std::vector<std::string> lines;
    std::map<std::string, size_t> places;
    std::istringstream old(readFile(path_));
    for (std::string line; std::getline(old, line);)
    {
        const Json record = Json::parse(line, nullptr, false);
        const bool wasCutOff = old.eof() && record.is_discarded() && line[0] == '{';
        if (wasCutOff || line.find_first_not_of(" \t\r") == std::string::npos)
            continue;
        if (!record.is_object() || record.value("version", Json()) != VERSION || !record.contains("input"))
            throw UsageError(path_.string() + " is no report of version 1, so --resume cannot continue it");
        const std::string input = dump(record["input"]);
        const size_t place = places.emplace(input, lines.size()).first->second;
        lines.resize(places.size());
        lines[place] = dump(record) + '\n';
        if (record.value("status", Json()) == "failed")
            doneBefore_.erase(input);
        else
            doneBefore_.insert(input);
    }

    const fs::path draft = fs::path(path_).replace_filename("." + path_.filename().string() + ".part");
    std::ofstream file(draft, std::ios::binary);
    for (const std::string& line : lines)
        file << line;
    file.close();
    if (!file)
    {
        const std::error_code cause(errno, std::generic_category());
        fs::remove(draft);
        throw std::system_error(cause, "cannot write " + path_.string());
    }
    fs::rename(draft, path_);
}

} // namespace cli
