// SPDX-License-Identifier: Apache-2.0
#include "support/sheet.hpp"

#include <array>
#include <numeric>
#include <sstream>

#include <opencv2/imgproc.hpp>

namespace opencv_test {
namespace {

constexpr int FONT = cv::FONT_HERSHEY_DUPLEX;

int strokeFor(int height)
{
    return std::max(height / 12, 1);
}

std::string withSingleSpaces(const std::string& text)
{
    std::istringstream stream(text);
    std::string result;
    for (std::string word; stream >> word;)
        result += (result.empty() ? "" : " ") + word;
    return result;
}

} // namespace

Sheet::Sheet(cv::Size size, int seed) : image(size, cv::Vec3b(255, 255, 255)), random(seed) {}

int Sheet::widthOf(const std::string& text, int height)
{
    return cv::getTextSize(text, FONT, cv::getFontScaleFromHeight(FONT, height), strokeFor(height), nullptr).width;
}

std::string Sheet::words(int width, int height)
{
    static constexpr std::array WORDS{"the",   "boats", "and",    "their", "nets",    "come",  "back",
                                      "under", "stars", "when",   "tide",  "turns",   "near",  "stone",
                                      "steps", "where", "master", "keeps", "records", "every", "catch"};
    std::string line;
    for (int misses = 0; misses < 5;)
    {
        const std::string longer =
            line + (line.empty() ? "" : " ") + WORDS.at(random.uniform(0, static_cast<int>(WORDS.size())));
        if (widthOf(longer, height) <= width)
            line = longer;
        else
            misses++;
    }
    return line;
}

void Sheet::draw(const std::string& text, cv::Point place, int height, const cv::Scalar& colour)
{
    cv::putText(image, text, place, FONT, cv::getFontScaleFromHeight(FONT, height), colour, strokeFor(height),
                cv::LINE_AA);
}

void Sheet::write(const std::string& text, cv::Point place, int height, const cv::Scalar& colour)
{
    draw(text, place, height, colour);
    lines.push_back(text);
}

int Sheet::paragraph(cv::Point place, int width, int count, int height, const cv::Scalar& colour)
{
    for (int i = 0; i < count; i++, place.y += PITCH * height / BODY)
        write(words(width, height), place, height, colour);
    return place.y;
}

void Sheet::turn(double degrees)
{
    cv::warpAffine(image.clone(), image, cv::getRotationMatrix2D(cv::Point(image.size()) / 2, -degrees, 1),
                   image.size(), cv::INTER_LINEAR, cv::BORDER_CONSTANT, cv::Scalar::all(255));
}

void Sheet::overlay(const Sheet& other, cv::Point corner)
{
    cv::Mat place = image(cv::Rect(corner, other.image.size()));
    cv::multiply(place, other.image, place, 1.0 / 255);
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
}

double characterError(const std::string& read, const std::string& truth)
{
    const std::string a = withSingleSpaces(read), b = withSingleSpaces(truth);
    std::vector<size_t> costs(b.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : a)
    {
        size_t diagonal = costs[0]++;
        for (size_t i = 1; i <= b.size(); i++)
            diagonal = std::exchange(
                costs[i], std::min({costs[i] + 1, costs[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)}));
    }
    return 100.0 * static_cast<double>(costs.back()) / static_cast<double>(std::max<size_t>(b.size(), 1));
}

} // namespace opencv_test
