// SPDX-License-Identifier: Apache-2.0
#include "simd/workspace.hpp"

#include <algorithm>
#include <utility>

namespace cv::nick {
namespace {

thread_local Workspace* inUse = nullptr;

} // namespace

Workspace::Use::Use(Workspace* workspace) : outer_(std::exchange(inUse, workspace)) {}

Workspace::Use::~Use()
{
    inUse = outer_;
}

Workspace* Workspace::current()
{
    return inUse;
}

void Workspace::startFrame(Size size)
{
    constexpr int MAX_IDLE_FRAMES = 30;
    if (std::exchange(frameSize_, size) != size)
        buffers_.clear();
    buffers_.erase(std::remove_if(buffers_.begin(), buffers_.end(),
                                  [](const Buffer& buffer) { return buffer.idleFrames == MAX_IDLE_FRAMES; }),
                   buffers_.end());
    for (Buffer& buffer : buffers_)
        buffer.idleFrames++;
}

Mat Workspace::take(Size size, int type)
{
    const std::lock_guard lock(mutex_);
    // Only an exact fit is taken, so that the order in which threads ask makes no difference.
    auto found = std::find_if(buffers_.begin(), buffers_.end(), [&](const Buffer& buffer) {
        return buffer.idleFrames > 0 && buffer.image.size() == size && buffer.image.type() == type;
    });
    if (found == buffers_.end())
        found = buffers_.insert(found, {Mat(size, type), 0});
    found->idleFrames = 0;
    return found->image;
}

Mat workImage(Size size, int type)
{
    return inUse != nullptr ? inUse->take(size, type) : Mat(size, type);
}

} // namespace cv::nick
