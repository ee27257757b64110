// SPDX-License-Identifier: Apache-2.0
// An OpenCL layer, loaded through OPENCL_LAYERS, that gives the device under it the limits of another, makes calls fail
// on request, and counts them.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "control.hpp"

namespace {

struct Disguise
{
    std::string_view name;
    size_t groupItems;
    size_t kernelItems;
    cl_device_local_mem_type localType;
    size_t localBytes;
    cl_uint computeUnits;
};

constexpr std::array DISGUISES{Disguise{"Mali-T628", 256, 128, CL_GLOBAL, 32 << 10, 4},
                               Disguise{"Mali-G71", 384, 384, CL_GLOBAL, 32 << 10, 8},
                               Disguise{"Discrete", 1024, 256, CL_LOCAL, 48 << 10, 80}};

const Disguise& disguise()
{
    const char* name = std::getenv("NICK_LAYER_DEVICE");
    const auto* found = std::find_if(DISGUISES.begin(), DISGUISES.end(),
                                     [&](const Disguise& each) { return name != nullptr && each.name == name; });
    return found == DISGUISES.end() ? DISGUISES.front() : *found;
}

const cl_icd_dispatch* below;
LayerControl control;
std::mutex localArgumentsMutex;
std::map<cl_kernel, std::map<cl_uint, size_t>> localArguments;

/// Where a query wants its answer.
struct Answer
{
    size_t room;
    void* value;
    size_t* size;

    cl_int bytes(const void* data, size_t count) const
    {
        if (value != nullptr && room < count)
            return CL_INVALID_VALUE;
        if (value != nullptr)
            std::memcpy(value, data, count);
        if (size != nullptr)
            *size = count;
        return CL_SUCCESS;
    }

    template <class T>
    cl_int operator()(const T& data) const
    {
        return bytes(&data, sizeof data);
    }
};

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size)
{
    const Answer answer{room, value, size};
    const Disguise& as = disguise();
    switch (name)
    {
    case CL_DEVICE_NAME:
        return answer.bytes(as.name.data(), as.name.size() + 1);
    case CL_DEVICE_TYPE:
        return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return answer(as.groupItems);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer(std::array{as.groupItems, as.groupItems, as.groupItems});
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return answer(as.computeUnits);
    case CL_DEVICE_LOCAL_MEM_TYPE:
        return answer(as.localType);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return answer(cl_ulong{control.localBytes});
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return answer(cl_ulong{control.allocationBytes});
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return answer(static_cast<cl_bool>(as.localType == CL_GLOBAL));
    case CL_DEVICE_DOUBLE_FP_CONFIG:
        return answer(cl_device_fp_config{0});
    default:
        return below->clGetDeviceInfo(device, name, room, value, size);
    }
}

cl_int getKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t room,
                              void* value, size_t* size)
{
    const Answer answer{room, value, size};
    if (name == CL_KERNEL_WORK_GROUP_SIZE)
        return answer(size_t{control.kernelItems});
    if (name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
        return answer(size_t{0}); // as PoCL 7.1 has reported
    return below->clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
}

cl_program createProgram(cl_context context, cl_uint count, const char** parts, const size_t* lengths, cl_int* status)
{
    control.sourceBuilds++;
    std::string source;
    for (cl_uint i = 0; i < count; i++)
        source.append(parts[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(parts[i]));
    constexpr std::string_view FORBIDDEN = "FP_CONTRACT OFF";
    if (const size_t at = source.find(FORBIDDEN); control.fusesFloats && at != std::string::npos)
        source.replace(at, FORBIDDEN.size(), "FP_CONTRACT ON");
    const char* whole = source.c_str();
    return below->clCreateProgramWithSource(context, 1, &whole, nullptr, status);
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* status)
{
    control.kernelsCreated++;
    cl_kernel kernel = below->clCreateKernel(program, name, status);
    const std::lock_guard lock(localArgumentsMutex);
    localArguments[kernel].clear();
    return kernel;
}

cl_int setKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value)
{
    const std::lock_guard lock(localArgumentsMutex);
    localArguments[kernel][index] = value == nullptr ? size : 0;
    return below->clSetKernelArg(kernel, index, size, value);
}

cl_int launchVerdict(cl_kernel kernel, cl_uint dimensions, const size_t* group)
{
    size_t items = 1, localBytes = 0;
    for (cl_uint i = 0; group != nullptr && i < dimensions; i++)
        items *= group[i];
    if (items > std::min<size_t>(control.kernelItems, disguise().groupItems))
        return CL_INVALID_WORK_GROUP_SIZE;
    const std::lock_guard lock(localArgumentsMutex);
    for (const auto& argument : localArguments[kernel])
        localBytes += argument.second;
    if (items > control.launchItems || localBytes > control.localBytes || control.launchesUntilFailure == 0)
        return CL_OUT_OF_RESOURCES;
    if (control.launchesToRefuse > 0)
    {
        control.launchesToRefuse--;
        return CL_OUT_OF_RESOURCES;
    }
    if (control.launchesUntilFailure > 0)
        control.launchesUntilFailure--;
    return CL_SUCCESS;
}

cl_int enqueueKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                     const size_t* global, const size_t* group, cl_uint waits, const cl_event* waitFor, cl_event* event)
{
    if (const cl_int verdict = launchVerdict(kernel, dimensions, group); verdict != CL_SUCCESS)
    {
        control.refusals++;
        return verdict;
    }
    control.launches++;
    control.fewestItems = std::min<size_t>(control.fewestItems, global[0] * (dimensions > 1 ? global[1] : 1));
    return below->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, group, waits, waitFor, event);
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status)
{
    if (!control.failAllocations && size <= control.allocationBytes)
    {
        control.allocations++;
        control.bytesAllocated += size;
        return below->clCreateBuffer(context, flags, size, host, status);
    }
    control.refusals++;
    if (status != nullptr)
        *status = control.failAllocations ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_INVALID_BUFFER_SIZE;
    return nullptr;
}

void* mapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool wait, cl_map_flags flags, size_t offset, size_t size,
                cl_uint waits, const cl_event* waitFor, cl_event* event, cl_int* status)
{
    control.transfers++;
    control.mappings++;
    control.waits++;
    if (!control.failMappings)
        return below->clEnqueueMapBuffer(queue, buffer, wait, flags, offset, size, waits, waitFor, event, status);
    if (status != nullptr)
        *status = CL_MAP_FAILURE;
    return nullptr;
}

/// Points each entry of the table that the layer changes at its own function. The generic lambdas only count or fail.
void intercept(cl_icd_dispatch& table)
{
    table.clGetDeviceInfo = getDeviceInfo;
    table.clGetKernelWorkGroupInfo = getKernelWorkGroupInfo;
    table.clCreateKernel = createKernel;
    table.clSetKernelArg = setKernelArg;
    table.clEnqueueNDRangeKernel = enqueueKernel;
    table.clCreateBuffer = createBuffer;
    table.clBuildProgram = [](auto... all) {
        return control.failBuilds ? CL_BUILD_PROGRAM_FAILURE : below->clBuildProgram(all...);
    };
    table.clCreateProgramWithSource = createProgram;
    table.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool wait, auto... rest) {
        control.transfers++;
        control.waits += static_cast<int>(wait);
        return control.failUploads ? CL_OUT_OF_RESOURCES : below->clEnqueueWriteBuffer(queue, buffer, wait, rest...);
    };
    table.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool wait, size_t offset, size_t size,
                                   auto... rest) {
        control.transfers++;
        control.waits += static_cast<int>(wait);
        control.bytesRead += size;
        return control.failDownloads ? CL_OUT_OF_RESOURCES
                                     : below->clEnqueueReadBuffer(queue, buffer, wait, offset, size, rest...);
    };
    table.clEnqueueReadBufferRect = [](auto... all) {
        control.transfers++;
        control.waits++;
        return control.failDownloads ? CL_OUT_OF_RESOURCES : below->clEnqueueReadBufferRect(all...);
    };
    table.clEnqueueWriteBufferRect = [](auto... all) {
        control.transfers++;
        control.waits++;
        return control.failUploads ? CL_OUT_OF_RESOURCES : below->clEnqueueWriteBufferRect(all...);
    };
    table.clEnqueueCopyBuffer = [](auto... all) {
        return control.failUploads ? CL_OUT_OF_RESOURCES : below->clEnqueueCopyBuffer(all...);
    };
    table.clEnqueueCopyBufferRect = [](auto... all) {
        return control.failUploads ? CL_OUT_OF_RESOURCES : below->clEnqueueCopyBufferRect(all...);
    };
    table.clCreateContext = [](auto... all) {
        if (std::getenv("NICK_LAYER_LOG_CONTEXTS") != nullptr)
            std::fputs("layer: a context is created\n", stderr);
        return below->clCreateContext(all...);
    };
    table.clFinish = [](cl_command_queue queue) {
        control.waits++;
        return below->clFinish(queue);
    };
    table.clEnqueueMapBuffer = mapBuffer;
}

} // namespace

LayerControl* nickLayerControl()
{
    return &control;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* value, size_t* size)
{
    const Answer answer{room, value, size};
    return name == CL_LAYER_API_VERSION ? answer(cl_layer_api_version{CL_LAYER_API_VERSION_100}) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* ownEntries, const cl_icd_dispatch** own)
{
    static cl_icd_dispatch table{};
    *ownEntries = std::min<cl_uint>(entries, sizeof table / sizeof(void*));
    std::memcpy(&table, target, *ownEntries * sizeof(void*));
    below = target;
    intercept(table);
    control.kernelItems = disguise().kernelItems;
    control.localBytes = disguise().localBytes;
    control.allocationBytes = size_t{256} << 20;
    if (std::getenv("NICK_LAYER_FAIL_LAUNCHES") != nullptr) // for programs that cannot reach the control
        control.launchesUntilFailure = 0;
    *own = &table;
    return CL_SUCCESS;
}
