// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_DUPLICATES_HPP
#define OPENCV_NICK_DUPLICATES_HPP

#include <functional>
#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** @brief Sums up a page so that it can be recognised at another resolution, in other light, turned, or in a
photograph.

@param page A scan or a photograph, of the types that findPage() takes.
@param dst One row of bytes, usually 30 to 160 kB. They carry a version, and can be stored for later releases. They
hold a coarse picture of the page, so keep them as private as the page itself.
*/
CV_EXPORTS_W void fingerprint(InputArray page, OutputArray dst);

/** @brief Says how surely two fingerprints are of the same page.

@return From 0 to 1. From 0.5 on, they are the same page. Pages that share only a layout, such as one form filled in
twice, score between 0 and 0.5. A blank page matches nothing. Ask findChanges() before you delete a page.
*/
CV_EXPORTS_W double matchFingerprints(InputArray first, InputArray second);

//! Two takes of one page, by their places in a list.
struct CV_EXPORTS_W_SIMPLE PageMatch
{
    CV_WRAP PageMatch() : first(0), second(0), group(0), score(0) {}
    PageMatch(int first_, int second_, double score_) : first(first_), second(second_), group(first_), score(score_) {}

    CV_PROP_RW int first;    //!< the earlier one
    CV_PROP_RW int second;   //!< the later one
    CV_PROP_RW int group;    //!< the earliest of all takes of that page
    CV_PROP_RW double score; //!< of matchFingerprints(), but at least 0.5
};

/** @brief Finds the repeated pages in a list of fingerprints, through an index and on several threads.

@return Enough matches to link each group of takes, sorted by the group. The time grows in step with the list's length.
*/
CV_EXPORTS_W std::vector<PageMatch> findDuplicates(InputArrayOfArrays fingerprints);

/** @overload
For fingerprints that stay on a disk. `load` gives that of a page from 0 to `count` - 1, and is called more than once
for a page, from several threads.

`confirm` is asked, from several threads, about each pair that scores 0.25 or more. It says whether the two are the same
page, usually by findChanges(), and its word counts in place of the score. */
CV_EXPORTS std::vector<PageMatch> findDuplicates(int count, const std::function<Mat(int page)>& load,
                                                 const std::function<bool(int first, int second)>& confirm = nullptr);

/** @brief Finds where one version of a page says something else than another: a digit, a word, a signature or a stamp.

It compares the pages themselves, so it sees more than their fingerprints show. Light, blur, dirt and creases are no
changes.

@param page A scan or a photograph, of the types that findPage() takes.
@param reference Another.
@param changes Their boxes on the reference, from the top down. A box lies outside it if the page shows more there.
@return False if the two share no layout. They are the same page only if it is true and there are no changes.
*/
CV_EXPORTS_W bool findChanges(InputArray page, InputArray reference, CV_OUT std::vector<Rect>& changes);

/** @brief Lays one take of a page over another, pixel for pixel.

@param page The take that is moved. It may be turned, bent or of another size.
@param reference The take that stays.
@param dst The page, in its own type and at the size of the reference.
@return False if the two share no layout; dst is then left as it is.
*/
CV_EXPORTS_W bool alignPage(InputArray page, InputArray reference, OutputArray dst);

//! @}

} // namespace nick
} // namespace cv

#endif
