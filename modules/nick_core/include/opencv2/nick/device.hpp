// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_DEVICE_HPP
#define OPENCV_NICK_DEVICE_HPP

#include <functional>
#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! How a call did its work.
struct CV_EXPORTS_W_SIMPLE Execution
{
    CV_WRAP Execution() : launches(0) {}

    //! The OpenCL kernel, such as "sliding" or "page"; or the CPU's vector path, such as "AVX2"; or "float64" for float
    //! images. It is for people: later versions may have other words.
    CV_PROP String implementation;
    CV_PROP int launches;          //!< OpenCL launches; 0 if the CPU did the work
    CV_PROP Size groupSize;        //!< the work-group of those launches
    CV_PROP String fallbackReason; //!< why the CPU filled a UMat; empty if it did not
};

//! Tells how the calling thread's latest successful call of a threshold, binarize() or flatten() did its work.
//! OCR calls them too, to prepare a page.
CV_EXPORTS_W Execution lastExecution();

//! A device index that is no OpenCL device.
enum DeviceIndex
{
    DEVICE_CPU = -1 //!< the index of the native CPU path. OpenCL devices count from 0.
};

//! The native CPU or an OpenCL device. The limits of work-groups and memory are 0 for the CPU.
struct CV_EXPORTS DeviceInfo
{
    int index = DEVICE_CPU;           //!< as DeviceChooser::choose() gives it
    String name;                      //!< as the driver or the processor states it
    String driver;                    //!< the OpenCL platform and driver version, or the CPU's vector path
    int computeUnits = 0;             //!< for the CPU, OpenCV's threads
    size_t maxWorkGroupSize = 0;      //!< work-items
    size_t localMemSize = 0;          //!< bytes
    bool localMemIsDedicated = false; //!< false where it is ordinary memory, as on a Mali
    size_t maxMemAllocSize = 0;       //!< bytes
    double secondsPerCall = 0;        //!< the fixed part of the workload's fitted time; 0 until measured
    double secondsPerPixel = 0;       //!< the part that grows with the image, transfers included; 0 until measured
    String problem;                   //!< why the automatic choice leaves the device out; empty if it does not
};

//! What a DeviceChooser can be made for, besides a cv::nick::ThresholdMethod.
enum Workload
{
    WORKLOAD_BINARIZE = 100, //!< binarize()
    WORKLOAD_OCR = 101       //!< OCR::recognize(), of which a device prepares the page
};

/** @brief Sends each image to the device that is predicted to be fastest for its size and one kind of work.

The predictions come from a short benchmark, whose result is saved in a profile. It runs when a choice is first needed,
for the devices that the profile does not know, and never when there is no OpenCL device. One chooser can serve many
threads.

@code
Ptr<nick::DeviceChooser> chooser = nick::DeviceChooser::create();
chooser->run(page, binary, [](InputArray src, OutputArray dst) { nick::nickThreshold(src, dst); });
@endcode
*/
class CV_EXPORTS DeviceChooser
{
public:
    //! The work on one image, such as a call of nickThreshold() or binarize().
    typedef std::function<void(InputArray src, OutputArray dst)> Operation;

    /** A chooser for nickThreshold().
    @param device "auto", "cpu", or the index of an OpenCL device. With "auto", the environment variable
    `OPENCV_NICK_DEVICE` overrides the choice, in the same words.
    @param profile The profile's path; by default `opencv-nick/devices.json` in the user's cache folder. If it cannot be
    read or written, the chooser measures and keeps the result in memory. */
    static Ptr<DeviceChooser> create(const String& device = "auto", const String& profile = String());

    /** A chooser for other work, since a device may win at one operation and lose at another.
    @param workload A #ThresholdMethod or a #Workload.
    @param device As for create().
    @param profile As for create(). One profile serves all workloads. */
    static Ptr<DeviceChooser> createFor(int workload, const String& device = "auto", const String& profile = String());

    virtual ~DeviceChooser();

    //! The CPU and then every OpenCL device, with the times that are known. Measures nothing.
    virtual std::vector<DeviceInfo> devices() = 0;

    //! Measures every device afresh, and saves the profile.
    virtual void benchmark() = 0;

    //! The index of the device for an image of this size.
    virtual int choose(Size size) = 0;

    /** Calls `operation` for the device that choose() gives. For an OpenCL device, that device is the thread's current
    one during the call, the operation's output is a UMat, and `dst` receives a copy of it. If the device cannot be
    opened, the CPU does the work. If OpenCL throws, `operation` is called a second time, for the CPU. */
    virtual void run(const Mat& src, Mat& dst, const Operation& operation) = 0;
};

//! @}

} // namespace nick
} // namespace cv

#endif
