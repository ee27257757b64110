// SPDX-License-Identifier: Apache-2.0
#include "engines/neural/models.hpp"

#include <fstream>

#include "support/system/environment.hpp"

namespace cv::nick {
namespace {

/// As huggingface_hub chooses it.
fs::path hubCache()
{
    for (const auto& [variable, below] : {std::pair{"HF_HUB_CACHE", ""},
                                          {"HUGGINGFACE_HUB_CACHE", ""},
                                          {"HF_HOME", "hub"},
                                          {"XDG_CACHE_HOME", "huggingface/hub"}})
    {
        if (const fs::path folder = pathFromEnvironment(variable); !folder.empty())
            return *below == 0 ? folder : folder / below;
    }
    return homeFolder() / ".cache/huggingface/hub";
}

/// `kind` is "det" or "rec".
ModelFile findModel(const char* role, const std::string& kind, const fs::path& folder, bool isHubCache)
{
    const std::string name = "PP-OCRv6_small_" + kind + "_onnx";
    const fs::path cached = folder / ("models--PaddlePaddle--" + name);
    std::string revision;
    std::ifstream(cached / "refs/main") >> revision;
    std::vector<fs::path> places{folder / name / "inference.onnx", folder / "PaddlePaddle" / name / "inference.onnx",
                                 cached / "snapshots" / revision / "inference.onnx",
                                 folder / ("PP-OCRv6_" + kind + "_small.onnx")};
    // A download of one named commit leaves no `refs/main`.
    std::error_code missing;
    for (const fs::directory_entry& snapshot : fs::directory_iterator(cached / "snapshots", missing))
        places.push_back(snapshot.path() / "inference.onnx");

    ModelFile model{role, "", "hf download PaddlePaddle/" + name};
    if (!isHubCache)
        model.command += " --local-dir " + quoteArgument(fs::absolute(folder / name, missing).u8string());
    for (const fs::path& place : places)
    {
        if (model.path.empty() && fs::is_regular_file(place, missing))
            model.path = place.u8string();
    }
    return model;
}

} // namespace

ModelFiles findModels(const std::string& folder)
{
    const fs::path given = folder.empty() ? pathFromEnvironment("OPENCV_NICK_MODELS") : fs::u8path(folder);
    const fs::path used = given.empty() ? hubCache() : given;
    return {used.u8string(), findModel("detector", "det", used, given.empty()),
            findModel("recogniser", "rec", used, given.empty())};
}

#ifndef NICK_HAVE_YAML
std::vector<std::string> readAlphabet(const std::string& /*path*/)
{
    throw std::runtime_error("cv::nick was built without yaml-cpp");
}
#endif

} // namespace cv::nick
