// SPDX-License-Identifier: Apache-2.0
// The stand-in's sampling, and its report in the properties that OpenCV's summary.py reads.
#include "opencv2/ts.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

namespace {

constexpr const char* FLAGS = "{perf_min_samples   | 10     | the fewest samples of a case}"
                              "{perf_force_samples | 0      | exactly this many samples; 0 stops when they are stable}"
                              "{perf_time_limit    | 3.0    | seconds after which a case takes no more samples}"
                              "{perf_threads       | -1     | OpenCV's threads; -1 for all}"
                              "{perf_seed          | 809564 | the seed of theRNG()}"
                              "{perf_max_outliers  | 8      | the percentage of slowest samples to drop}"
                              "{help h             |        | print this help}";

struct Settings
{
    size_t minSamples;
    size_t forcedSamples;
    double timeLimit;
    int threads;
    uint64 seed;
    double outlierPercent;
};

Settings& settings()
{
    static Settings values{};
    return values;
}

struct Spread
{
    explicit Spread(const std::vector<double>& values)
    {
        cv::Scalar centre, deviation;
        cv::meanStdDev(values, centre, deviation);
        const auto count = static_cast<double>(values.size());
        mean = centre[0];
        stddev = deviation[0] * std::sqrt(count / std::max(count - 1, 1.0));
    }

    double mean;
    double stddev;
};

/// Sorted, and without the slowest.
std::vector<double> withoutOutliers(std::vector<double> ticks)
{
    std::sort(ticks.begin(), ticks.end());
    const auto outliers = static_cast<size_t>(static_cast<double>(ticks.size()) * settings().outlierPercent / 100);
    ticks.resize(std::max<size_t>(ticks.size() - outliers, 1));
    return ticks;
}

} // namespace

void cv::PrintTo(const Size& size, std::ostream* stream)
{
    *stream << size.width << 'x' << size.height;
}

cvtest::SkipTestException::SkipTestException(const std::string& reason)
    : AssertionException(testing::TestPartResult(testing::TestPartResult::kSkip, "", 0, reason.c_str()))
{
    testing::Test::RecordProperty("custom_status", "skipped");
    [&] { GTEST_SKIP() << reason; }();
}

namespace perf {

int TestBase::run(const char* module, int argc, char** argv)
{
    const cv::CommandLineParser flags(argc, argv, FLAGS);
    const auto count = [&](const char* name) { return static_cast<size_t>(std::max(flags.get<int>(name), 0)); };
    settings() = {count("perf_min_samples"),
                  count("perf_force_samples"),
                  flags.get<double>("perf_time_limit"),
                  flags.get<int>("perf_threads"),
                  flags.get<uint64>("perf_seed"),
                  std::clamp(flags.get<double>("perf_max_outliers"), 0.0, 100.0)};
    if (!flags.check())
    {
        flags.printErrors();
        return 2;
    }
    if (flags.has("help"))
        flags.printMessage();
    testing::InitGoogleTest(&argc, argv);
    RecordProperty("cv_module_name", module);
    RecordProperty("cv_version", cv::getVersionString());
    return RUN_ALL_TESTS();
}

void TestBase::SetUp()
{
    cv::theRNG().state = settings().seed;
    cv::setNumThreads(settings().threads);
}

bool TestBase::next()
{
    constexpr size_t MAX_SAMPLES = 100;
    constexpr double STABLE_DEVIATION = 0.03;
    if (ticks_.empty())
        return true;
    if (settings().forcedSamples > 0)
        return ticks_.size() < settings().forcedSamples;
    const double seconds = std::accumulate(ticks_.begin(), ticks_.end(), 0.0) / cv::getTickFrequency();
    if (ticks_.size() >= declare.maxSamples())
        return false;
    if (ticks_.size() < settings().minSamples)
        return true;
    const Spread spread(withoutOutliers(ticks_));
    return ticks_.size() < MAX_SAMPLES && seconds < settings().timeLimit &&
           spread.stddev > STABLE_DEVIATION * spread.mean;
}

bool TestBase::startTimer()
{
    start_ = cv::getTickCount();
    return true;
}

void TestBase::stopTimer()
{
    ticks_.push_back(static_cast<double>(std::max<int64>(cv::getTickCount() - start_, 1)));
}

void TestBase::TearDown()
{
    if (ticks_.empty())
        return;
    const std::vector<double> kept = withoutOutliers(ticks_);
    std::vector<double> logarithms;
    cv::log(kept, logarithms);
    const Spread linear(kept), geometric(logarithms);
    const double median = (kept[(kept.size() - 1) / 2] + kept[kept.size() / 2]) / 2;

    const auto record = [](const char* name, double value) { RecordProperty(name, cv::format("%.0f", value)); };
    record("samples", static_cast<double>(ticks_.size()));
    record("outliers", static_cast<double>(ticks_.size() - kept.size()));
    record("frequency", cv::getTickFrequency());
    record("min", kept.front());
    record("median", median);
    record("gmean", std::exp(geometric.mean));
    record("mean", linear.mean);
    record("stddev", linear.stddev);
    RecordProperty("gstddev", cv::format("%.6f", geometric.stddev));

    const double toMs = 1e3 / cv::getTickFrequency();
    std::cout << cv::format("[ PERFSTAT ]    (samples=%zu   mean=%.3f   median=%.3f   min=%.3f   stddev=%.3f)\n",
                            ticks_.size(), linear.mean * toMs, median * toMs, kept.front() * toMs,
                            linear.stddev * toMs);
}

} // namespace perf
