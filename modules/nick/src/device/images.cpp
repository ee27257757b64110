// SPDX-License-Identifier: Apache-2.0
#include "device/images.hpp"

#include <cstdint>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

/// The bytes from an image's first pixel to its last: in host memory, or else in the buffer `owner`.
struct Extent
{
    const void* owner = nullptr;
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;

    bool overlaps(const Extent& other) const { return owner == other.owner && begin < other.end && other.begin < end; }
};

template <class Image>
size_t spannedBytes(const Image& image)
{
    return (image.rows - 1) * image.step[0] + image.cols * image.elemSize();
}

Extent extentOf(const Mat& image)
{
    const auto begin = reinterpret_cast<std::uintptr_t>(image.data);
    return {nullptr, begin, begin + spannedBytes(image)};
}

Extent extentOf(const UMat& image)
{
    // A UMat from Mat::getUMat() has the Mat's memory, and a mapped one shares its memory with the Mat that maps it.
    const uchar* host = image.u->origdata != nullptr ? image.u->origdata : image.u->data;
    const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(host) + image.offset;
    return {host != nullptr ? nullptr : image.u, begin, begin + spannedBytes(image)};
}

/// Some drivers accept a buffer above their limit, and fail when it is first used. Such an output stays on the host.
void createOutput(OutputArray dst, Size size)
{
    const bool reallocates = dst.isUMat() && !dst.fixedSize() && !dst.fixedType() &&
                             (dst.dims() > 2 || dst.size() != size || dst.type() != CV_8UC1);
    if (!reallocates || !ocl::useOpenCL() ||
        static_cast<size_t>(size.width) * size.height <= DeviceTraits(ocl::Device::getDefault()).maxBufferBytes)
    {
        dst.create(size, CV_8UC1);
        return;
    }
    UMat& image = dst.getUMatRef();
    UMat onHost;
    onHost.allocator = Mat::getDefaultAllocator();
    onHost.create(size, CV_8UC1);
    onHost.allocator = image.allocator;
    image = onHost;
}

} // namespace

SeparateInput::SeparateInput(InputArray src, OutputArray dst)
{
    if (src.isUMat())
        umat_ = src.getUMat();
    else
        mat_ = src.getMat();
    createOutput(dst, src.size());

    const Extent output = dst.isUMat() ? extentOf(dst.getUMatRef()) : extentOf(dst.getMat());
    if (!output.overlaps(umat_.empty() ? extentOf(mat_) : extentOf(umat_)))
        return;
    if (umat_.empty())
        mat_ = mat_.clone();
    else if (dst.isUMat() && umat_.u->refcount == 0)
        umat_ = umat_.clone();
    else
    {
        mat_ = umat_.getMat(ACCESS_READ).clone();
        umat_.release();
    }
}

bool fitsOneBuffer(InputArray image, const DeviceTraits& device)
{
    if (!image.isUMat())
        return image.total() * CV_ELEM_SIZE(image.type()) <= device.maxBufferBytes;
    const UMat buffer = image.getUMat();
    return buffer.offset + spannedBytes(buffer) <= device.maxBufferBytes;
}

void requireOnDevice(const UMat& image, const char* name)
{
    if (image.u->handle == nullptr)
        throw std::runtime_error(std::string(name) + " has no OpenCL buffer: allocating failed, or OpenCL was off");
    if (image.u->refcount != 0)
        throw Declined(std::string(name) + " is mapped to a Mat");
}

UMat allocateOnDevice(Size size, int type)
{
    UMat image(size, type);
    if (image.u->handle == nullptr)
        throw std::runtime_error("allocating an OpenCL buffer failed");
    return image;
}

UMat onDevice(InputArray src)
{
    if (src.isUMat())
    {
        UMat image = src.getUMat();
        requireOnDevice(image, "src");
        return image;
    }
    UMat copy = allocateOnDevice(src.size(), src.type());
    src.copyTo(copy);
    return copy;
}

} // namespace cv::nick
