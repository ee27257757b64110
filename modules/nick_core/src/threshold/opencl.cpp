// SPDX-License-Identifier: Apache-2.0
// Brings the images of a call to the kernels: as they are, or in bands when no buffer can hold them.
#include "threshold/opencl.hpp"

#include <array>

#include "device/execution.hpp"
#include "device/images.hpp"
#include "device/scratch.hpp"
#include "support/images/host.hpp"
#include "threshold/cpu.hpp"

namespace cv::nick {
namespace {

void declineUnlessExact(InputArray src, const ThresholdSettings& settings, const ocl::Device& device)
{
    if (!suitsVectors(src, settings))
        throw Declined("the OpenCL kernels have no float64, which floats and the widest windows on 16 bits need");
    if ((device.singleFPConfig() & ocl::Device::FP_ROUND_TO_NEAREST) == 0)
        throw Declined("the device does not round to nearest, so it would decide ties differently");
}

/// Some rows of the image, and those that their windows reach, in device memory.
struct Band
{
    UMat pixels;
    Range rows; ///< within `pixels`
    int top;    ///< the image's row where `pixels` start
};

using BandVisitor = std::function<void(const Band&)>;
using ForEachBand = std::function<void(const BandVisitor&)>;

void uploadInBands(const Mat& src, int radius, const DeviceTraits& device, const BandVisitor& visit)
{
    // Bands far below the limit leave room for the device's other users.
    constexpr size_t MAX_BAND_BYTES = size_t{256} << 20;
    const int fitting = static_cast<int>(std::min(device.maxBufferBytes, MAX_BAND_BYTES) / (src.cols * src.elemSize()));
    const int bandRows = fitting >= src.rows ? src.rows : fitting - 2 * radius;
    if (bandRows < 1)
        throw Declined("a window's height of rows exceeds the device's largest buffer");

    const Size size(src.cols, std::min(fitting, src.rows));
    const UMat buffer = src.depth() == CV_8U ? deviceScratch(size, src.type()) : UMat(size, src.type());
    requireOnDevice(buffer, "src");
    for (int top = 0; top < src.rows; top += bandRows)
    {
        const Range rows(top, std::min(top + bandRows, src.rows));
        const Range withHalo = Range(rows.start - radius, rows.end + radius) & Range(0, src.rows);
        const UMat pixels = buffer.rowRange(0, withHalo.size());
        src.rowRange(withHalo).copyTo(pixels);
        visit({pixels, rows - withHalo.start, withHalo.start});
    }
}

/// The passes of one call.
class Passes
{
public:
    Passes(InputArray src, const ThresholdSettings& settings, const KernelChoice& choice, const DeviceTraits& device)
        : isBytes_(src.depth() == CV_8U), task_{settings, {}, largestArea(src.size(), settings.radius), false},
          choice_(choice), device_(device)
    {}

    /// Finds the rule's constants, by a pass over the image if they depend on it.
    void prepare(const ForEachBand& forEachBand)
    {
        const bool measures = METHODS[task_.settings.method].needsExtremes;
        const Extremes extremes = measures ? measure(forEachBand) : Extremes();
        const RuleConstants<double> constants = ruleConstants(task_.settings, measures ? &extremes : nullptr);
        task_.constants = toFloats(constants);
        task_.narrow = isBytes_ && isNarrow(task_.settings.method, constants, task_.area);
    }

    void threshold(const Band& band, const UMat& dst)
    {
        record(runKernel(band.pixels, dst, band.rows, task_, choice_, device_));
    }

    const Execution& execution() const { return execution_; }

private:
    /// `task_.narrow` is still false here, so this pass centres the sums on the mean, as the CPU's first pass does.
    Extremes measure(const ForEachBand& forEachBand)
    {
        std::array<Cv32suf, 2> words{}; // as opencl/window.cl lays them out
        const Mat1b bytes(1, sizeof words, reinterpret_cast<uchar*>(words.data()));
        const UMat found = onDevice(bytes);
        forEachBand([&](const Band& band) { record(measureExtremes(band.pixels, found, band.rows, task_, device_)); });
        found.copyTo(bytes);
        return {static_cast<double>(UINT16_MAX - words[1].u), words[0].f};
    }

    void record(Execution latest)
    {
        latest.launches += execution_.launches;
        execution_ = std::move(latest);
    }

    bool isBytes_;
    KernelTask task_;
    const KernelChoice& choice_;
    const DeviceTraits& device_;
    Execution execution_;
};

} // namespace

Execution thresholdOnDevice(InputArray src, OutputArray dst, const ThresholdSettings& settings,
                            const KernelChoice& choice)
{
    const ocl::Device& current = ocl::Device::getDefault();
    declineUnlessExact(src, settings, current);
    const DeviceTraits device(current);
    Passes passes(src, settings, choice, device);
    if (fitsOneBuffer(src, device) && fitsOneBuffer(dst, device))
    {
        const UMat output = dst.getUMat();
        requireOnDevice(output, "dst");
        const Band whole{onDevice(src), Range(0, output.rows), 0};
        passes.prepare([&](const BandVisitor& visit) { visit(whole); });
        passes.threshold(whole, output);
        return passes.execution();
    }

    const Mat input = onHost(src);
    const ForEachBand forEachBand = [&](const BandVisitor& visit) {
        uploadInBands(input, settings.radius, device, visit);
    };
    passes.prepare(forEachBand);
    writeOnHost(dst, [&](OutputArray host) {
        const Mat output = host.getMat();
        forEachBand([&](const Band& band) {
            const UMat result = deviceScratch(band.pixels.size(), CV_8UC1);
            passes.threshold(band, result);
            result.rowRange(band.rows).copyTo(output.rowRange(band.rows + band.top));
        });
    });
    return passes.execution();
}

} // namespace cv::nick
