// SPDX-License-Identifier: Apache-2.0
// Which of the recogniser's characters the user's languages and whitelist allow.
#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick {

/// The names of "eng+fra". Throws unless they are written like Tesseract's.
std::vector<std::string> splitLanguages(const std::string& languages);

bool isChineseOrJapanese(const std::string& name);

/// Whether it is written in those letters of the Latin script that the recogniser knows.
bool isLatinLanguage(const std::string& name);

/// Whether the recogniser knows the script of this language. It loses the punctuation of vertical writing.
bool isNeuralLanguage(const std::string& name);

/// A weight for each of the `classes`: 0 outside a `whitelist` that is not empty, and small outside the languages'
/// scripts.
Mat1f priorOf(const std::vector<std::string>& classes, const std::vector<std::string>& languages,
              const std::string& whitelist);

} // namespace cv::nick
