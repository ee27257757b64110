// SPDX-License-Identifier: Apache-2.0
// The host images that a Binarizer keeps from frame to frame.
#pragma once

#include <mutex>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Hands out each of its buffers once in a frame, to any thread.
class Workspace
{
public:
    /// While this lives, workImage() on its thread draws on `workspace`, which may be null.
    class Use
    {
    public:
        explicit Use(Workspace* workspace);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        Workspace* outer_;
    };

    static Workspace* current();

    /// Makes all buffers free again. It drops those of another frame size, and those that many frames have not needed.
    void startFrame(Size size);
    Mat take(Size size, int type);

private:
    struct Buffer
    {
        Mat image;
        int idleFrames; ///< 0 while it is in use
    };

    std::mutex mutex_;
    Size frameSize_;
    std::vector<Buffer> buffers_;
};

/// A continuous image with any content: from the thread's workspace, or new if there is none.
Mat workImage(Size size, int type = CV_8UC1);

} // namespace cv::nick
