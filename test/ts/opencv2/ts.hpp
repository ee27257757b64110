// SPDX-License-Identifier: Apache-2.0
// A stand-in for OpenCV's ts module, which no package ships. It has what this project's tests use, on GoogleTest.
#pragma once

#include <limits>
#include <ostream>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>

namespace cv {
void PrintTo(const Size& size, std::ostream* stream);
}

namespace cvtest {

/// Ends a test as skipped. GoogleTest takes an AssertionException as already reported.
class SkipTestException : public testing::AssertionException
{
public:
    explicit SkipTestException(const std::string& reason);
};

} // namespace cvtest

namespace perf {

class TestBase : public testing::Test
{
public:
    /// Takes the --perf_* flags, and runs the tests.
    static int run(const char* module, int argc, char** argv);

protected:
    class Declarations
    {
    public:
        void iterations(unsigned count) { maxSamples_ = count; }
        size_t maxSamples() const { return maxSamples_; }

    private:
        size_t maxSamples_ = std::numeric_limits<size_t>::max();
    };

    void SetUp() override;
    void TearDown() override;
    bool next();
    bool startTimer();
    void stopTimer();

    Declarations declare;

private:
    std::vector<double> ticks_;
    int64 start_ = 0;
};

template <class T>
class TestBaseWithParam : public TestBase, public testing::WithParamInterface<T>
{
};

} // namespace perf

namespace opencv_test {
using namespace cv;
using cvtest::SkipTestException;
using testing::Combine;
using testing::Values;
using testing::ValuesIn;

// The real ts has functions of these names too, and makes a test write cv:: in front of them.
class NeedsItsNamespace
{
};
using norm = NeedsItsNamespace;
using add = NeedsItsNamespace;
using multiply = NeedsItsNamespace;
using divide = NeedsItsNamespace;
using transpose = NeedsItsNamespace;
using copyMakeBorder = NeedsItsNamespace;
using filter2D = NeedsItsNamespace;
using compare = NeedsItsNamespace;
using minMaxIdx = NeedsItsNamespace;
using threshold = NeedsItsNamespace;
} // namespace opencv_test

// The GoogleTest inside ts has only the older name.
#undef INSTANTIATE_TEST_CASE_P
#define INSTANTIATE_TEST_CASE_P INSTANTIATE_TEST_SUITE_P

#define CV_TEST_MAIN(data, setUp)                                                                                      \
    int main(int argc, char** argv)                                                                                    \
    {                                                                                                                  \
        testing::InitGoogleTest(&argc, argv);                                                                          \
        setUp;                                                                                                         \
        return RUN_ALL_TESTS();                                                                                        \
    }

#define CV_PERF_TEST_MAIN(module, setUp)                                                                               \
    int main(int argc, char** argv)                                                                                    \
    {                                                                                                                  \
        setUp;                                                                                                         \
        return perf::TestBase::run(#module, argc, argv);                                                               \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define NICK_PERF_SUITE(suite, fixture, name, params)                                                                  \
    using suite = fixture;                                                                                             \
    INSTANTIATE_TEST_SUITE_P(, suite, params);                                                                         \
    TEST_P(suite, name)
// NOLINTEND(bugprone-macro-parentheses)

#define PERF_TEST_P(fixture, name, params) NICK_PERF_SUITE(fixture##_##name, fixture, name, params)
#define TEST_CYCLE() for (; next() && startTimer(); stopTimer())
#define SANITY_CHECK_NOTHING() SUCCEED()
