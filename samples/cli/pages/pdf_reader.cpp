// SPDX-License-Identifier: Apache-2.0
// A PDF's page is drawn at the resolution of its scan. pdftocairo then gives back the scan's own pixels, turned and
// cropped as the page shows them; pdftoppm would blur them, and pdfimages would ignore how they are placed.
#include "pages/pdf_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <sstream>

#include <unistd.h>

#include "errors.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace cli {
namespace {

constexpr double DEFAULT_DPI = 300;

bool isAboutPixels(const std::string& complaint)
{
    const std::string text = cv::toLowerCase(complaint);
    const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
    static constexpr std::array WORDS{"ccittfax", "jbig2", "bitmap",  "jpeg",  "dct",         "jpx",
                                      "flate",    "lzw",   "xobject", "image", "width/height"};
    return has("syntax error") && std::any_of(WORDS.begin(), WORDS.end(), has);
}

/// Returns the file that holds what the program printed.
TemporaryFile runPoppler(const std::vector<std::string>& command)
{
    TemporaryFile output;
    const TemporaryFile errors;
    std::string ending;
    try
    {
        ending = Process(command.front(), command,
                         {{STDOUT_FILENO, output.descriptor()}, {STDERR_FILENO, errors.descriptor()}}, false)
                     .wait();
    }
    catch (const std::system_error& error)
    {
        if (error.code() != std::errc::no_such_file_or_directory)
            throw;
        throw std::runtime_error("reading a PDF needs Poppler's program " + command.front() +
                                 "; on Debian or Ubuntu, run: apt-get install poppler-utils");
    }
    // Poppler draws what it can of a damaged scan, and still succeeds. Its other complaints are mostly harmless.
    const bool failed = !ending.empty();
    std::ifstream printed(errors.path());
    for (std::string line; std::getline(printed, line);)
        ending = (failed && !line.empty()) || (ending.empty() && isAboutPixels(line)) ? line : ending;
    if (ending.empty())
        return output;
    throw std::runtime_error(command.front() + " cannot read it: " + ending);
}

/// Poppler would guess its way through what is left, and draw the missing scans as blank pages.
void refuseIfTruncated(const std::string& path)
{
    constexpr uintmax_t ROOM_FOR_PADDING = 1 << 20, ROOM_FOR_JUNK = 1 << 10;
    std::string end(std::min(fs::file_size(path), ROOM_FOR_PADDING), '\0');
    const auto size = static_cast<std::streamsize>(end.size());
    std::ifstream(path, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    end.erase(end.find_last_not_of(std::string("\0 \r\n", 4)) + 1);
    if (end.find("%%EOF", end.size() - std::min<size_t>(end.size(), ROOM_FOR_JUNK)) == std::string::npos)
        throw std::runtime_error("the file is truncated");
}

struct Picture
{
    cv::Size2d pixels, dpi;

    double squareInches() const { return dpi.empty() ? 0 : pixels.area() / dpi.area(); }

    /// pdfimages rounds the resolution.
    bool fills(double width, double height) const
    {
        return std::abs(pixels.width / width - dpi.width) <= 1 && std::abs(pixels.height / height - dpi.height) <= 1;
    }
};

struct PdfPage
{
    cv::Size2d inches; ///< as it is shown
    std::vector<Picture> pictures;

    /// The finest of the large pictures, which leaves out stamps and coarse backgrounds. Null if the page is no scan.
    const Picture* scan() const
    {
        constexpr double LEAST_DPI = 60;
        double largest = 0, covered = 0;
        for (const Picture& picture : pictures)
        {
            largest = std::max(largest, picture.squareInches());
            covered += picture.squareInches();
        }
        const Picture* finest = nullptr;
        for (const Picture& picture : pictures)
        {
            if (picture.squareInches() > largest / 3 && std::min(picture.dpi.width, picture.dpi.height) >= LEAST_DPI &&
                (finest == nullptr || picture.dpi.area() > finest->dpi.area()))
                finest = &picture;
        }
        return covered > inches.area() / 2 ? finest : nullptr;
    }

    cv::Size2d pixels() const
    {
        const Picture* picture = scan();
        if (picture != nullptr && picture->fills(inches.width, inches.height))
            return picture->pixels;
        if (picture != nullptr && picture->fills(inches.height, inches.width))
            return {picture->pixels.height, picture->pixels.width};
        const double dpi = picture != nullptr ? std::max(picture->dpi.width, picture->dpi.height) : DEFAULT_DPI;
        return {std::max(std::round(inches.width * dpi), 1.0), std::max(std::round(inches.height * dpi), 1.0)};
    }
};

std::vector<PdfPage> listPages(const std::string& path)
{
    constexpr double POINTS_PER_INCH = 72;
    std::vector<PdfPage> pages;
    std::istringstream info(readFile(runPoppler({"pdfinfo", "-f", "1", "-l", "2000000000", path}).path()));
    for (std::string line; std::getline(info, line);)
    {
        size_t number = 0;
        int rotation = 0;
        cv::Size2d points;
        // The title and other metadata come first, and may hold anything.
        if (line.rfind("Pages:", 0) == 0)
            pages.clear();
        else if (std::sscanf(line.c_str(), "Page %zu size: %lf x %lf", &number, &points.width, &points.height) == 3)
            pages.push_back({points / POINTS_PER_INCH, {}});
        else if (std::sscanf(line.c_str(), "Page %zu rot: %d", &number, &rotation) == 2 && rotation % 180 != 0 &&
                 !pages.empty())
            std::swap(pages.back().inches.width, pages.back().inches.height);
    }
    if (pages.empty())
        throw std::runtime_error("the PDF has no pages");
    return pages;
}

void notePictures(const std::string& path, std::vector<PdfPage>& pages)
{
    std::istringstream list(readFile(runPoppler({"pdfimages", "-list", path}).path()));
    for (std::string line; std::getline(list, line);)
    {
        std::istringstream columns(line);
        const std::vector<std::string> words{std::istream_iterator<std::string>(columns), {}};
        // Between the size and the resolution, the number of columns varies.
        constexpr size_t LEAST_COLUMNS = 15;
        const size_t number = words.size() < LEAST_COLUMNS ? 0 : std::strtoul(words[0].c_str(), nullptr, 10);
        if (number < 1 || number > pages.size())
            continue;
        const auto pair = [&](size_t at) {
            return cv::Size2d(std::strtod(words[at].c_str(), nullptr), std::strtod(words[at + 1].c_str(), nullptr));
        };
        pages[number - 1].pictures.push_back({pair(3), pair(words.size() - 4)});
    }
}

class PdfReader final : public cv::nick::PageReader
{
public:
    /// The path is made absolute, so that Poppler cannot take it for an option.
    PdfReader(const std::string& path, double maxPixels) : path_(fs::absolute(path).string()), maxPixels_(maxPixels)
    {
        refuseIfTruncated(path_);
        pages_ = listPages(path_);
        notePictures(path_, pages_);
    }

    int pageCount() const override { return static_cast<int>(pages_.size()); }

    cv::Size2f read(cv::OutputArray image, int index, bool keepColor) const override
    {
        const PdfPage& page = pages_.at(index);
        const cv::Size2d pixels = page.pixels();
        admit(pixels);
        for (const Picture& picture : page.pictures)
            admit(picture.pixels);
        const std::string number = std::to_string(index + 1);
        const TemporaryFile drawn = runPoppler({"pdftocairo", "-tiff", "-singlefile", "-cropbox", "-f", number, "-l",
                                                number, "-scale-to-x", cv::format("%.0f", pixels.width), "-scale-to-y",
                                                cv::format("%.0f", pixels.height), path_, "-"});
        cv::Mat whole;
        try
        {
            PageReader::create(drawn.path(), HUGE_VAL)->read(whole, 0, keepColor);
        }
        catch (const cv::Exception& error)
        {
            if (error.code == cv::Error::StsNoMem)
                throw;
            throw std::runtime_error("pdftocairo could not draw the page in " +
                                     fs::path(temporaryPattern()).parent_path().string() + "; is that disk full?");
        }
        // pdftocairo may round the size up.
        whole(cv::Rect(cv::Point(), cv::Size(pixels)) & cv::Rect(cv::Point(), whole.size())).copyTo(image);
        const auto resolution = [](double count, double inches) {
            return std::clamp(std::round(10 * count / inches) / 10, 1.0, 100000.0);
        };
        return cv::Size2d(resolution(pixels.width, page.inches.width), resolution(pixels.height, page.inches.height));
    }

private:
    void admit(cv::Size2d size) const
    {
        if (!(size.area() <= maxPixels_))
            throw std::runtime_error(cv::format("the page has %.0fx%.0f pixels, more than the limit of %.0f",
                                                size.width, size.height, maxPixels_));
    }

    std::string path_;
    double maxPixels_;
    std::vector<PdfPage> pages_;
};

} // namespace

cv::Ptr<cv::nick::PageReader> openPages(const std::string& path, double maxPixels)
{
    if (cv::nick::PageReader::detectFormat(path) == "PDF")
        return cv::makePtr<PdfReader>(path, maxPixels);
    return cv::nick::PageReader::create(path, maxPixels);
}

} // namespace cli
