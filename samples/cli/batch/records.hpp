// SPDX-License-Identifier: Apache-2.0
// What each output was made from, so that --resume can tell finished work from stale. doc/formats.md has the format.
#pragma once

#include <map>
#include <mutex>

#include "batch/agenda.hpp"

namespace cv::nick::batch {

/// The inputs of a job, as they are before it begins.
class Origin
{
public:
    /// Their names are taken from `folder`, so that inputs and outputs can move together.
    Origin(const Job& job, const fs::path& folder);

    const std::string& names() const { return names_; }
    /// Empty if an input is no regular file.
    const std::string& stamp() const { return stamp_; }
    /// Reads all of them, at the first call.
    const std::string& content();
    fs::file_time_type lastWritten() const { return lastWritten_; }

private:
    const Job& job_;
    std::string names_, stamp_, content_;
    fs::file_time_type lastWritten_ = fs::file_time_type::min();
};

struct Record
{
    enum class State
    {
        OPEN, ///< it is about to be replaced, or the attempt has failed
        DONE
    };

    State state = State::OPEN;
    std::string source = {}, stamp = {}, content = {}; ///< of its Origin
    std::string options = {};
    std::string error = {}; ///< of an input that failed; a salvaged one is done all the same
    int pages = 0;          ///< of the input
    uintmax_t size = 0;
    int64_t time = 0;

    /// Sets `size` and `time`.
    void measure(const fs::path& output);
    bool wasEdited(const fs::path& output) const;
};

/// The settings that change a file of this format, as far as they differ from the defaults.
std::string describeOptions(const Settings& settings, const Format& format);

/** In a folder they share a hidden file, to which several runs can add at once. A single output carries its record as
an attribute, where its file system has those. Any thread may call. */
class Records
{
public:
    Records(const fs::path& folder, bool prefersAttributes, std::vector<fs::path> inputs);

    const fs::path& folder() const { return folder_; }

    std::optional<Record> find(const fs::path& output);
    void add(const fs::path& output, const Record& record);

    /// Drops the lines that later ones have replaced, if this run has added enough to pay for that.
    void tidy();

private:
    std::optional<Record> findIn(const fs::path& folder, const fs::path& output);
    File lockedFile() const;
    std::string keyOf(const fs::path& output) const;

    fs::path folder_, home_;             ///< as it was given, and without links
    std::vector<fs::path> unrestricted_; ///< the inputs, until the file has been made no more readable than they are
    bool prefersAttributes_;
    std::mutex mutex_;
    std::map<fs::path, std::map<std::string, std::string>> lines_; ///< by folder and output; read when first needed
    uint64_t bytesAdded_ = 0;
};

} // namespace cv::nick::batch
