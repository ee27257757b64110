// SPDX-License-Identifier: Apache-2.0
// What tells the text of a plate from the other writing on a car, in any country.
#pragma once

#include "reading/vote.hpp"

namespace cv::nick {

/// Every character that plates and stickers are told apart by.
std::string plateAlphabet();

/// The groups of capitals and digits, without what parts them. Other characters stay if `whitelist` has them.
Words groupsOf(const Words& words, const std::string& whitelist);

/// How much these words, as they were read, are like a plate number: from 0 to 1.
float plateLikeness(const Words& words);

} // namespace cv::nick
