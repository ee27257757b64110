// SPDX-License-Identifier: Apache-2.0
// The native half of CameraThreshold.java: from the Y plane of a camera frame, through a UMat, to black and white.
#include <cstdint>
#include <stdexcept>

#include <jni.h>
#include <opencv2/core/ocl.hpp>
#include <opencv2/nick_core.hpp>

namespace {

/// What is kept from frame to frame.
struct Stream
{
    cv::Ptr<cv::nick::Binarizer> binarizer; ///< empty for the plain NICK threshold
    cv::UMat frame, binary;

    void apply(cv::InputArray src, cv::OutputArray dst) const
    {
        if (binarizer)
            binarizer->apply(src, dst);
        else
            cv::nick::nickThreshold(src, dst);
    }
};

Stream* streamOf(jlong handle)
{
    return reinterpret_cast<Stream*>(static_cast<std::intptr_t>(handle)); // NOLINT(performance-no-int-to-ptr)
}

/// A header over the buffer's own memory. Android does not pad the last row of a plane.
cv::Mat planeOf(JNIEnv* java, jobject buffer, cv::Size size, int rowStride)
{
    void* bytes = buffer != nullptr ? java->GetDirectBufferAddress(buffer) : nullptr;
    if (bytes == nullptr)
        throw std::invalid_argument("the buffer must be a direct ByteBuffer");
    if (size.empty() || rowStride < size.width)
        throw std::invalid_argument("the frame must have pixels, and a row stride of at least its width");
    if (java->GetDirectBufferCapacity(buffer) < jlong{rowStride} * (size.height - 1) + size.width)
        throw std::invalid_argument("the buffer is too small for a frame of this size");
    return {size, CV_8UC1, bytes, static_cast<size_t>(rowStride)};
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): JNI prescribes these names
extern "C" JNIEXPORT jlong JNICALL Java_org_opencv_samples_nick_CameraThreshold_create(JNIEnv* /*java*/,
                                                                                       jclass /*self*/, jboolean cleans)
{
    auto* stream = new Stream;
    if (cleans != JNI_FALSE)
        stream->binarizer = cv::nick::Binarizer::create();
    return static_cast<jlong>(reinterpret_cast<std::intptr_t>(stream));
}

extern "C" JNIEXPORT void JNICALL Java_org_opencv_samples_nick_CameraThreshold_destroy(JNIEnv* /*java*/,
                                                                                       jclass /*self*/, jlong handle)
{
    delete streamOf(handle);
}

extern "C" JNIEXPORT jboolean JNICALL Java_org_opencv_samples_nick_CameraThreshold_threshold(
    JNIEnv* java, jclass /*self*/, jlong handle, jobject plane, jint width, jint height, jint rowStride, jobject result)
{
    try
    {
        Stream& stream = *streamOf(handle);
        const cv::Mat luma = planeOf(java, plane, {width, height}, rowStride);
        const cv::Mat binary = planeOf(java, result, {width, height}, width);
        if (!cv::ocl::useOpenCL())
        {
            stream.apply(luma, binary);
            return JNI_FALSE;
        }
        luma.copyTo(stream.frame);
        stream.apply(stream.frame, stream.binary);
        stream.binary.copyTo(binary);
        return cv::nick::lastExecution().launches > 0 ? JNI_TRUE : JNI_FALSE;
    }
    catch (const std::invalid_argument& error)
    {
        java->ThrowNew(java->FindClass("java/lang/IllegalArgumentException"), error.what());
    }
    catch (const std::exception& error)
    {
        java->ThrowNew(java->FindClass("java/lang/RuntimeException"), error.what());
    }
    return JNI_FALSE;
}
// NOLINTEND(readability-identifier-naming)
