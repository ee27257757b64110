// SPDX-License-Identifier: Apache-2.0
// Makes a flat, white page of a photograph, and says which of some other pictures show the same page.
#include <iostream>

#include <opencv2/nick.hpp>

int main(int argc, char** argv)
try
{
    if (argc < 3)
    {
        std::cerr << "usage: " << argv[0] << " PHOTO OUTPUT [OTHER...]\n";
        return 2;
    }
    cv::Mat photo, page, print;
    cv::nick::readPage(argv[1], photo, 0, true);
    const std::vector<cv::Point2f> corners = cv::nick::findPage(photo);
    std::cout << (corners.empty() ? "no edge was found, so nothing is cut away" : "the corners:");
    for (const cv::Point2f& corner : corners)
        std::cout << ' ' << cv::Point(corner);
    std::cout << '\n';

    cv::nick::straighten(photo, page, corners);
    cv::nick::flatten(page, page, 0, cv::nick::POLARITY_AUTO, true);
    const cv::Ptr<cv::nick::PageWriter> writer = cv::nick::PageWriter::create(argv[2]);
    writer->addPage(page);
    writer->close();

    cv::nick::fingerprint(photo, print);
    for (int i = 3; i < argc; i++)
    {
        cv::Mat other;
        cv::nick::readPage(argv[i], other, 0, true);
        cv::nick::fingerprint(other, other);
        std::cout << argv[i]
                  << (cv::nick::matchFingerprints(print, other) >= 0.5 ? " is the same page\n" : " is another\n");
    }
    return 0;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
