// SPDX-License-Identifier: Apache-2.0
// The per-pixel stages of binarize and flatten, on the CPU for Mat and on OpenCL for UMat. Both give the same bytes.
#pragma once

#include <opencv2/core.hpp>

#include "document/rules.hpp"
#include "opencv2/nick/device.hpp"

namespace cv::nick {

/// Corrections to the paper that the closing found, one for each square cell of the page.
struct PaperGrid
{
    int cell;
    Mat1b leastPaper; ///< lifts the paper where the closing could not bridge solid ink
    Mat1b leastLight; ///< keeps the division from amplifying what is in dark margins
};

/// Images are bytes, continuous, and never changed once made, except by eraseWeakBlobs().
template <class Image>
class Stages
{
public:
    /// `src` in grey, and inverted on request.
    Image grey(InputArray src, bool invert);
    /// Copies to `dst`, which has the right size.
    void deliver(const Image& image, OutputArray dst);
    /// The pixel in the middle of each whole or partial cell of the size `step`; see firstSample().
    Mat1b sample(const Image& image, Size step);
    /// Whether any pixel is neither 0 nor 255.
    bool hasGreys(const Image& image);

    Image despeckle(const Image& grey);
    /// Convolves along one axis, (1, 0) or (0, 1), with an odd number of weights.
    Image smooth(const Image& grey, const Mat1b& weights, Point along);
    /// The maximum of `taps` pixels, `step` apart, that end at each pixel. The image grows by their reach.
    Image lightest(const Image& grey, Point step, int taps);
    /// The minimum of `taps` pixels, `step` apart, that start at each pixel. The image shrinks by their reach.
    Image darkest(const Image& grey, Point step, int taps);
    /// Gives the flattened grey, and in `light` what each pixel was divided by.
    Image divide(const Image& grey, const Image& paper, const PaperGrid& grid, Image& light);

    Image slopes(const Image& flat);
    Image ridges(const Image& flat, const Image& slopes);
    /// Gives each pixel's signed evidence for ink, and its `links`.
    Image weigh(const Image& flat, const Image& ridges, const Image& light, const rules::Evidence& page, Image& links);
    /// Ink (0) and paper (255), after `rounds` of messages along the rows and then the columns.
    Image propagate(const Image& evidence, const Image& links, int rounds);
    /// Erases, in place, each 8-connected blob whose pixels' votes add up to less than `needed`.
    void eraseWeakBlobs(Image& binary, const Image& links, int needed);

    /// How the stages have run so far.
    Execution execution() const;

private:
    Execution execution_;
};

/// Where Stages::sample() starts along an axis, so that the last, partial cell has a sample too.
inline int firstSample(int length, int step)
{
    return std::min(step / 2, (length - 1) % step);
}

} // namespace cv::nick
