// SPDX-License-Identifier: Apache-2.0
#include "opencv2/nick/stages.hpp"

#include <array>

#include "device/execution.hpp"
#include "device/images.hpp"
#include "opencl/sources.hpp"
#include "simd/stripes.hpp"
#include "support/images/checks.hpp"
#include "support/images/host.hpp"
#include "support/simd/intrinsics.hpp"
#include "warp/runs.hpp"

namespace cv::nick {
namespace {

using namespace warp;

/// Catmull and Rom's four weights for each phase.
Mat4i cubicWeights()
{
    constexpr int ONE = 1 << WEIGHT_BITS;
    Mat4i weights(1, PHASES);
    for (int phase = 0; phase < PHASES; phase++)
    {
        const double t = 1.0 * phase / PHASES;
        Vec4i& four = weights(phase) =
            Vec4d(((2 - t) * t - 1) * t, 0, ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t) * (ONE / 2);
        four[1] = ONE - four[0] - four[2] - four[3];
    }
    return weights;
}

std::array<RunWeights, PHASES> runWeights()
{
    std::array<RunWeights, PHASES> all{};
    const Mat4i weights = cubicWeights();
    for (int phase = 0; phase < PHASES; phase++)
    {
        for (int i = 0; i < 16; i++)
        {
            all[phase].across[i] = static_cast<signed char>(weights(phase)[i % 4]);
            all[phase].down[i / 2] = static_cast<short>(weights(phase)[i / 4]);
        }
    }
    return all;
}

/// Where the first pixel of each cell lies in the source, counted from the pixels' centres.
Mat_<Point> meshOf(Size size, const std::function<Point2f(Point2f)>& toSource)
{
    constexpr float FURTHEST = 1 << 17, HALF_A_PHASE = 0.5F / PHASES; // the first keeps a cell's sums within an int
    Mat_<Point> mesh(divUp(size.height, CELL) + 1, divUp(size.width, CELL) + 1);
    parallel_for_(Range(0, mesh.rows), [&](const Range& rows) {
        const auto fixed = [=](float value) {
            return cvRound(double{std::min(FURTHEST, std::max(-FURTHEST, value - 0.5F + HALF_A_PHASE))} *
                           (1 << PLACE_BITS));
        };
        for (int y = rows.start; y < rows.end; y++)
        {
            for (int x = 0; x < mesh.cols; x++)
            {
                const Point2f place = toSource(Point2f(Point(x, y) * CELL) + Point2f(0.5F, 0.5F));
                mesh(y, x) = {fixed(place.x), fixed(place.y)};
            }
        }
    });
    return mesh;
}

Point between(Point from, Point to, int step)
{
    return from + Point((to.x - from.x) * step >> CELL_BITS, (to.y - from.y) * step >> CELL_BITS);
}

#if CV_SIMD128
/// As interpolate(), in vectors of eight columns.
template <int CHANNELS>
inline void interpolateBytes(const uchar* taps, size_t step, const Vec4s& across, const Vec4s& down, uchar* out)
{
    const auto columns = [&](int first) {
        const auto row = [&](int i) {
            return v_mul_wrap(v_reinterpret_as_s16(v_load_expand(taps + i * step + first)), v_setall_s16(down[i]));
        };
        return v_add_wrap(v_add_wrap(row(0), row(1)), v_add_wrap(row(2), row(3)));
    };
    const v_int16x8 low = columns(0), high = CHANNELS == 1 ? low : columns(8);
    const v_int16x8 third = CHANNELS == 4 ? high : v_extract<2 * CHANNELS % 8>(low, high);
    const v_int16x8 fourth = v_extract<3 * CHANNELS % 8>(CHANNELS == 1 ? low : high, high);
    v_int16x8 left, right, unused;
    v_zip(low, v_extract<CHANNELS>(low, high), left, unused);
    v_zip(third, fourth, right, unused);
    const auto pair = [&](int i) {
        return v_reinterpret_as_s16(
            v_setall_u32(static_cast<ushort>(across[i]) | unsigned{static_cast<ushort>(across[i + 1])} << 16));
    };
    const v_int32x4 sums = v_dotprod(left, pair(0), v_dotprod(right, pair(2)));
    const v_int16x8 levels = v_rshr_pack<2 * WEIGHT_BITS>(sums, sums);
    std::array<uchar, 16> bytes;
    v_store(bytes.data(), v_pack_u(levels, levels));
    std::memcpy(out, bytes.data(), CHANNELS);
}
#endif

/// Filters four rows of taps, which lie `step` apart. A `Sum` holds a column of four weighted samples.
template <class Sample, class Sum, int CHANNELS, int WIDTH>
inline void interpolate(const Sample* taps, size_t step, const Vec<Sum, 4> across, const Vec<Sum, 4> down, Sample* out)
{
#if CV_SIMD128
    if constexpr (std::is_same_v<Sample, uchar>)
        return interpolateBytes<CHANNELS>(taps, step, across, down, out);
#endif
    std::array<Sum, WIDTH> sums;
    for (size_t i = 0; i < WIDTH; i++)
        sums[i] = static_cast<Sum>(taps[i] * down[0] + taps[step + i] * down[1] + taps[2 * step + i] * down[2] +
                                   taps[3 * step + i] * down[3]);
    for (int c = 0; c < CHANNELS; c++)
    {
        const int sum = sums[c] * across[0] + sums[CHANNELS + c] * across[1] + sums[2 * CHANNELS + c] * across[2] +
                        sums[3 * CHANNELS + c] * across[3];
        out[c] = static_cast<Sample>(std::clamp<int>((sum + (1 << (2 * WEIGHT_BITS - 1))) >> 2 * WEIGHT_BITS, 0,
                                                     std::numeric_limits<Sample>::max()));
    }
}

template <class Sample, class Sum, int CHANNELS>
NICK_FLATTEN void resampleRows(const Mat& src, Mat& dst, const Mat_<Point>& mesh, const Scalar& fill, Range rows)
{
    // It reads more than four pixels, so that it can use whole vectors.
    constexpr int WIDTH = CHANNELS == 1 ? 8 : 16, REACH = (WIDTH + CHANNELS - 1) / CHANNELS;
    const Mat_<Vec<Sum, 4>> table = cubicWeights();
    const auto weightsAt = [all = table[0]](int place) {
        return all[place >> (PLACE_BITS - PHASE_BITS) & (PHASES - 1)];
    };
    const Vec<Sample, 4> paper = fill;
    const Sample* const pixels = src.ptr<Sample>();
    const size_t step = src.step1();
    const int width = src.cols, height = src.rows, columns = dst.cols;
    static const std::array<RunWeights, PHASES> ofRuns = runWeights();
    const RunFilter filterRun = std::is_same_v<Sample, uchar> ? runFilter() : nullptr;
    const RunSource source{src.data, step, height, CHANNELS, ofRuns.data()};
    const auto isWellInside = [=](Point place) {
        return place.x >= 1 << PLACE_BITS && place.y >= 1 << PLACE_BITS &&
               (place.x >> PLACE_BITS) + divUp(SLACK, CHANNELS) <= width && (place.y >> PLACE_BITS) + 3 <= height;
    };
    std::array<Sample, 4 * WIDTH> patch{};
    for (int y = rows.start; y < rows.end; y++)
    {
        Sample* out = dst.ptr<Sample>(y);
        const Point *above = mesh[y / CELL], *below = mesh[y / CELL + 1];
        Point left, right = between(above[0], below[0], y % CELL);
        for (int x = 0; x < columns; x++, out += CHANNELS)
        {
            if (x % CELL == 0)
            {
                left = std::exchange(right, between(above[x / CELL + 1], below[x / CELL + 1], y % CELL));
                if (filterRun && (columns - x - CELL) * CHANNELS >= SLACK && isWellInside(left) && isWellInside(right))
                {
                    filterRun(source, left.x, left.y, right.x - left.x, right.y - left.y,
                              reinterpret_cast<uchar*>(out));
                    x += CELL - 1;
                    out += ptrdiff_t{CELL - 1} * CHANNELS;
                    continue;
                }
            }
            const Point place = between(left, right, x % CELL);
            const Point first((place.x >> PLACE_BITS) - 1, (place.y >> PLACE_BITS) - 1);
            const auto filter = [&](const Sample* taps, size_t apart) {
                interpolate<Sample, Sum, CHANNELS, WIDTH>(taps, apart, weightsAt(place.x), weightsAt(place.y), out);
            };
            if (first.x >= 0 && first.y >= 0 && first.x + REACH <= width && first.y + 4 <= height)
                filter(pixels + first.y * step + first.x * CHANNELS, step);
            else if (first.x < -2 || first.y < -2 || first.x >= width - 1 || first.y >= height - 1)
                std::copy_n(paper.val, CHANNELS, out);
            else
            {
                for (int i = 0; i < 16; i++)
                    std::copy_n(src.ptr<Sample>(std::clamp(first.y + i / 4, 0, height - 1),
                                                std::clamp(first.x + i % 4, 0, width - 1)),
                                CHANNELS, &patch[i / 4 * WIDTH + i % 4 * CHANNELS]);
                filter(patch.data(), WIDTH);
            }
        }
    }
}

void resampleOnCpu(const Mat& src, Mat dst, const Mat_<Point>& mesh, const Scalar& fill)
{
    // By depth, and by 1, 3 or 4 channels.
    static constexpr std::array ROWS{resampleRows<uchar, short, 1>, resampleRows<uchar, short, 3>,
                                     resampleRows<uchar, short, 4>, resampleRows<ushort, int, 1>,
                                     resampleRows<ushort, int, 3>,  resampleRows<ushort, int, 4>};
    const auto resampleSome = ROWS[(src.depth() == CV_8U ? 0 : 3) + std::max(src.channels() - 2, 0)];
    forEachStripe(dst.size(), 0, [&](Range rows) { resampleSome(src, dst, mesh, fill, rows); });
}

Execution resampleOnDevice(InputArray src, const UMat& dst, const Mat_<Point>& mesh, const Scalar& fill)
{
    using ocl::KernelArg;
    static const ocl::ProgramSource source("nick", "resample", kernelSource({"resample"}), "");
    static const std::string options = format("-D CELL_BITS=%d -D PLACE_BITS=%d -D PHASE_BITS=%d -D WEIGHT_BITS=%d",
                                              CELL_BITS, PLACE_BITS, PHASE_BITS, WEIGHT_BITS);
    const DeviceTraits device(ocl::Device::getDefault());
    if (src.depth() != CV_8U)
        throw Declined("the OpenCL kernels take 8-bit images only");
    if (!fitsOneBuffer(src, device) || !fitsOneBuffer(dst, device))
        throw Declined("the page is too large for the device");
    requireOnDevice(dst, "dst");
    const auto uploaded = [](const Mat& table) {
        return onDevice(Mat(1, static_cast<int>(table.total() * table.elemSize()), CV_8UC1, table.data));
    };
    const UMat page = onDevice(src), nodes = uploaded(mesh), weights = uploaded(cubicWeights());
    const auto launch = [&](Kernel& kernel, Size group, size_t /*localBytes*/) {
        kernel.launch(Size(divUp(dst.cols, group.width), divUp(dst.rows, group.height)), group, dst.cols, dst.rows,
                      KernelArg::ReadOnlyNoSize(page), page.size(), page.channels(), KernelArg::PtrReadOnly(nodes),
                      mesh.cols, KernelArg::PtrReadOnly(weights), Vec4i(fill), KernelArg::ReadWriteNoSize(dst));
    };
    return executionOf("resample", 1, launchWithinLimits({source, "resample", options}, device, {16, 4}, launch));
}

} // namespace

void resamplePage(InputArray src, OutputArray dst, Size size, const std::function<Point2f(Point2f)>& toSource,
                  const Scalar& fill)
{
    constexpr int LONGEST_SIDE = 100'000; // the mesh counts in fixed point
    checkPage("resamplePage", "src", src);
    if (std::max(src.cols(), src.rows()) > LONGEST_SIDE)
        rejectArgument("resamplePage", "src", format("%dx%d", src.cols(), src.rows()),
                       "at most 100000 pixels on each side");
    if (size.empty() || !toSource)
        rejectArgument("resamplePage", size.empty() ? "size" : "toSource", "empty", "given");
    checkOutput("resamplePage", "dst", dst, size, src.type());
    const Mat_<Point> mesh = meshOf(size, toSource);
    const SeparateInput input(src, dst, size, src.type());
    execute(
        dst, [&] { return resampleOnDevice(input.get(), dst.getUMat(), mesh, fill); },
        [&] {
            const Mat source = onHost(input.get());
            writeOnHost(dst, [&](OutputArray result) { resampleOnCpu(source, result.getMat(), mesh, fill); });
            return "baseline";
        });
}

} // namespace cv::nick
