// SPDX-License-Identifier: Apache-2.0
#include "device/host.hpp"

#include <tuple>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

/// A UMat that is mapped already costs no transfer when it is mapped once more.
bool needsTransfer(InputArray image)
{
    if (!image.isUMat() || image.empty())
        return false;
    const UMat header = image.getUMat();
    return header.u->handle != nullptr && header.u->refcount == 0;
}

/// Makes OpenCV hold the buffer's content on the host, as it does when mapping fails, until a kernel next needs it.
void moveContentToHost(const UMat& image)
{
    UMatData& data = *image.u;
    data.flags |= UMatData::COPY_ON_MAP;
    const bool isWhole = image.total() * image.elemSize() == data.size;
    data.currAllocator->map(&data, isWhole ? ACCESS_WRITE : ACCESS_READ);
    data.markDeviceCopyObsolete(true);
}

[[noreturn]] void fail(const char* what, const Exception& cause)
{
    CV_Error(Error::OpenCLApiCallError, std::string(what) + ": " + describeFailure(cause));
}

} // namespace

Mat download(InputArray image)
{
    Mat copy;
    try
    {
        image.copyTo(copy);
        return copy;
    }
    catch (const Exception& failure)
    {
        if (!isDeviceFailure(failure))
            throw;
    }
    // A device that shares the host's memory can map it without a transfer.
    const UMat header = image.getUMat();
    const std::pair mappings(header.u->refcount, header.u->mapcount);
    try
    {
        header.getMat(ACCESS_READ).copyTo(copy);
    }
    catch (const Exception& failure)
    {
        // OpenCV counts a mapping that has failed, and would abort when the image is freed.
        std::tie(header.u->refcount, header.u->mapcount) = mappings;
        fail("an image cannot be read back from its OpenCL device", failure);
    }
    return copy;
}

Mat onHost(InputArray image)
{
    return needsTransfer(image) ? download(image) : image.getMat();
}

void deliver(const Mat& result, OutputArray dst)
{
    try
    {
        result.copyTo(dst);
        return;
    }
    catch (const Exception& failure)
    {
        if (!isDeviceFailure(failure) || !dst.isUMat() || dst.size() != result.size() || dst.type() != result.type())
            throw;
    }
    try
    {
        if (ownsItsMemory(dst))
            createOnHost(dst.getUMatRef(), result.size(), result.type());
        else
            moveContentToHost(dst.getUMat());
        result.copyTo(dst);
    }
    catch (const Exception& failure)
    {
        fail("the output is part of an image whose OpenCL device can be neither written nor read", failure);
    }
}

void writeOnHost(OutputArray dst, const std::function<void(OutputArray)>& write)
{
    if (!needsTransfer(dst))
    {
        write(dst);
        return;
    }
    const Mat result(dst.size(), dst.type());
    write(result);
    deliver(result, dst);
}

void createOnHost(UMat& image, Size size, int type)
{
    UMat fresh;
    fresh.allocator = Mat::getDefaultAllocator();
    fresh.create(size, type);
    fresh.allocator = image.allocator;
    image = fresh;
}

bool ownsItsMemory(OutputArray dst)
{
    if (!dst.isUMat() || dst.fixedSize() || dst.empty())
        return false;
    const UMatData& data = *dst.getUMatRef().u;
    return data.urefcount == 1 && data.refcount == 0 && !data.tempUMat();
}

} // namespace cv::nick
