// SPDX-License-Identifier: Apache-2.0
// The figures in the cells of a table, and when a spreadsheet may take them for numbers.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cv::nick {

/// Whether it is digits in groups, with at most a sign, a currency sign and a percent sign.
bool isFigure(const std::string& text);
/// Whether it is a figure with a point or a comma.
bool isAmount(const std::string& text);

/// Accounts set the minus of an amount far to its left, and print has several dashes for it. This gives a plain one.
std::string withSignAttached(const std::string& text);

struct Number
{
    double value;
    std::string format; ///< a spreadsheet's, which shows it as the page does
};

/** A number for each of the texts of a column that is one beyond doubt, and that loses nothing by it. The other figures
of the column tell whether 1,234 is over a thousand, and whether 12345 is a code. */
std::vector<std::optional<Number>> numbersOf(const std::vector<std::string>& column);

} // namespace cv::nick
