// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/source.hpp"

namespace cv::nick::pdf {

/** Protects a new document at least as well as each of the `originals`, all of which are encrypted: with a password if
one of them needs it, with the strongest cipher, and with every restriction. If no single one has all of that, it gets
an encryption of its own, and the result is a warning. */
std::string encryptLike(const std::vector<Source*>& originals, const QPDF& document, QPDFWriter& writer);

} // namespace cv::nick::pdf
