// SPDX-License-Identifier: Apache-2.0
// qpdf writes a document only when it is whole. Until then its streams wait here, so that memory does not grow with it.
#pragma once

#include "pdf/geometry.hpp"
#include "read/bytes.hpp"

namespace cv::nick::pdf {

enum class Packing
{
    USUAL,
    RUNS ///< as small for the differences between pixels, and several times as fast
};

std::string deflated(std::string_view data, Packing packing = Packing::USUAL);

class Spool
{
public:
    explicit Spool(std::shared_ptr<Storage> storage) : storage_(std::move(storage)) {}

    Bytes keep(std::string_view bytes) const;
    Bytes keep(const Bytes& bytes) const;

    /// A new stream of `document`. `entries` are those of its dictionary, in the syntax of PDF, with its filter.
    Object addStream(QPDF& document, std::string_view encoded, const std::string& entries) const;

private:
    std::shared_ptr<Storage> storage_;
};

} // namespace cv::nick::pdf
