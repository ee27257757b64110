// SPDX-License-Identifier: Apache-2.0
// The runtime's C interface is one table of functions, in which an entry keeps its place and its arguments for good.
// Its wheel ships no headers, so the few entries that are needed are named here, and building needs no runtime.
#include "ocr/neural/runtime.hpp"

#include <array>

#include "base/lists.hpp"
#include "base/system/environment.hpp"
#include "base/system/process.hpp"

namespace cv::nick {
namespace {

// The models are in version 10 of ONNX's file format, which the runtime reads from 1.18 on.
constexpr uint32_t TABLE_VERSION = 18;
constexpr int FLOAT_TENSOR = 1, ONLY_FATAL_MESSAGES = 4;

#if defined _WIN32
constexpr const char* LIBRARY = "onnxruntime.dll";
#elif defined __APPLE__
constexpr const char* LIBRARY = "libonnxruntime.dylib";
#else
constexpr const char* LIBRARY = "libonnxruntime.so.1";
#endif

using Object = void*;

/// An entry of the table `OrtApi` that returns a status, which is null for success.
template <int Place, class... Arguments>
struct Entry
{
    void operator()(Arguments... arguments) const;
};

// NOLINTBEGIN(readability-identifier-naming): these are called like functions
constexpr Entry<3, int, const char*, Object*> createEnv;
constexpr Entry<6, Object> disableTelemetryEvents;
constexpr Entry<7, Object, const fs::path::value_type*, Object, Object*> createSession;
constexpr Entry<9, Object, Object, const char* const*, const Object*, size_t, const char* const*, size_t, Object*>
    runSession;
constexpr Entry<10, Object*> createSessionOptions;
constexpr Entry<17, Object> disableMemPattern;
constexpr Entry<24, Object, int> setIntraOpNumThreads;
constexpr Entry<36, Object, size_t, Object, char**> sessionGetInputName;
constexpr Entry<37, Object, size_t, Object, char**> sessionGetOutputName;
constexpr Entry<49, Object, void*, size_t, const int64_t*, size_t, int, Object*> createTensorWithData;
constexpr Entry<51, Object, void**> getTensorMutableData;
constexpr Entry<60, Object, int*> getTensorElementType;
constexpr Entry<61, Object, size_t*> getDimensionsCount;
constexpr Entry<62, Object, int64_t*, size_t> getDimensions;
constexpr Entry<65, Object, Object*> getTensorTypeAndShape;
constexpr Entry<69, int, int, Object*> createCpuMemoryInfo;
constexpr Entry<76, Object, void*> allocatorFree;
constexpr Entry<78, Object*> getDefaultAllocator;
constexpr Entry<111, Object, Object*> sessionGetModelMetadata;
constexpr Entry<116, Object, Object, const char*, char**> lookUpCustomMetadata;
// NOLINTEND(readability-identifier-naming)

/// The entries that return something else.
enum Place
{
    GET_ERROR_MESSAGE = 2,
    RELEASE_STATUS = 93,
    RELEASE_MEMORY_INFO = 94,
    RELEASE_SESSION = 95,
    RELEASE_VALUE = 96,
    RELEASE_SHAPE = 99,
    RELEASE_OPTIONS = 100,
    RELEASE_METADATA = 118
};

struct ApiBase
{
    void* const* (*getTable)(uint32_t version);
    const char* (*getVersion)();
};

const ApiBase& apiBase()
{
    static const ApiBase* const base = [] {
        const fs::path given = pathFromEnvironment("OPENCV_NICK_ONNXRUNTIME");
        try
        {
            const fs::path name = given.empty() ? findUsersLibrary(LIBRARY) : given;
            const ApiBase* found = reinterpret_cast<const ApiBase* (*)()>(loadFromLibrary(name, "OrtGetApiBase"))();
            // An older runtime prints a complaint when it is asked for the table, so its version comes first.
            const std::string version = found->getVersion();
            if ((version.rfind("1.", 0) == 0 && std::strtoul(&version[2], nullptr, 10) < TABLE_VERSION) ||
                found->getTable(TABLE_VERSION) == nullptr)
                throw std::runtime_error(
                    format("its version %s is too old, and 1.%u or later is needed", version.c_str(), TABLE_VERSION));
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

template <class Result, class... Arguments>
auto functionAt(int place)
{
    return reinterpret_cast<Result (*)(Arguments...)>(apiBase().getTable(TABLE_VERSION)[place]);
}

std::shared_ptr<void> owned(Object object, Place release)
{
    return {object, functionAt<void, Object>(release)};
}

template <int Place, class... Arguments>
void Entry<Place, Arguments...>::operator()(Arguments... arguments) const
{
    if (Object status = functionAt<Object, Arguments...>(Place)(arguments...))
        throw std::runtime_error(
            functionAt<const char*, Object>(GET_ERROR_MESSAGE)(owned(status, RELEASE_STATUS).get()));
}

/// Calls an entry whose last argument receives a new object.
template <class Create, class... Arguments>
std::shared_ptr<void> make(Place release, const Create& create, Arguments... arguments)
{
    Object object = nullptr;
    create(arguments..., &object);
    return owned(object, release);
}

/// Calls `get(allocator, char**)`, and frees the text that it gives.
template <class Get>
std::string textFrom(const Get& get)
{
    Object allocator = nullptr;
    char* text = nullptr;
    getDefaultAllocator(&allocator);
    get(allocator, &text);
    if (text == nullptr)
        return {};
    std::string copy = text;
    allocatorFree(allocator, text);
    return copy;
}

/// It is never released, since the runtime's own static objects may be destroyed first.
Object environment()
{
    static void* const instance = [] {
        Object created = nullptr;
        createEnv(ONLY_FATAL_MESSAGES, "cv::nick", &created);
        disableTelemetryEvents(created);
        return created;
    }();
    return instance;
}

} // namespace

std::string onnxRuntimeVersion()
{
    return apiBase().getVersion();
}

OnnxModel::OnnxModel(std::string path) : path_(std::move(path))
{
    try
    {
        const auto options = make(RELEASE_OPTIONS, createSessionOptions);
        setIntraOpNumThreads(options.get(), 1);
        disableMemPattern(options.get()); // it would be kept for each width of line
        session_ = make(RELEASE_SESSION, createSession, environment(), fs::u8path(path_).c_str(), options.get());
        input_ =
            textFrom([&](Object allocator, char** name) { sessionGetInputName(session_.get(), 0, allocator, name); });
        output_ =
            textFrom([&](Object allocator, char** name) { sessionGetOutputName(session_.get(), 0, allocator, name); });
    }
    catch (const std::runtime_error& failure)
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
        const auto memory = make(RELEASE_MEMORY_INFO, createCpuMemoryInfo, 0, 0);
        const auto tensor = make(RELEASE_VALUE, createTensorWithData, memory.get(), planes.data,
                                 planes.total() * sizeof(float), shape.data(), shape.size(), FLOAT_TENSOR);
        const char *inputName = input_.c_str(), *outputName = output_.c_str();
        Object input = tensor.get();
        const auto result =
            make(RELEASE_VALUE, runSession, session_.get(), nullptr, &inputName, &input, 1, &outputName, 1);

        const auto info = make(RELEASE_SHAPE, getTensorTypeAndShape, result.get());
        size_t count = 0;
        int type = 0;
        void* data = nullptr;
        getDimensionsCount(info.get(), &count);
        getTensorElementType(info.get(), &type);
        std::vector<int64_t> sizes(count);
        getDimensions(info.get(), sizes.data(), count);
        if (type != FLOAT_TENSOR || count < 2 || *std::min_element(sizes.begin(), sizes.end()) < 1)
            reject("its output is no table of floats");
        getTensorMutableData(result.get(), &data);
        return {Mat1f(static_cast<int>(sizes[count - 2]), static_cast<int>(sizes.back()), static_cast<float*>(data)),
                result};
    }
    catch (const std::runtime_error& failure)
    {
        reject(failure.what());
    }
}

std::string OnnxModel::metadata(const char* key) const
{
    const auto entries = make(RELEASE_METADATA, sessionGetModelMetadata, session_.get());
    return textFrom(
        [&](Object allocator, char** value) { lookUpCustomMetadata(entries.get(), allocator, key, value); });
}

void OnnxModel::reject(const std::string& cause) const
{
    CV_Error(Error::StsError, "the model " + path_ + " is damaged or of another kind: " +
                                  cause.substr(0, cause.find_last_not_of(".\n", cause.find('\n')) + 1) +
                                  ". Delete it and download it again; 'nick models' prints the command");
}

} // namespace cv::nick
