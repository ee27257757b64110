// SPDX-License-Identifier: Apache-2.0
#include "batch/report.hpp"

#include <cmath>
#include <fstream>
#include <map>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include "errors.hpp"
#include "system/console.hpp"

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int VERSION = 1;

/// JSON holds only UTF-8. In other text, each byte beyond ASCII becomes \xNN, so that two names stay two.
std::string storable(const std::string& text)
{
    const auto with = [&](Json::error_handler_t handler) { return Json(text).dump(-1, ' ', false, handler); };
    if (with(Json::error_handler_t::ignore) == with(Json::error_handler_t::replace))
        return text;
    std::string escaped;
    for (const unsigned char byte : text)
        escaped += cv::format(byte < 0x80 ? "%c" : "\\x%02x", byte);
    return escaped;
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
        outputs.push_back(storable(output.string()));
    Json unread = outcome.confidence ? Json::array() : Json();
    for (const auto& [page, box] : outcome.confidence ? outcome.unread : std::multimap<int, cv::Rect>())
        unread.push_back({{"page", page + 1}, {"box", {box.x, box.y, box.width, box.height}}});
    return {{"version", VERSION},
            {"input", storable(outcome.input)},
            {"status", WORDS.at(outcome.status)},
            {"error", outcome.status == Status::FAILED ? Json(storable(outcome.error)) : Json()},
            {"outputs", outputs},
            {"pages", outcome.pages > 0 ? Json(outcome.pages) : Json()},
            {"device", device.empty() ? Json() : Json(device)},
            {"seconds", std::round(outcome.seconds * 1000) / 1000},
            {"confidence", outcome.confidence ? Json(std::round(*outcome.confidence * 100) / 100) : Json()},
            {"unread", unread}};
}

} // namespace

Report::Report(const fs::path& path, bool resume) : path_(path), keepsOldRecords_(resume)
{
    // A link such as /dev/stderr is written through, and never replaced.
    if (path == "-" || (fs::exists(path) && !fs::is_regular_file(fs::symlink_status(path))))
        keepsOldRecords_ = false;
    if (path == "-")
        return;
    makeFolderFor(path);
    open();
    if (keepsOldRecords_)
    {
        compact();
        open();
    }
    else if (!resume && fs::is_regular_file(fs::symlink_status(path)))
        fs::resize_file(path, 0);
}

void Report::open()
{
    file_ = Descriptor(path_, O_WRONLY | O_CREAT | O_APPEND);
    if (!isStream(path_) && flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw UsageError("another run is writing the report " + path_.string() + "; give each shard its own");
}

void Report::add(const Outcome& outcome)
{
    if (outcome.status == Status::PRESENT && doneBefore_.count(Json(storable(outcome.input)).dump()) != 0)
        return;
    const std::string line = recordOf(outcome).dump() + '\n';
    path_ == "-" ? printResult(line) : writeAll(file_.get(), line, path_.string());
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
        const std::string input = record["input"].dump();
        const size_t place = places.emplace(input, lines.size()).first->second;
        lines.resize(places.size());
        lines[place] = record.dump() + '\n';
        if (record.value("status", Json()) == "failed")
            doneBefore_.erase(input);
        else
            doneBefore_.insert(input);
    }

    const fs::path draft = draftOf(path_);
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
