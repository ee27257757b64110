// SPDX-License-Identifier: Apache-2.0
// The configuration that PaddlePaddle publishes beside a model.
#include <yaml-cpp/yaml.h>

#include "ocr/neural/models.hpp"

std::vector<std::string> cv::nick::readAlphabet(const std::string& path)
{
    return YAML::LoadFile(path)["PostProcess"]["character_dict"].as<std::vector<std::string>>();
}
