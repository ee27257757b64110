// SPDX-License-Identifier: Apache-2.0
// The nick program.
#include "batch/worker.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "system/services.hpp"
#include "system/signals.hpp"
#include "system/terminal.hpp"

namespace {

cli::ExitStatus run(int argc, char** argv)
{
    try
    {
        const cli::Options options = cli::parseOptions(argc, argv);
        cli::reserveStandardOutput();
        switch (options.action)
        {
        case cli::Action::NONE:
            return cli::ALL_DONE;
        case cli::Action::COMPARE:
            return cli::runCompare(options);
        case cli::Action::DUPLICATES:
            return cli::runDuplicates(options);
        case cli::Action::DEVICES:
            return cli::runDevices(options);
        case cli::Action::MODELS:
            return cli::runModels(options);
        default:
            return cli::runPages(options);
        }
    }
    catch (const cli::UsageError& error)
    {
        cli::printMessage("nick: " + cli::describe(error));
        cli::printMessage("Run 'nick --help' for the usage.");
        return cli::WRONG_USAGE;
    }
    catch (const std::exception& error)
    {
        cli::printMessage("nick: " + cli::describe(error));
        return cli::INPUT_FAILED;
    }
}

} // namespace

int main(int argc, char** argv)
{
    cli::keepFreedMemory();
    // The program opens the device that it chooses. Beside that one, OpenCV would open its default device too.
    cli::setEnvironment("OPENCV_OPENCL_DEVICE", "disabled");
    if (argc == 2 && argv[1] == std::string(cli::WORKER_ARGUMENT))
        return cli::serveAsWorker();
    cli::prepareTerminal();
    const cli::ExitStatus status = run(argc, argv);
    cli::endByInterruption();
    return status;
}
