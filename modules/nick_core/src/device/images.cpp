// SPDX-License-Identifier: Apache-2.0
#include "device/images.hpp"

#include <cstdint>

#include "device/execution.hpp"
#include "device/scratch.hpp"
#include "support/images/host.hpp"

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

void createOutput(OutputArray dst, Size size, int type)
{
    if (dst.isUMat() && !dst.fixedSize() && !dst.fixedType() && ocl::useOpenCL())
    {
        UMat& image = dst.getUMatRef();
        const bool suits = image.dims <= 2 && image.size() == size && image.type() == type;
        // Some drivers accept a buffer above their limit, and fail when it is first used.
        if (static_cast<size_t>(size.width) * size.height * CV_ELEM_SIZE(type) >
            DeviceTraits(ocl::Device::getDefault()).maxBufferBytes)
        {
            if (!suits)
                createOnHost(image, size, type);
        }
        else if (ownsItsMemory(dst) && image.u->handle == nullptr && !image.isSubmatrix())
            image.release(); // the device gets another chance after it has failed
    }
    dst.create(size, type);
}

/// Gives an empty image if the device cannot make the copy.
UMat copyOnDevice(const UMat& image)
{
    if (image.depth() != CV_8U || image.u->handle == nullptr || image.u->refcount != 0 || !ocl::useOpenCL())
        return {};
    try
    {
        UMat copy = deviceScratch(image.size(), image.type());
        image.copyTo(copy);
        return copy;
    }
    catch (const std::exception&)
    {
        return {};
    }
}

} // namespace

SeparateInput::SeparateInput(InputArray src, OutputArray dst, Size size, int type)
{
    if (src.isUMat())
        umat_ = src.getUMat();
    else
        mat_ = src.getMat();
    createOutput(dst, size, type);

    const Extent output = dst.isUMat() ? extentOf(dst.getUMatRef()) : extentOf(dst.getMat());
    if (!output.overlaps(umat_.empty() ? extentOf(mat_) : extentOf(umat_)))
        return;
    const UMat copy = dst.isUMat() && !umat_.empty() ? copyOnDevice(umat_) : UMat();
    if (copy.empty())
        mat_ = download(get());
    umat_ = copy;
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

UMat onDevice(InputArray src)
{
    if (src.isUMat())
    {
        UMat image = src.getUMat();
        requireOnDevice(image, "src");
        return image;
    }
    // The pool holds bytes, which cannot be taken for another depth.
    UMat copy = src.depth() == CV_8U ? deviceScratch(src.size(), src.type()) : UMat(src.size(), src.type());
    requireOnDevice(copy, "src");
    src.copyTo(copy);
    return copy;
}

} // namespace cv::nick
