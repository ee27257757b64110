// SPDX-License-Identifier: Apache-2.0
// The extension's entry, and its exceptions.
#include <system_error>

#include "casters.hpp"

namespace cv::nick::python {
namespace {

/// A reader or a writer ends its message with the system's reason, if there is one.
int errorNumberIn(const std::string& message)
{
    for (const int number : {ENOENT, EACCES, EEXIST, ENOSPC, EISDIR, ENOTDIR, EROFS})
    {
        const std::string reason = ": " + std::generic_category().message(number);
        if (message.size() > reason.size() &&
            message.compare(message.size() - reason.size(), reason.size(), reason) == 0)
            return number;
    }
    return 0;
}

void setPythonError(const Exception& error)
{
    // A file's name need not be UTF-8.
    const nb::object message =
        nb::bytes(error.err.data(), error.err.size()).attr("decode")("utf-8", "backslashreplace");
    const bool isAboutFile = error.func.rfind("PageReader", 0) == 0 || error.func.rfind("PageWriter", 0) == 0;
    if (error.code == Error::StsNoMem)
        PyErr_SetObject(PyExc_MemoryError, message.ptr());
    else if (error.code == Error::StsUnsupportedFormat)
        PyErr_SetObject(PyExc_TypeError, message.ptr());
    else if (error.code == Error::StsBadArg)
        PyErr_SetObject(PyExc_ValueError, message.ptr());
    else if (!isAboutFile && error.err.find("time limit") != std::string::npos)
        PyErr_SetObject(PyExc_TimeoutError, message.ptr());
    else if (const int number = errorNumberIn(error.err); isAboutFile && number != 0)
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(number, message).ptr()); // Python picks the subclass
    else
        PyErr_SetObject(isAboutFile ? PyExc_OSError : PyExc_RuntimeError, message.ptr());
}

} // namespace
} // namespace cv::nick::python

NB_MODULE(_native, module)
{
    using namespace cv::nick::python;
    nb::register_exception_translator([](const std::exception_ptr& failure, void* /*payload*/) {
        try
        {
            std::rethrow_exception(failure);
        }
        catch (const cv::Exception& error)
        {
            setPythonError(error);
        }
    });
    module.attr("__version__") = NICK_VERSION;
    module.def("setNumThreads", cv::setNumThreads, "nthreads"_a,
               "Sets how many threads one call may use. This package has its own OpenCV, which cv2.setNumThreads() "
               "does not reach.");
    module.def("getNumThreads", cv::getNumThreads, "How many threads one call may use.");
    addImageFunctions(module);
    addOcr(module);
    addFiles(module);
}
