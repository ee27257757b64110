// SPDX-License-Identifier: Apache-2.0
// Writes a page's content again with some marks changed. The original streams stay, since other pages may share them.
#pragma once

#include <optional>

#include "pdf/content.hpp"

namespace cv::nick::pdf {

/// Gets a mark's place in Content::marks, and its bytes. Returns what is to stand there, or nothing to leave it.
using Edit = std::function<std::optional<std::string>(int mark, const std::string& bytes)>;

/// Gives the target's copy of an object, which its dictionary has under `key`.
using Import = std::function<Object(const Object& object, const std::string& key)>;

struct Rewritten
{
    std::string data;
    Object resources; ///< they list only the XObjects that are still drawn
};

/// Without an `import`, the target is the content's own document.
Rewritten rewrite(const Content& content, const Edit& edit, QPDF& target, const Import& import = {});

/// Blanks the marks that `isLeftOut` picks.
Edit without(const Content& content, const std::function<bool(const Mark&)>& isLeftOut);

/// The `bytes` of a mark of text, so that they draw nothing.
std::string madeInvisible(const Mark& mark, const std::string& bytes);

/// Blanks the hidden text. A line that shows anything stays whole, since each piece of it moves the next.
Edit withoutHiddenText(const Content& content);

} // namespace cv::nick::pdf
