// SPDX-License-Identifier: Apache-2.0
#include "files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "options.hpp"

namespace fs = std::filesystem;

namespace cli {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void throwSystemError(const std::string& action)
{
    throw std::system_error(errno, std::generic_category(), action);
}

} // namespace

std::string readFile(const std::string& path)
{
    const File file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file)
        throwSystemError("cannot open it");
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get()))
        bytes.append(buffer.data(), count);
    if (std::ferror(file.get()) != 0)
        throwSystemError("cannot read it");
    return bytes;
}

void writeAll(int descriptor, std::string_view bytes, const std::string& name)
{
    while (!bytes.empty())
    {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            throwSystemError("cannot write " + name);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void writeFile(const fs::path& path, std::string_view bytes)
{
    std::error_code failure;
    if (path.has_parent_path() && !fs::create_directories(path.parent_path(), failure) && failure)
        throw std::system_error(failure, "cannot make the folder " + path.parent_path().string());
    const fs::path draft = path.parent_path() / (".nick-" + std::to_string(getpid()) + ".part");
    try
    {
        File file(std::fopen(draft.c_str(), "wb"), std::fclose);
        if (!file)
            throwSystemError("cannot write " + path.string());
        writeAll(fileno(file.get()), bytes, path.string());
        if (std::fclose(file.release()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0)
            throwSystemError("cannot write " + path.string());
    }
    catch (const std::system_error&)
    {
        fs::remove(draft, failure);
        throw;
    }
}

void refuseToOverwrite(const fs::path& input, const fs::path& output)
{
    std::error_code missing;
    if (fs::equivalent(input, output, missing))
        throw UsageError("the output " + output.string() + " would overwrite the input");
}

fs::path outputPath(const std::string& input, const std::string& output, const std::string& extension)
{
    std::error_code missing;
    fs::path path = output;
    if (!path.has_extension() || fs::is_directory(path, missing))
        path /= fs::path(input == "-" ? "stdin" : input).filename().replace_extension(extension);
    refuseToOverwrite(input, path);
    return path;
}

} // namespace cli
