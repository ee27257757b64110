// SPDX-License-Identifier: Apache-2.0
// Hands the features of the change network to the training scripts, so that only the module computes them.
#include "learned/unet.hpp"
#include "match/contrast.hpp"
#include "match/flow.hpp"
#include "match/residual.hpp"
#include "support/images/grids.hpp"

using namespace cv;
using namespace cv::nick;
using namespace cv::nick::match;

/// The two grey takes lie on each other. Each gain is multiplied by its one of the `factors`. The maps have the four
/// levels of a fingerprint if they `areStored`, and one `isBent` onto the other as for a second look. In the
/// `features`, 64 stands for 1.
extern "C" CV_EXPORTS void probe_takes(uchar* takes, int rows, int columns, const double* factors, int areStored,
                                       int isBent, schar* features)
{
    const std::array<Mat1b, 2> greys{Mat1b(rows, columns, takes), Mat1b(rows, columns, takes + rows * columns)};
    std::array<Mat1b, 2> maps;
    std::array<double, 2> gains{};
    for (const int i : {0, 1})
    {
        const Mat1b ink = contrastOf(greys[i]);
        gains[i] = factors[i] * gainOf(ink, ink >= percentile(ink, 0.99) / 2.0);
        maps[i] = min(Mat1b(ink * (gains[i] / 64)), 3) * 64;
    }
    if (areStored == 0)
    {
        const Contrasts contrasts = contrastsOf(greys, gains);
        maps = {contrasts.first, contrasts.second};
    }
    const Residual page(maps[0], maps[1]);
    if (isBent != 0)
        bendOnto(maps[0], maps[1]);
    const Mat values = isBent != 0 ? Residual(maps[0], maps[1], &page).features() : page.features();
    values.convertTo(Mat(values.size(), CV_8SC(values.channels()), features), CV_8S, 64.0 / learned::UNet::ONE);
}
