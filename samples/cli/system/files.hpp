// SPDX-License-Identifier: Apache-2.0
// Files and folders. Failures are exceptions that give the system's reason.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace cli {

namespace fs = std::filesystem;

class Descriptor
{
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    /// With open()'s flags. No child process inherits it.
    Descriptor(const fs::path& path, int flags);
    ~Descriptor();
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(number_, other.number_);
        return *this;
    }

    int get() const { return number_; }

private:
    int number_;
};

/// Where there is a /proc, it has no name, so that not even a killed process leaves it behind.
class TemporaryFile
{
public:
    TemporaryFile();

    int descriptor() const { return file_.get(); }
    /// Opens it from the start, in this process or another.
    const std::string& path() const { return *path_; }

private:
    Descriptor file_;
    std::shared_ptr<const std::string> path_;
};

/// For mkstemp() and mkdtemp().
std::string temporaryPattern();

/// The same for every name of one file or folder.
using Identity = std::pair<uintmax_t, uintmax_t>;
std::optional<Identity> identify(const fs::path& path);

void writeAll(int descriptor, std::string_view bytes, const std::string& name);
void readInParts(int descriptor, const std::function<void(std::string_view)>& take);
std::string readFile(const fs::path& path);

/// The path without its "." and "..". Behind a link, ".." does not undo the name before it.
fs::path withoutDetours(const fs::path& path);

/// A pipe or a device, which is written to and never replaced.
bool isStream(const fs::path& path);

/// Where a file is written before it gets its name, as by PageWriter.
fs::path draftOf(const fs::path& file);

void makeFolderFor(const fs::path& file);

/// Asks the system to start reading the file, and does not wait.
void readAhead(const fs::path& path);

} // namespace cli
