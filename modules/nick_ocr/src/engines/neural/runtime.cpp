// SPDX-License-Identifier: Apache-2.0
// The runtime is loaded when it is first needed, so one build works with or without it.
#include "engines/neural/runtime.hpp"

#include "opencv2/nick/ocr.hpp"

#ifdef NICK_HAVE_ONNXRUNTIME
#include <array>

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include "support/system/environment.hpp"
#include "support/system/libraries.hpp"

namespace cv::nick {
namespace {

// The models are in version 10 of ONNX's file format, which the runtime reads from 1.18 on. Whichever header this is
// built with, it calls nothing newer.
constexpr uint32_t API_VERSION = 18;

#if defined _WIN32
constexpr const char* LIBRARY = "onnxruntime.dll";
#elif defined __APPLE__
constexpr const char* LIBRARY = "libonnxruntime.dylib";
#else
constexpr const char* LIBRARY = "libonnxruntime.so.1";
#endif

const OrtApiBase& runtime()
{
    static const OrtApiBase* const base = [] {
        const fs::path given = pathFromEnvironment("OPENCV_NICK_ONNXRUNTIME");
        try
        {
            const fs::path name = given.empty() ? findUsersLibrary(LIBRARY) : given;
            const OrtApiBase* found =
                reinterpret_cast<decltype(&OrtGetApiBase)>(loadFromLibrary(name, "OrtGetApiBase"))();
            // An older runtime prints a complaint when it is asked for the interface, so its version comes first.
            const std::string version = found->GetVersionString();
            if ((version.rfind("1.", 0) == 0 && std::strtoul(&version[2], nullptr, 10) < API_VERSION) ||
                found->GetApi(API_VERSION) == nullptr)
                throw std::runtime_error(
                    format("its version %s is too old, and 1.%u or later is needed", version.c_str(), API_VERSION));
            Ort::InitApi(found->GetApi(API_VERSION));
            return found;
        }
        catch (const std::runtime_error& failure)
        {
            CV_Error(
                Error::StsObjectNotFound,
                std::string("the neural reader needs ONNX Runtime, which cannot be loaded: ") + failure.what() +
                    ". Install it with modules/nick/misc/install_runtime.sh or, for opencv_nick, with 'pip install "
                    "onnxruntime'; or give its library's path in OPENCV_NICK_ONNXRUNTIME");
        }
    }();
    return *base;
}

/// It is never released, since the runtime's own static objects may be destroyed first.
const Ort::Env& environment()
{
    runtime();
    static const Ort::Env& instance = (new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "cv::nick"))->DisableTelemetryEvents();
    return instance;
}

} // namespace

String onnxRuntimeVersion()
{
    return runtime().GetVersionString();
}

OnnxModel::OnnxModel(std::string path) : path_(std::move(path))
{
    try
    {
        const Ort::Env& shared = environment();
        Ort::SessionOptions options;
        options.SetIntraOpNumThreads(1);
        options.DisableMemPattern(); // it would be kept for each width of line
        session_ = std::make_shared<Ort::Session>(shared, fs::u8path(path_).c_str(), options);
        input_ = session_->GetInputNameAllocated(0, Ort::AllocatorWithDefaultOptions()).get();
        output_ = session_->GetOutputNameAllocated(0, Ort::AllocatorWithDefaultOptions()).get();
    }
    catch (const Ort::Exception& failure)
    {
        reject(failure.what());
    }
}

OnnxModel::Output OnnxModel::run(const Mat& picture, const Scalar& mean, const Scalar& deviation) const
{
    Mat1f planes(3 * picture.rows, picture.cols);
    for (int i = 0; i < 3; i++)
    {
        Mat channel;
        extractChannel(picture, channel, std::min(i, picture.channels() - 1));
        channel.convertTo(planes.rowRange(i * picture.rows, (i + 1) * picture.rows), CV_32F, 1 / (255 * deviation[i]),
                          -mean[i] / deviation[i]);
    }
    try
    {
        const std::array<int64_t, 4> shape{1, 3, picture.rows, picture.cols};
        const Ort::Value input =
            Ort::Value::CreateTensor(Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault), planes[0],
                                     planes.total(), shape.data(), shape.size());
        const char *inputName = input_.c_str(), *outputName = output_.c_str();
        const auto result = std::make_shared<Ort::Value>(
            std::move(session_->Run(Ort::RunOptions(nullptr), &inputName, &input, 1, &outputName, 1).front()));
        const Ort::TensorTypeAndShapeInfo about = result->GetTensorTypeAndShapeInfo();
        const std::vector<int64_t> sizes = about.GetShape();
        if (about.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || sizes.size() < 2 ||
            *std::min_element(sizes.begin(), sizes.end()) < 1)
            reject("its output is no table of floats");
        return {Mat1f(static_cast<int>(sizes[sizes.size() - 2]), static_cast<int>(sizes.back()),
                      result->GetTensorMutableData<float>()),
                result};
    }
    catch (const Ort::Exception& failure)
    {
        reject(failure.what());
    }
}

std::string OnnxModel::metadata(const char* key) const
{
    const auto value =
        session_->GetModelMetadata().LookupCustomMetadataMapAllocated(key, Ort::AllocatorWithDefaultOptions());
    return value ? value.get() : "";
}

} // namespace cv::nick
#else
namespace cv::nick {

String onnxRuntimeVersion()
{
    CV_Error(Error::StsNotImplemented,
             "cv::nick was built without the headers of ONNX Runtime, which the neural reader "
             "needs. Run modules/nick/misc/setup.sh, and build it again");
}

OnnxModel::OnnxModel(std::string path) : path_(std::move(path))
{
    onnxRuntimeVersion();
}

OnnxModel::Output OnnxModel::run(const Mat& /*picture*/, const Scalar& /*mean*/, const Scalar& /*deviation*/) const
{
    reject(onnxRuntimeVersion());
}

std::string OnnxModel::metadata(const char* /*key*/) const
{
    reject(onnxRuntimeVersion());
}

} // namespace cv::nick
#endif

void cv::nick::OnnxModel::reject(const std::string& cause) const
{
    CV_Error(Error::StsError, "the model " + path_ + " is damaged or of another kind: " +
                                  cause.substr(0, cause.find_last_not_of(".\n", cause.find('\n')) + 1) +
                                  ". Delete it and download it again; 'nick models' prints the command");
}
