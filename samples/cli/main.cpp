// SPDX-License-Identifier: Apache-2.0
// The nick program.
#include <iostream>

#include "commands.hpp"
#include "console.hpp"

int main(int argc, char** argv)
{
    cli::Options options;
    try
    {
        options = cli::parseOptions(argc, argv);
        cli::reserveStandardOutput();
        if (options.jobs > 0)
            cv::setNumThreads(options.jobs);
        switch (options.command)
        {
        case cli::Command::NONE:
            break;
        case cli::Command::THRESHOLD:
            cli::runThreshold(options);
            break;
        case cli::Command::BINARIZE:
            cli::runBinarize(options);
            break;
        case cli::Command::COMPARE:
            return cli::runCompare(options);
        case cli::Command::OCR:
            cli::runOcr(options);
            break;
        case cli::Command::DEVICES:
            cli::runDevices(options);
            break;
        }
        return cli::ALL_DONE;
    }
    catch (const cli::UsageError& error)
    {
        std::cerr << "nick: " << error.what() << "\nRun 'nick --help' for the usage.\n";
        return cli::WRONG_USAGE;
    }
    catch (const std::exception& error)
    {
        std::cerr << "nick: " << options.input << (options.input.empty() ? "" : ": ") << cli::describe(error) << '\n';
        return cli::INPUT_FAILED;
    }
}
