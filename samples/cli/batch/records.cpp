// SPDX-License-Identifier: Apache-2.0
#include "batch/records.hpp"

#include "system/services.hpp"
#include <zlib.h>

#include "batch/json_lines.hpp"
#include "batch/paths.hpp"
#include "support/system/atomic_file.hpp"

namespace cv::nick::batch {
namespace {

constexpr int VERSION = 1;
constexpr const char* ATTRIBUTE = "nick.resume";

uLong checksum(uLong before, std::string_view bytes)
{
    return crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// A join may have thousands of inputs, and a record has to be short.
std::string summaryOf(const std::vector<std::string>& texts)
{
    uLong sum = 0;
    for (const std::string& text : texts)
        sum = checksum(sum, {text.c_str(), text.size() + 1});
    return texts.size() == 1 ? texts.front()
                             : format("%s and %zu more, %08lx", texts.front().c_str(), texts.size() - 1, sum);
}

Json optionsOf(const PageSettings& settings, bool isPdf)
{
    Json options{{"dpi", {settings.dpi.width, settings.dpi.height}},
                 {"straighten", settings.straightens},
                 {"split", settings.splits},
                 {"corners", settings.corners},
                 {"page-size", {settings.paper.width, settings.paper.height, settings.paperTurns}},
                 {"picture", settings.picture}};
    if (settings.command == Command::THRESHOLD)
        options.update({{"method", settings.method}, {"window", settings.window}, {"k", settings.k}});
    else if (settings.command == Command::BINARIZE)
        options.update(
            {{"stroke-width", settings.strokeWidth}, {"polarity", settings.polarity}, {"more-ink", settings.moreInk}});
    else if (settings.command == Command::OCR)
        options.update(
            {{"lang", storable(settings.languages)},
             // Records of version 1 have the default as Tesseract. To install the models makes no output out of date.
             {"engine", settings.engine == ENGINE_AUTO ? ENGINE_TESSERACT : settings.engine},
             {"models", settings.engine == ENGINE_TESSERACT ? "" : storable(settings.models)},
             {"mode", settings.ocr.mode},
             {"prepare", settings.ocr.prepare},
             {"tessdata", storable(settings.ocr.dataFolder)},
             {"whitelist", storable(settings.ocr.whitelist)},
             {"variables", mapped(settings.ocr.variables, storable)}});
    if (const WriterParams& pdf = settings.writing; isPdf)
        options.update({{"pdf-picture", pdf.picture},
                        {"pdf-text", pdf.text},
                        {"upright", pdf.upright},
                        {"pdfa", pdf.pdfa},
                        {"drop-signatures", pdf.dropSignatures}});
    return options;
}

std::string lineOf(const std::string& output, const Record& record)
{
    const Json line{{"version", VERSION},
                    {"output", output},
                    {"done", record.state == Record::State::DONE},
                    {"source", record.source},
                    {"stamp", record.stamp},
                    {"content", record.content},
                    {"options", record.options},
                    {"error", storable(record.error)},
                    {"pages", record.pages},
                    {"size", record.size},
                    {"time", record.time}};
    return line.dump();
}

/// A record that cannot be understood says that the output is not done.
Record recordOf(const std::string& text)
{
    try
    {
        const Json line = Json::parse(text);
        if (line.at("version") != VERSION)
            return {};
        return {line.at("done") == true ? Record::State::DONE : Record::State::OPEN,
                line.at("source"),
                line.at("stamp"),
                line.at("content"),
                line.at("options"),
                line.at("error"),
                line.at("pages"),
                line.at("size"),
                line.at("time")};
    }
    catch (const Json::exception&)
    {
        return {};
    }
}

std::map<std::string, std::string> latestLines(const File& file)
{
    std::map<std::string, std::string> latest;
    std::istringstream lines = linesOf(file);
    for (std::string text; std::getline(lines, text);)
    {
        if (const Json line = Json::parse(text, nullptr, false);
            line.is_object() && line.value("output", Json()).is_string())
            latest[line["output"]] = text;
    }
    return latest;
}

} // namespace

Origin::Origin(const Job& job, const fs::path& folder) : job_(job)
{
    std::error_code missing;
    const fs::path base = fs::weakly_canonical(fs::absolute(folder / "."), missing);
    std::vector<std::string> names, stamps;
    bool areFiles = true;
    for (const Input& input : job.inputs)
    {
        const fs::path parent = fs::weakly_canonical(fs::absolute(input.path).parent_path(), missing);
        names.push_back(storable((parent / input.path.filename()).lexically_proximate(base).generic_u8string()));
        stamps.push_back(changeStamp(input.path));
        areFiles = areFiles && !input.isStandardInput() && fs::is_regular_file(input.path, missing);
        lastWritten_ = std::max(lastWritten_, fs::last_write_time(input.path, missing));
    }
    names_ = summaryOf(names);
    stamp_ = areFiles ? summaryOf(stamps) : "";
}

const std::string& Origin::content()
{
    if (!content_.empty() || stamp_.empty())
        return content_;
    content_ = summaryOf(mapped(job_.inputs, [](const Input& input) {
        uLong sum = 0;
        uint64_t size = 0;
        try
        {
            File(input.path, File::Mode::READ).readInParts([&](std::string_view part) {
                sum = checksum(sum, part);
                size += part.size();
            });
        }
        catch (const std::system_error& error)
        {
            return std::string(error.what()); // its reader will say the same
        }
        return std::to_string(size) + format(":%08lx", sum);
    }));
    return content_;
}

void Record::measure(const fs::path& output)
{
    std::error_code missing;
    size = fs::file_size(output, missing);
    time = fs::last_write_time(output, missing).time_since_epoch().count();
}

bool Record::wasEdited(const fs::path& output) const
{
    Record now;
    now.measure(output);
    return now.size != size || now.time != time;
}

std::string describeOptions(const Settings& all, const Format& format)
{
    const PageSettings& settings = all.page;
    // By Command.
    static constexpr std::array COMMANDS{"threshold", "binarize", "ocr", "straighten"};
    PageSettings plain;
    plain.command = settings.command;
    const Json given = optionsOf(settings, format.code == FORMAT_PDF), usual = optionsOf(plain, true);
    std::string text = COMMANDS.at(static_cast<size_t>(settings.command)) + (" " + storable(format.name));
    for (const auto& option : given.items())
        text += option.value() == usual.at(option.key()) ? "" : " " + option.key() + "=" + option.value().dump();
    return all.pages.areAll() ? text : text + " pages=" + all.pages.text();
}

Records::Records(const fs::path& folder, bool prefersAttributes, std::vector<fs::path> inputs)
    : folder_(folder), unrestricted_(std::move(inputs)), prefersAttributes_(prefersAttributes)
{
    std::error_code missing;
    home_ = (fs::weakly_canonical(fs::absolute(folder / "."), missing) / "").parent_path();
}

std::string Records::keyOf(const fs::path& output) const
{
    return storable(output.lexically_proximate(folder_ / ".").generic_u8string());
}

File Records::lockedFile() const
{
    const fs::path path = folder_ / RECORDS_NAME;
    for (;;)
    {
        // Another run may replace the file while this one waits.
        if (File file(path, File::Mode::UPDATE); file.lock(true) && file.isNamed(path))
            return file;
    }
}

std::optional<Record> Records::findIn(const fs::path& folder, const fs::path& output)
{
    const auto [lines, isNew] = lines_.try_emplace(folder);
    if (std::error_code missing; isNew && fs::is_regular_file(folder / RECORDS_NAME, missing))
        lines->second = latestLines(File(folder / RECORDS_NAME, File::Mode::READ));
    const auto found = lines->second.find(storable(output.lexically_proximate(folder).generic_u8string()));
    return found != lines->second.end() ? std::optional(recordOf(found->second)) : std::nullopt;
}

std::optional<Record> Records::find(const fs::path& output)
{
    if (const std::string attribute = attributeOf(output, ATTRIBUTE); !attribute.empty())
        return recordOf(attribute);
    const std::lock_guard lock(mutex_);
    const fs::path whole = (home_ / output.lexically_proximate(folder_ / ".")).lexically_normal();
    std::optional<Record> own = findIn(home_, whole);
    if (own && !own->wasEdited(output))
        return own;
    // A run whose OUT lies above or below this one may have written the file since.
    for (fs::path folder = whole; folder.has_relative_path();)
    {
        folder = folder.parent_path();
        try
        {
            if (std::optional<Record> other = findIn(folder, whole); other && !other->wasEdited(output))
            {
                other->source = (folder / fs::u8path(other->source))
                                    .lexically_normal()
                                    .lexically_proximate(home_)
                                    .generic_u8string();
                return other;
            }
        }
        catch (const std::system_error&)
        {
            // Harmless: those are another user's records.
        }
    }
    return own;
}

void Records::add(const fs::path& output, const Record& record)
{
    const std::string line = lineOf(keyOf(output), record);
    if (prefersAttributes_ || !attributeOf(output, ATTRIBUTE).empty())
    {
        if (setAttribute(output, ATTRIBUTE, line) || !fs::exists(output))
            return;
    }
    const std::lock_guard lock(mutex_);
    try
    {
        File file = lockedFile();
        for (const fs::path& input : std::exchange(unrestricted_, {}))
            restrictPermissions(folder_ / RECORDS_NAME, permissionsAllowedBy(input, folder_ / RECORDS_NAME));
        char last = '\n';
        file.readAt(std::max<uint64_t>(file.size(), 1) - 1, &last, 1);
        file.append((last == '\n' ? "" : "\n") + line + '\n');
    }
    catch (const std::system_error& error)
    {
        throw std::runtime_error((folder_ / RECORDS_NAME).u8string() + ": " + error.what());
    }
    bytesAdded_ += line.size();
    if (const auto lines = lines_.find(home_); lines != lines_.end())
        lines->second[keyOf(output)] = line;
}

void Records::tidy()
{
    if (bytesAdded_ == 0)
        return;
    try
    {
        const File file = lockedFile();
        if (4 * bytesAdded_ < file.size())
            return;
        std::string kept;
        for (const auto& [output, line] : latestLines(file))
            kept += line + '\n';
        if (kept.size() == file.size())
            return;
        AtomicFile shorter(folder_ / RECORDS_NAME);
        shorter.file().append(kept);
        shorter.commit();
    }
    catch (const std::runtime_error&)
    {
        // Harmless: the longer file says the same.
    }
}

} // namespace cv::nick::batch
