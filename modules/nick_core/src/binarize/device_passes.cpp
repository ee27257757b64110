// SPDX-License-Identifier: Apache-2.0
#include "binarize/device_passes.hpp"

#include "device/images.hpp"
#include "device/scratch.hpp"
#include "flatten/grey.hpp"
#include "opencl/sources.hpp"

namespace cv::nick {
namespace {

using namespace model;

/// The weights of the pixel network as OpenCL C, with a whole row for each input.
std::string weightsSource()
{
    std::string source = "__constant short WEIGHTS[] = {";
    constexpr std::array<int, 15> STARTS{PATCHES,
                                         BLOCKS,
                                         HALVES,
                                         CELLS,
                                         WIDE,
                                         HALVES_UP,
                                         BLOCKS_UP,
                                         QUARTERS,
                                         QUARTERS + OF_QUARTER,
                                         QUARTERS + 2 * OF_QUARTER,
                                         QUARTERS + 3 * OF_QUARTER,
                                         INK,
                                         PICTURE,
                                         ANY_INK,
                                         WEIGHT_ROWS};
    for (size_t layer = 0; layer + 1 < STARTS.size(); layer++)
    {
        const short* const biases = WEIGHTS + STARTS[layer] * CHANNELS;
        for (int input = -1; input < STARTS[layer + 1] - STARTS[layer] - 1; input++)
        {
            for (int i = 0; i < CHANNELS; i++)
                source +=
                    std::to_string(biases[input < 0 ? i : (input / 2 * 2 + 1) * CHANNELS + 2 * i + input % 2]) + ",";
            source += "\n";
        }
    }
    return source + "};\n";
}

const ocl::ProgramSource& program()
{
    static const ocl::ProgramSource source(
        "nick", "ink",
        weightsSource() + kernelSource({"page_prelude", "ink_types", "ink_rules", "ink_cells", "ink_layers"}), "");
    return source;
}

/// Plain data as the bytes of an image.
template <class T>
Mat asBytes(const T* items, Size size)
{
    return {size.height, size.width * static_cast<int>(sizeof(T)), CV_8UC1, const_cast<T*>(items)};
}

} // namespace

DevicePasses::DevicePasses(InputArray page) : page_(onDevice(page))
{
    if (page_.channels() > 1)
        page_ = greyWithColour(launcher_, page_, COLOUR_PITCH);
    reduced_ = page_;
}

void DevicePasses::reduce(int reduction)
{
    reduction_ = reduction;
    reduced_ = nick::reduce(launcher_, page_, reduction);
}

CellGrid DevicePasses::measure(Buffer<Cell>& cells)
{
    const Size size = squaresIn(reduced_.size(), CELL);
    const Mat host = asBytes(cells.hold(areaOf(size)), size);
    const UMat measured = deviceScratch(host.size(), CV_8UC1);
    launcher_.perItem({program(), "ink_cells", 8 * CELL * CELL}, size, stepped(reduced_), reduced_.size(),
                      out(measured));
    download(measured, host);
    return {cells.data(), size};
}

void DevicePasses::findInk(const Regions& regions, OutputArray dst)
{
    constexpr int STEPS_3X3 = OF_3X3 * CHANNELS, BYTES = sizeof(short);
    const Size cells = regions.size, halves = cells * 2, blocks = cells * (CELL / BLOCK);
    const UMat windows = onDevice(asBytes(regions.windows, cells));
    const auto plane = [](Size size) { return deviceScratch({size.width * CHANNELS * BYTES, size.height}, CV_8UC1); };
    const auto layer = [&](const char* name, Size size, const auto&... inputs) {
        UMat values = plane(size);
        launcher_.perItem({program(), name, STEPS_3X3}, size, in(windows), in(inputs)..., out(values));
        return values;
    };

    // The pixels have a border of one block of zeros.
    const Size padded(blocks.width + 2, (blocks.height + 2) * BLOCK);
    const UMat pixels = deviceScratch({padded.width * BLOCK * BYTES, padded.height}, CV_8UC1);
    launcher_.perItem({program(), "ink_normalise", 200}, padded, stepped(reduced_), reduced_.size(), regions.look.flip,
                      in(windows), out(pixels));
    const UMat ofBlocks = layer("ink_blocks", blocks, layer("ink_patches", blocks, pixels));
    const UMat ofHalves = layer("ink_halves", halves, ofBlocks);
    const UMat wide = layer("ink_wide", cells, layer("ink_whole_cells", cells, ofHalves));
    const UMat halvesUp = layer("ink_halves_up", halves, ofHalves, wide);

    const UMat binary = dst.getUMat(), scores = reduction_ == 1 ? binary : deviceScratch(reduced_.size(), CV_8UC1);
    launcher_.perItem({program(), "ink_decide", (WEIGHT_ROWS - BLOCKS_UP) * CHANNELS}, blocks, in(windows), in(pixels),
                      in(ofBlocks), in(halvesUp), stepped(reduced_), reduced_.size(), regions.look, reduction_,
                      steppedOut(scores));
    if (reduction_ > 1)
        launcher_.perItem({program(), "ink_enlarge", 100}, page_.size(), in(scores), scores.size(), reduction_,
                          stepped(page_), regions.look, steppedOut(binary));
}

void DevicePasses::copy(int flip, OutputArray dst)
{
    launcher_.perItem({program(), "ink_copy", 10}, page_.size(), stepped(page_), flip, steppedOut(dst.getUMat()));
}

} // namespace cv::nick
