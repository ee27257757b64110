// SPDX-License-Identifier: Apache-2.0
#include "support/images/host.hpp"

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

/// Where the device has memory of its own, OpenCV keeps a mapped image on the host until a kernel next needs it.
void writeToHostCopy(const Mat& result, const UMat& image)
{
    // OpenCV would abort later if a mapping failed, so the transfer that it needs is tried first.
    download(image);
    Mat mapped = image.getMat(ACCESS_WRITE);
    result.copyTo(mapped);
    try
    {
        mapped.release();
    }
    catch (const Exception& upload)
    {
        if (!isDeviceFailure(upload))
            throw;
    }
}

[[noreturn]] void fail(const char* what, const Exception& cause)
{
    CV_Error(Error::OpenCLApiCallError, std::string(what) + ": " + describeFailure(cause));
}

} // namespace

std::string describeFailure(const std::exception& failure)
{
    const auto* fromOpenCV = dynamic_cast<const Exception*>(&failure);
    const std::string text = fromOpenCV != nullptr ? fromOpenCV->err : failure.what();
    // What follows these are the arguments of the failed call, which differ from call to call.
    return text.substr(0, std::min(text.find('\n'), text.find(" during call")));
}

Mat download(InputArray image, Mat copy)
{
    try
    {
        image.copyTo(copy);
        return copy;
    }
    catch (const Exception& failure)
    {
        if (!isDeviceFailure(failure))
            throw;
        fail("an image cannot be read back from its OpenCL device", failure);
    }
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
    }
    catch (const Exception& failure)
    {
        if (!isDeviceFailure(failure) || !dst.isUMat() || dst.size() != result.size() || dst.type() != result.type())
            throw;
        if (ownsItsMemory(dst))
        {
            createOnHost(dst.getUMatRef(), result.size(), result.type());
            result.copyTo(dst);
        }
        else if (dst.getUMat().u->copyOnMap())
            writeToHostCopy(result, dst.getUMat());
        else
            fail("the output shares its memory with another image, on an OpenCL device that cannot be written",
                 failure);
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
