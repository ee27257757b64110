// SPDX-License-Identifier: Apache-2.0
// The configuration that PaddlePaddle publishes beside a model.
#include <filesystem>
#include <fstream>

#include <yaml-cpp/yaml.h>

#include "engines/neural/models.hpp"

std::vector<std::string> cv::nick::readAlphabet(const std::string& path)
{
    std::ifstream file(std::filesystem::u8path(path));
    if (!file)
        throw YAML::BadFile(path);
    return YAML::Load(file)["PostProcess"]["character_dict"].as<std::vector<std::string>>();
}
