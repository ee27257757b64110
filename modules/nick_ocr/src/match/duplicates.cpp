// SPDX-License-Identifier: Apache-2.0
// The public functions on captures of a page: they check the arguments.
//
// 1. The page is straightened, and its ink is stored as a map with four grey levels, scaled so that letters are about
//    ten pixels high.
// 2. Up to 910 blobs in that map, such as words and the gaps between them, serve as landmarks. Each gets a 64-bit
//    descriptor of its surroundings.
// 3. An inverted index lists the pages by 26 of those bits. A page is compared only with the few pages that share the
//    most keys with it. If there are many copies of one form, they are aligned and indexed again by what is filled in.
// 4. The landmarks align the two maps. Matching small blocks of ink then removes any remaining warp.
// 5. A network compares the maps letter by letter. findChanges() does the same with finer maps, from the pages, and
//    compares the tints of their paper too.
#include "opencv2/nick/duplicates.hpp"

#include "match/changes.hpp"
#include "match/index.hpp"
#include "match/ink_map.hpp"
#include "match/tints.hpp"
#include "opencv2/nick/stages.hpp"
#include "photo/straighten.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

match::Fingerprint fingerprintOf(const match::InkMap& map)
{
    return {map.ink, map.unreliable, match::findLandmarks(map.ink)};
}

} // namespace

void fingerprint(InputArray page, OutputArray dst)
{
    photo::checkPhoto("fingerprint", "page", page);
    const Mat1b bytes = match::encode(fingerprintOf(match::mapInk(onHost(page))));
    if (dst.kind() != _InputArray::STD_VECTOR || dst.type() != CV_8UC1)
        checkOutput("fingerprint", "dst", dst, bytes.size());
    deliver(bytes, dst);
}

double matchFingerprints(InputArray first, InputArray second)
{
    const match::Fingerprint a = match::decode("matchFingerprints", "first", first),
                             b = match::decode("matchFingerprints", "second", second);
    const std::optional<match::Registration> registration = match::registerPages(a, b);
    if (!registration)
        return 0;
    return match::scoreOf(match::changesBetween(match::Detail::of(a.ink, a.unreliable),
                                                match::Detail::of(b.ink, b.unreliable), *registration));
}

std::vector<PageMatch> findDuplicates(InputArrayOfArrays fingerprints)
{
    if (!fingerprints.empty() && !fingerprints.isMatVector() && !fingerprints.isUMatVector() &&
        fingerprints.kind() != _InputArray::STD_VECTOR_VECTOR)
        rejectArgument("findDuplicates", "fingerprints", "not a list", "a vector of what fingerprint() gave");
    std::vector<Mat> all;
    fingerprints.getMatVector(all);
    return findDuplicates(static_cast<int>(all.size()), [&](int page) { return all[page]; });
}

std::vector<PageMatch> findDuplicates(int count, const std::function<Mat(int)>& load,
                                      const std::function<bool(int, int)>& confirm)
{
    match::DuplicateIndex index;
    for (int page = 0; page < count; page++)
        index.add(load(page));
    return index.findMatches(load, confirm);
}

bool findChanges(InputArray page, InputArray reference, std::vector<Rect>& changes)
{
    photo::checkPhoto("findChanges", "page", page);
    photo::checkPhoto("findChanges", "reference", reference);
    const match::InkMap moving = match::mapInk(onHost(page), true), fixed = match::mapInk(onHost(reference), true);
    const std::optional<match::Registration> registration =
        match::registerPages(fingerprintOf(moving), fingerprintOf(fixed));
    changes.clear();
    if (!registration)
        return false;
    const auto detailOf = [&](match::Detail detail) {
        const double scale = std::min(moving.detail.letter, fixed.detail.letter) / detail.letter;
        resize(detail.picture, detail.picture,
               Size(cvCeil(detail.picture.cols * scale), cvCeil(detail.picture.rows * scale)), 0, 0, INTER_AREA);
        return detail;
    };
    for (const Rect2f& place : joined(
             std::vector{match::changesBetween(detailOf(moving.detail), detailOf(fixed.detail), *registration).places,
                         match::tintChanges(moving.detail, fixed.detail, *registration)}))
        changes.push_back(fixed.mapping->boxInSource(place));
    sortBy(changes, [](const Rect& box) { return std::pair(box.y, box.x); });
    return true;
}

bool alignPage(InputArray page, InputArray reference, OutputArray dst)
{
    photo::checkPhoto("alignPage", "page", page);
    photo::checkPhoto("alignPage", "reference", reference);
    checkOutput("alignPage", "dst", dst, reference.size(), page.type());
    const Mat host = onHost(page);
    const match::InkMap moving = match::mapInk(host), fixed = match::mapInk(onHost(reference));
    const std::optional<match::Registration> registration =
        match::registerPages(fingerprintOf(moving), fingerprintOf(fixed));
    if (!registration)
        return false;
    const auto toPage = [&](Point2f point) {
        return moving.mapping->toSource(registration->toMoving(fixed.mapping->fromSource(point)));
    };
    resamplePage(dst.isUMat() ? page : _InputArray(host), dst, reference.size(), toPage,
                 photo::paperColourOf(host, {moving.mapping, moving.ink.size()}));
    return true;
}

} // namespace cv::nick
