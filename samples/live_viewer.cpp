// SPDX-License-Identifier: Apache-2.0
// Thresholds a camera or a video as it plays, with sliders for the window and k. With --output it needs no display.
#include <algorithm>
#include <iostream>

#include <opencv2/highgui.hpp>
#include <opencv2/nick.hpp>
#include <opencv2/videoio.hpp>

namespace {

const char* const TITLE = "NICK (Esc ends)";
const char* const KEYS = "{help h  |       | print this}"
                         "{@source | 0     | a camera's number, or a video}"
                         "{output  |       | write Motion JPEG to this .avi file, and open no window}"
                         "{frames  | 0     | stop after this many; 0 for all}"
                         "{window  | 51    | the window's side}"
                         "{k       | -0.15 | nearer to 0 keeps more ink}";

void addSlider(const char* name, int value, int largest)
{
    cv::createTrackbar(name, TITLE, nullptr, largest);
    cv::setTrackbarPos(name, TITLE, value);
}

void play(cv::VideoCapture& video, const std::string& output, int frames, int window, double k)
{
    const double rate = video.get(cv::CAP_PROP_FPS) > 0 ? video.get(cv::CAP_PROP_FPS) : 25;
    if (output.empty())
    {
        cv::namedWindow(TITLE);
        addSlider("window", window, 255);
        addSlider("-k in %", cvRound(-100 * k), 50);
    }
    cv::VideoWriter writer;
    cv::UMat frame, binary;
    cv::Mat shown;
    double period = 0; // seconds for a frame, smoothed
    int count = 0;
    for (int64 last = cv::getTickCount(); (frames == 0 || count < frames) && video.read(frame); count++)
    {
        if (output.empty())
        {
            window = std::max(cv::getTrackbarPos("window", TITLE) | 1, 3);
            k = -cv::getTrackbarPos("-k in %", TITLE) / 100.0;
        }
        cv::nick::nickThreshold(frame, binary, window, k);
        cv::cvtColor(binary, shown, cv::COLOR_GRAY2BGR);

        const int64 now = cv::getTickCount();
        period += (static_cast<double>(now - last) / cv::getTickFrequency() - period) / std::min(count + 1, 10);
        last = now;
        cv::putText(shown, cv::format("%.0f frames/s, window %d, k %.2f", 1 / period, window, k), {10, 30},
                    cv::FONT_HERSHEY_SIMPLEX, 0.8, {0, 0, 255}, 2);
        if (output.empty())
        {
            cv::imshow(TITLE, shown);
            const bool isFile = video.get(cv::CAP_PROP_FRAME_COUNT) > 0; // a camera sets its own pace
            if (cv::waitKey(isFile ? cvCeil(1000 / rate) : 1) == 27 ||
                cv::getWindowProperty(TITLE, cv::WND_PROP_AUTOSIZE) < 0)
                break;
        }
        else if (writer.isOpened() ||
                 writer.open(output, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), rate, shown.size()))
            writer << shown;
        else
            CV_Error(cv::Error::StsError, "cannot write " + output);
    }
    std::cout << count << " frames\n";
}

} // namespace

int main(int argc, char** argv)
try
{
    const cv::CommandLineParser parser(argc, argv, KEYS);
    const auto source = parser.get<std::string>("@source"), output = parser.get<std::string>("output");
    const int frames = parser.get<int>("frames"), window = parser.get<int>("window");
    const double k = parser.get<double>("k");
    if (parser.has("help") || !parser.check() || output == "true" || output == source)
    {
        parser.printErrors();
        parser.printMessage();
        std::cout << "Example: " << argv[0] << " film.mp4 --output=clean.avi --window=31\n";
        return parser.has("help") ? 0 : 2;
    }
    cv::VideoCapture video;
    if (!(source.size() == 1 && source >= "0" && source <= "9" ? video.open(source[0] - '0') : video.open(source)))
        CV_Error(cv::Error::StsError, "cannot open the camera or video " + source);
    play(video, output, frames, window, k);
    return 0;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
