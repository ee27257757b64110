// SPDX-License-Identifier: Apache-2.0
// What tests can set and see in the OpenCL layer.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

/// The limits start as those of the device that NICK_LAYER_DEVICE names. Each is both reported and enforced.
struct LayerControl
{
    std::atomic<std::size_t> kernelItems{0};        ///< CL_KERNEL_WORK_GROUP_SIZE
    std::atomic<std::size_t> localBytes{0};         ///< CL_DEVICE_LOCAL_MEM_SIZE
    std::atomic<std::size_t> allocationBytes{0};    ///< CL_DEVICE_MAX_MEM_ALLOC_SIZE
    std::atomic<std::size_t> launchItems{SIZE_MAX}; ///< enforced, but not reported

    std::atomic<bool> fusesFloats{false}; ///< the compiler ignores a pragma that forbids it
    std::atomic<bool> failBuilds{false};
    std::atomic<bool> failAllocations{false};
    std::atomic<bool> failUploads{false}; ///< and copies within the device
    std::atomic<bool> failMappings{false};
    std::atomic<bool> failDownloads{false};
    std::atomic<int> launchesToRefuse{0};      ///< so many fail, whatever their size, and then all is well again
    std::atomic<int> launchesUntilFailure{-1}; ///< all launches fail after this many more; never if negative

    std::atomic<int> launches{0};
    std::atomic<int> refusals{0};  ///< launches and allocations that were turned down
    std::atomic<int> transfers{0}; ///< reads, writes and mappings
    std::atomic<int> mappings{0};
    std::atomic<std::size_t> bytesRead{0};
    std::atomic<int> waits{0};                      ///< blocking transfers, and calls of clFinish
    std::atomic<std::size_t> fewestItems{SIZE_MAX}; ///< the work-items of the smallest launch
    std::atomic<int> kernelsCreated{0};
    std::atomic<int> allocations{0};
    std::atomic<std::size_t> bytesAllocated{0};
    std::atomic<int> sourceBuilds{0};
};

extern "C" LayerControl* nickLayerControl();
