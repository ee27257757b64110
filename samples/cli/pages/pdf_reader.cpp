// SPDX-License-Identifier: Apache-2.0
// A PDF's page is drawn at the resolution of its scan. pdftocairo then gives back the scan's own pixels, turned and
// cropped as the page shows them; pdftoppm would blur them, and pdfimages would ignore how they are placed.
#include "pages/pdf_reader.hpp"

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

/// Returns the file that holds what the program printed.
NamelessFile runPoppler(const std::vector<std::string>& command)
{
    NamelessFile output;
    const NamelessFile errors;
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
    if (ending.empty())
        return output;
    std::ifstream printed(errors.path());
    for (std::string line; std::getline(printed, line);)
        ending = line.empty() ? ending : line;
    throw std::runtime_error(command.front() + " cannot read it: " + ending);
}

/// Poppler would guess its way through what is left, and draw the missing scans as blank pages.
void refuseIfTruncated(const std::string& path)
{
    constexpr uintmax_t ROOM_FOR_PADDING = 1 << 12;
    std::string end(std::min(fs::file_size(path), ROOM_FOR_PADDING), '\0');
    const auto size = static_cast<std::streamsize>(end.size());
    std::ifstream(path, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    if (end.find("%%EOF") == std::string::npos)
        throw std::runtime_error("the file is truncated");
}

struct PdfPage
{
    cv::Size2d inches;        ///< as it is shown
    cv::Size2d scan, scanDpi; ///< of its picture with the most pixels
    double pictureArea = 0;   ///< in square inches

    cv::Size2d pixels() const
    {
        // pdfimages rounds the resolution.
        const auto spans = [](double count, double dpi, double length) { return std::abs(count / length - dpi) <= 1; };
        if (spans(scan.width, scanDpi.width, inches.width) && spans(scan.height, scanDpi.height, inches.height) &&
            !scan.empty())
            return scan;
        if (spans(scan.width, scanDpi.width, inches.height) && spans(scan.height, scanDpi.height, inches.width) &&
            !scan.empty())
            return {scan.height, scan.width};
        const double dpi = pictureArea > inches.area() / 2 ? std::max(scanDpi.width, scanDpi.height) : DEFAULT_DPI;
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
            pages.push_back({points / POINTS_PER_INCH, {}, {}});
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
        const cv::Size2d size = pair(3), dpi = pair(words.size() - 4);
        PdfPage& page = pages[number - 1];
        if (dpi.area() > 0)
            page.pictureArea += size.area() / dpi.area();
        if (size.area() > page.scan.area())
        {
            page.scan = size;
            page.scanDpi = dpi;
        }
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
        for (const cv::Size2d& size : {pixels, page.scan})
        {
            if (!(size.area() <= maxPixels_))
                throw std::runtime_error(cv::format("the page has %.0fx%.0f pixels, more than the limit of %.0f",
                                                    size.width, size.height, maxPixels_));
        }
        const std::string number = std::to_string(index + 1);
        const NamelessFile drawn = runPoppler({"pdftocairo", "-tiff", "-singlefile", "-cropbox", "-f", number, "-l",
                                               number, "-scale-to-x", cv::format("%.0f", pixels.width), "-scale-to-y",
                                               cv::format("%.0f", pixels.height), path_, "-"});
        try
        {
            PageReader::create(drawn.path(), maxPixels_)->read(image, 0, keepColor);
        }
        catch (const cv::Exception& error)
        {
            throw std::runtime_error("pdftocairo's temporary picture: " + describe(error, drawn.path()));
        }
        const auto resolution = [](double count, double inches) {
            return std::clamp(std::round(10 * count / inches) / 10, 1.0, 100000.0);
        };
        return cv::Size2d(resolution(pixels.width, page.inches.width), resolution(pixels.height, page.inches.height));
    }

private:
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
