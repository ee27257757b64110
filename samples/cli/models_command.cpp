// SPDX-License-Identifier: Apache-2.0
#include "commands.hpp"
#include "console.hpp"
#include "support/text/text.hpp"

namespace cli {

ExitStatus runModels(const Options& options)
{
    const auto print = [](const std::string& line) { printResult(escapeControls(line) + '\n'); };
    const ModelFiles files = findModels(options.page.models);
    print("Folder: " + files.folder);
    for (const ModelFile& file : {files.detector, files.recogniser})
    {
        print("The " + file.role + (file.path.empty() ? " is missing." : " is " + file.path));
        if (file.path.empty())
            print("    " + file.command);
    }
    const bool areThere = !files.detector.path.empty() && !files.recogniser.path.empty();
    if (!areThere)
        print("The command hf comes with: pip install huggingface_hub");
    try
    {
        print("ONNX Runtime " + onnxRuntimeVersion());
        if (areThere)
        {
            OCR::createNeural(options.page.models);
            print("The engines neural and best are ready. The default is best.");
        }
    }
    catch (const cv::Exception& problem)
    {
        print("Problem: " + problem.err);
        for (const ModelFile& file : {files.detector, files.recogniser})
        {
            if (!file.path.empty() && problem.err.find(file.path) != std::string::npos)
                print("    " + file.command + " --force-download");
        }
    }
    return ALL_DONE;
}

} // namespace cli
