// SPDX-License-Identifier: Apache-2.0
// binarize and flatten on a full page, beside ximgproc's plain NICK; and binarize's phases, one by one.
#include <functional>
#include <optional>

#include "document/phases.hpp"
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

using Document = perf::TestBaseWithParam<std::string>;

void clean(const std::string& function, InputArray src, OutputArray dst)
{
    if (function == "flatten")
        nick::flatten(src, dst);
    else
        nick::binarize(src, dst);
}

Mat pageFor(const std::string& function)
{
    Mat page = pageOf(fullPage());
    if (function == "colour")
        merge(std::vector<Mat>{page * 0.8, page * 0.95, page}, page);
    return page;
}

/// Takes a page through all the phases, and calls `time` before and after the one called `timed`.
void runPhases(InputArray src, OutputArray dst, const std::string& timed, const std::function<void(bool start)>& time)
{
    const auto phase = [&](const char* name, const std::function<void()>& work) {
        const auto mark = [&](bool start) {
            if (src.isUMat())
                ocl::finish();
            if (name == timed)
                time(start);
        };
        mark(true);
        work();
        mark(false);
    };
    const std::unique_ptr<nick::Phases> phases = src.isUMat() ? nick::phasesOnDevice(src) : nick::phasesOnCpu(src);
    nick::Scale scale;
    std::optional<nick::Cells> cells;
    nick::Plan plan;
    phase("survey: lines", [&] { scale = nick::measureScale(phases->sampleLines(), 0); });
    phase("survey: cells", [&] { cells = phases->measureCells(scale); });
    phase("paper: plan", [&] { plan = nick::makePlan(*cells, scale, {}); });
    phase("paper and evidence", [&] {
        phases->findPaper(plan);
        phases->findMarks();
    });
    phase("label", [&] { phases->label(dst); });
}

auto allPhases()
{
    return Values("survey: lines", "survey: cells", "paper: plan", "paper and evidence", "label");
}

PERF_TEST_P(Document, page, Values("ximgproc", "binarize", "flatten", "colour"))
{
    const Mat src = pageFor(GetParam());
    Mat dst = pageOf(fullPage()).clone();
    const auto call = [&] {
        if (GetParam() == "ximgproc")
            ximgprocThreshold(src, dst, 51);
        else
            clean(GetParam(), src, dst);
    };
    declare.iterations(samplesWithinLimit(call));
    TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

OCL_PERF_TEST_P(Document, page, Values("binarize", "flatten"))
{
    requireOpenCL();
    UMat src, dst;
    pageOf(fullPage()).copyTo(src);
    declare.iterations(samplesWithinLimit([&] { clean(GetParam(), src, dst); }));
    ASSERT_GT(nick::lastExecution().launches, 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        clean(GetParam(), src, dst);
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(Document, phase, allPhases())
{
    Mat dst(fullPage(), CV_8UC1);
    declare.iterations(samplesWithinLimit([&] { nick::binarize(pageOf(fullPage()), dst); }));
    while (next())
        runPhases(pageOf(fullPage()), dst, GetParam(),
                  [this](bool start) { start ? void(startTimer()) : stopTimer(); });
    SANITY_CHECK_NOTHING();
}

OCL_PERF_TEST_P(Document, phase, allPhases())
{
    requireOpenCL();
    UMat src, dst(fullPage(), CV_8UC1);
    pageOf(fullPage()).copyTo(src);
    declare.iterations(samplesWithinLimit([&] { nick::binarize(src, dst); }));
    while (next())
        runPhases(src, dst, GetParam(), [this](bool start) { start ? void(startTimer()) : stopTimer(); });
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
