// SPDX-License-Identifier: Apache-2.0
// The program's commands. A failure that ends one is an exception.
#pragma once

#include "batch/errors.hpp"
#include "options.hpp"

namespace cli {

enum ExitStatus
{
    ALL_DONE = 0,
    INPUT_FAILED = 1,
    WRONG_USAGE = 2
};

/// threshold, binarize, straighten and ocr.
ExitStatus runPages(const Options& options);
ExitStatus runCompare(const Options& options);
ExitStatus runDuplicates(const Options& options);
ExitStatus runDevices(const Options& options);
ExitStatus runModels(const Options& options);

} // namespace cli
