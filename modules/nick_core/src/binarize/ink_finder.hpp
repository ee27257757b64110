// SPDX-License-Identifier: Apache-2.0
// The pipeline behind binarize. All of it is integer arithmetic, so the CPU and any device give the same bytes.
//
// 1. Colour becomes a grey in which a pixel that differs from its background mainly in colour keeps that contrast.
// 2. One pass measures the page in cells of 16 x 16 pixels.
// 3. The region network decides from the cells where the text is light, and where there is only plain paper. If it
//    finds all ink broad and soft, as in a very fine scan, the page is reduced, and goes through both steps again.
// 4. Elsewhere, each pixel is set against the mean and the deviation of its window, as in NICK. From that, the pixel
//    network decides whether it is ink, paper or part of a picture, which is dithered.
//
// model.hpp describes the networks, and doc/training.md how they are trained.
#pragma once

#include "binarize/cpu_passes.hpp"
#include "binarize/margin.hpp"
#include "opencv2/nick/stages.hpp"

namespace cv::nick {

/// Keeps its memory between pages, so that another 8-bit grey page of the same size needs no more.
class InkFinder
{
public:
    explicit InkFinder(const InkOptions& options) : options_(options) {}

    /// The arguments have been checked.
    void apply(InputArray src, OutputArray dst);
    /// Those of the last page, if the options ask for its marks only.
    const PageCells& cells() const { return found_; }

private:
    void applyToPage(InputArray src, OutputArray dst);
    template <class Passes>
    void run(Passes& passes, OutputArray dst);

    InkOptions options_;
    Buffer<model::Cell> cells_;
    RegionNetwork regions_;
    CpuBuffers buffers_;
    PageCells found_{};
    Margin margin_;
};

} // namespace cv::nick
