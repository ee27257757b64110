// SPDX-License-Identifier: Apache-2.0
// Ctrl-C and SIGTERM stop a batch in order: drafts are removed and the summary is printed. A second one does not wait.
#pragma once

namespace cli {

/// It is no std::exception, so that nothing takes it for an input's failure.
struct Interrupted
{
};

void catchInterruptions();
bool isInterrupted();

/// If a signal was caught, ends the process with it, so that the shell's loop or the scheduler learns of it.
void endByInterruption();

} // namespace cli
