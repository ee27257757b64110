// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <algorithm>
#include <mutex>

#include <opencv2/core.hpp>

#include "support/scopes.hpp"

namespace opencv_test {

/// Measures the memory of the Mats that are made while it lives. They must all be gone before it is.
class CountingAllocator : Scope, cv::MatAllocator
{
public:
    CountingAllocator() { cv::Mat::setDefaultAllocator(this); }
    ~CountingAllocator() override { cv::Mat::setDefaultAllocator(usual_); }

    size_t peak() const { return peak_; }
    size_t largest() const { return largest_; }

private:
    cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step, cv::AccessFlag access,
                           cv::UMatUsageFlags usage) const override
    {
        cv::UMatData* block = usual_->allocate(dims, sizes, type, data, step, access, usage);
        block->currAllocator = this;
        const std::lock_guard lock(mutex_);
        held_ += block->size;
        peak_ = std::max(peak_, held_);
        largest_ = std::max(largest_, block->size);
        return block;
    }

    bool allocate(cv::UMatData* block, cv::AccessFlag access, cv::UMatUsageFlags usage) const override
    {
        return usual_->allocate(block, access, usage);
    }

    void deallocate(cv::UMatData* block) const override
    {
        const std::lock_guard lock(mutex_);
        held_ -= block->size;
        usual_->deallocate(block);
    }

    cv::MatAllocator* usual_ = cv::Mat::getDefaultAllocator();
    mutable std::mutex mutex_;
    mutable size_t held_ = 0, peak_ = 0, largest_ = 0;
};

} // namespace opencv_test
