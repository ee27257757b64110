// SPDX-License-Identifier: Apache-2.0
#include "device/scratch.hpp"

#include <list>
#include <mutex>
#include <stdexcept>

#include <opencv2/core/ocl.hpp>

namespace cv::nick {
namespace {

/// The most that is kept. It covers binarize on a colour page of 30 megapixels.
constexpr size_t MAX_KEPT_BYTES = size_t{256} << 20;
/// A buffer is freed after this many requests that it did not serve, which is about five calls of binarize.
constexpr uint64 MAX_IDLE_REQUESTS = 64;
/// A buffer serves requests down to this fraction of its size.
constexpr int MAX_OVERSIZE = 2;

#ifdef __clang__
#pragma clang diagnostic ignored "-Wc11-extensions" // in OpenCV's macro
#endif
bool isFree(const UMat& buffer)
{
    return CV_XADD(&buffer.u->urefcount, 0) == 1;
}

class Pool
{
public:
    UMat take(int bytes)
    {
        const std::lock_guard lock(mutex_);
        const ocl::Queue& queue = ocl::Queue::getDefault();
        auto best = buffers_.end();
        for (auto one = buffers_.begin(); one != buffers_.end(); ++one)
        {
            // Launches may still be pending on a buffer, so only its own queue orders the next use after them.
            if (one->queue.ptr() == queue.ptr() && isFree(one->bytes) && one->bytes.cols >= bytes &&
                one->bytes.cols / MAX_OVERSIZE <= bytes &&
                (best == buffers_.end() || one->bytes.cols < best->bytes.cols))
                best = one;
        }
        if (best == buffers_.end())
            buffers_.push_front({allocate(bytes), queue, 0});
        else
            buffers_.splice(buffers_.begin(), buffers_, best);
        buffers_.front().lastRequest = ++requests_;
        UMat taken = buffers_.front().bytes.colRange(0, bytes);
        trim();
        return taken;
    }

    void clear()
    {
        const std::lock_guard lock(mutex_);
        buffers_.clear();
    }

private:
    struct Buffer
    {
        UMat bytes;
        ocl::Queue queue;
        uint64 lastRequest;
    };

    UMat allocate(int bytes)
    {
        // OpenCV answers a failure with host memory.
        if (UMat buffer(1, bytes, CV_8UC1); buffer.u->handle != nullptr)
            return buffer;
        buffers_.clear();
        if (UMat buffer(1, bytes, CV_8UC1); buffer.u->handle != nullptr)
            return buffer;
        throw std::runtime_error("allocating an OpenCL buffer failed");
    }

    void trim()
    {
        size_t kept = 0;
        buffers_.remove_if([&](const Buffer& buffer) {
            const bool goes =
                kept + buffer.bytes.total() > MAX_KEPT_BYTES || requests_ - buffer.lastRequest > MAX_IDLE_REQUESTS;
            kept += goes ? 0 : buffer.bytes.total();
            return goes;
        });
    }

    std::mutex mutex_;
    std::list<Buffer> buffers_; ///< the latest used first
    uint64 requests_ = 0;
};

/// It is never destroyed, since a driver may be unloaded before static objects are.
Pool& pool()
{
    static Pool& instance = *new Pool;
    return instance;
}

} // namespace

UMat deviceScratch(Size size, int type)
{
    const size_t bytes = static_cast<size_t>(size.width) * size.height * CV_MAT_CN(type);
    CV_Assert(CV_MAT_DEPTH(type) == CV_8U && bytes > 0 && bytes <= INT_MAX);
    return pool().take(static_cast<int>(bytes)).reshape(CV_MAT_CN(type), size.height);
}

void releaseDeviceScratch()
{
    pool().clear();
}

} // namespace cv::nick
