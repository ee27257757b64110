// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

namespace cli {

inline size_t editDistance(const std::string& a, const std::string& b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a)
    {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); i++)
        {
            const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
            diagonal = row[i];
            row[i] = best;
        }
    }
    return row.back();
}

/// The name that `typed` was probably meant to be, or an empty string.
inline std::string nearestName(const std::string& typed, const std::vector<std::string>& names)
{
    std::string nearest;
    size_t least = typed.size() > 5 ? 3 : 2;
    for (const std::string& name : names)
    {
        const bool isBeginning =
            std::min(typed.size(), name.size()) > 3 && (name.find(typed) == 0 || typed.find(name) == 0);
        if (const size_t distance = isBeginning ? 1 : editDistance(typed, name); distance < least)
        {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace cli
