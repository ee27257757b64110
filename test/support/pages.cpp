// SPDX-License-Identifier: Apache-2.0
#include "support/pages.hpp"

#include <opencv2/imgproc.hpp>

namespace opencv_test {
namespace {

constexpr int FONT = cv::FONT_HERSHEY_DUPLEX;

int strokeFor(int height)
{
    return std::max(height / 12, 1);
}

int widthOf(const std::string& text, int height)
{
    return cv::getTextSize(text, FONT, cv::getFontScaleFromHeight(FONT, height), strokeFor(height), nullptr).width;
}

void drawText(cv::Mat1b& page, const std::string& text, cv::Point baseline, int height)
{
    cv::putText(page, text, baseline, FONT, cv::getFontScaleFromHeight(FONT, height), 0, strokeFor(height),
                cv::LINE_AA);
}

} // namespace

cv::Mat1b drawLines(const std::vector<std::string>& text, int height)
{
    int width = 0;
    for (const std::string& line : text)
        width = std::max(width, widthOf(line, height));
    cv::Mat1b page((2 * static_cast<int>(text.size()) + 3) * height, width + 4 * height, uchar{255});
    cv::Point baseline(2 * height, height);
    for (const std::string& line : text)
    {
        baseline.y += 2 * height;
        drawText(page, line, baseline, height);
    }
    return page;
}

cv::Mat1b drawPage(cv::Size size)
{
    constexpr int HEIGHT = 30;
    constexpr int LINES_PER_PARAGRAPH = 9;
    const int margin = size.width / 12;
    cv::Mat1b page(size, uchar{255});
    cv::RNG random(1);
    for (int line = 0, y = size.height / 16 + HEIGHT; y < size.height - size.height / 16; line++, y += 2 * HEIGHT)
    {
        for (int x = margin; line % (LINES_PER_PARAGRAPH + 1) < LINES_PER_PARAGRAPH;)
        {
            std::string word(random.uniform(2, 9), ' ');
            for (char& letter : word)
                letter = static_cast<char>('a' + random.uniform(0, 26));
            if (x > margin && x + widthOf(word, HEIGHT) > size.width - margin)
                break;
            drawText(page, word, {x, y}, HEIGHT);
            x += widthOf(word + " ", HEIGHT);
        }
    }
    return page;
}

cv::Mat1b photograph(const cv::Mat1b& clean, double darkest)
{
    constexpr double INK = 50, PAPER = 225, NOISE = 3;
    cv::Mat1f light(clean.size()), scene, noise(clean.size());
    for (int y = 0; y < light.rows; y++)
    {
        for (int x = 0; x < light.cols; x++)
            light(y, x) = static_cast<float>(1 - (1 - darkest) * (0.8 * x / light.cols + 0.2 * y / light.rows));
    }
    clean.convertTo(scene, CV_32F, (PAPER - INK) / 255, INK);
    cv::GaussianBlur(scene, scene, cv::Size(), 0.8);
    cv::RNG(2).fill(noise, cv::RNG::NORMAL, 0, NOISE);
    cv::Mat1b photo;
    cv::Mat(scene.mul(light) + noise).convertTo(photo, CV_8U);
    return photo;
}

} // namespace opencv_test
