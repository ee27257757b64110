// SPDX-License-Identifier: Apache-2.0
// The public functions on captures of a page: they check the arguments.
#include "opencv2/nick/duplicates.hpp"

#include "base/checks.hpp"
#include "device/host.hpp"
#include "document/match/index.hpp"
#include "document/match/ink_map.hpp"
#include "document/match/registration.hpp"
#include "document/match/similarity.hpp"
#include "document/photo/resample.hpp"
#include "document/photo/straighten.hpp"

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
    return match::similarityOf(match::decode("matchFingerprints", "first", first),
                               match::decode("matchFingerprints", "second", second));
}

std::vector<PageMatch> findDuplicates(InputArrayOfArrays fingerprints)
{
    if (!fingerprints.empty() && !fingerprints.isMatVector() && !fingerprints.isUMatVector() &&
        fingerprints.kind() != _InputArray::STD_VECTOR_VECTOR)
        rejectArgument("findDuplicates", "fingerprints", "not a list", "a vector of what fingerprint() gave");
    std::vector<Mat> all;
    fingerprints.getMatVector(all);
    match::DuplicateIndex index;
    for (const Mat& one : all)
        index.add(one);
    return index.findMatches([&](int page) { return all[page]; });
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
    photo::resample(page, host, dst, reference.size(), toPage,
                    photo::paperColourOf(host, {moving.mapping, moving.ink.size()}));
    return true;
}

} // namespace cv::nick
