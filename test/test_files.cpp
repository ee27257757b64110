// SPDX-License-Identifier: Apache-2.0
// PageReader and PageWriter. check_inputs.py gives the readers files that other programs wrote.
#include <fstream>

#include "test_precomp.hpp"

namespace opencv_test {
namespace {

std::string contentOf(const std::string& path)
{
    std::ostringstream content;
    content << std::ifstream(std::filesystem::u8path(path), std::ios::binary).rdbuf();
    return content.str();
}

void store(const std::string& path, const std::string& content)
{
    std::ofstream(std::filesystem::u8path(path), std::ios::binary) << content;
}

/// Skips the test if this build lacks the format's library.
void save(const std::string& path, const std::vector<Mat>& pages, Size2f dpi = Size2f())
{
    Ptr<nick::PageWriter> writer;
    try
    {
        writer = nick::PageWriter::create(path);
    }
    catch (const Exception& error)
    {
        throw SkipTestException(error.err);
    }
    for (const Mat& page : pages)
        writer->addPage(page, dpi);
    writer->close();
}

Mat noise(RNG& rng, Size size, int type)
{
    Mat image(size, type);
    rng.fill(image, RNG::UNIFORM, 0, 256);
    return image;
}

size_t filesIn(const ScratchFolder& folder)
{
    return std::distance(std::filesystem::directory_iterator(std::filesystem::u8path(folder / "")), {});
}

TEST(Files, WhatIsWrittenIsReadBackAtEveryWidth)
{
    const ScratchFolder folder;
    RNG rng(1);
    for (int width = 1; width <= 26; width++)
    {
        const Mat grey = noise(rng, {width + 3, 5}, CV_8UC1).colRange(2, width + 2);
        for (const Mat& page : {grey, Mat(grey > 127), noise(rng, grey.size(), CV_8UC3)})
        {
            for (const std::string& path : {folder / "a.png", folder / "a.TIF"})
            {
                save(path, {page}, {204, 98});
                Mat read;
                EXPECT_EQ(Size2f(204, 98), nick::readPage(path, read, 0, true));
                ASSERT_EQ(page.type(), read.type());
                ASSERT_EQ(0, cv::norm(page, read, NORM_INF)) << path << ", width " << width;
            }
        }
    }
}

TEST(Files, PagesAreReadInAnyOrderFromManyThreads)
{
    const ScratchFolder folder;
    std::vector<Mat> pages(12);
    for (int i = 0; i < 12; i++)
        pages[i] = Mat(10 + i, 9, CV_8UC1, Scalar(i));
    save(folder / "book.tif", pages);
    const auto reader = nick::PageReader::create(folder / "book.tif");
    ASSERT_EQ(12, reader->pageCount());
    parallel_for_(Range(0, 48), [&](const Range& share) {
        for (int i = share.start; i < share.end; i++)
        {
            UMat page;
            EXPECT_EQ(Size2f(), reader->read(page, i * 7 % 12));
            EXPECT_TRUE(sameBytes(pages[i * 7 % 12], page));
        }
    });
    Mat page;
    EXPECT_TRUE(throwsWith([&] { reader->read(page, 12); }, {"book.tif", "index is 12", "0 to 11"}));
}

TEST(Files, DeepSamplesKeepTheirInformation)
{
    const ScratchFolder folder;
    const Mat1w twelveBits({1, 3}, {0x100, 0x101, 0xfff}), widened({1, 3}, {0x100, 0x7f7, 0xfff});
    const auto readBack = [&](const Mat1w& values) {
        std::string content = "P5 3 1 4095\n";
        for (const ushort value : values)
            content += {static_cast<char>(value >> 8), static_cast<char>(value)};
        store(folder / "deep.pgm", content);
        Mat page;
        nick::readPage(folder / "deep.pgm", page);
        return page;
    };
    save(folder / "needs imgcodecs.pgm", {Mat1b(1, 1, uchar{0})});
    EXPECT_EQ(0, cv::norm(Mat(twelveBits * 16), readBack(twelveBits), NORM_INF));
    EXPECT_TRUE(sameBytes(Mat1b({1, 3}, {0x10, 0x7f, 0xff}), readBack(widened)));
}

TEST(Files, AnOutputAppearsWholeOrNotAtAll)
{
    const ScratchFolder folder;
    const std::string path = folder / "page.pbm";
    const Mat1b black(1, 9, uchar{0});
    store(path, "older");
    auto writer = nick::PageWriter::create(path);
    writer->addPage(black);
    EXPECT_TRUE(throwsWith([&] { nick::PageWriter::create(path)->addPage(black); }, {"another writer"}));
    EXPECT_EQ(2U, filesIn(folder));
    writer = nick::PageWriter::create(path);
    EXPECT_EQ(1U, filesIn(folder));

    writer->addPage(black);
    EXPECT_TRUE(throwsWith([&] { writer->addPage(black); }, {"page.pbm", "one page"}));
    EXPECT_TRUE(throwsWith([&] { writer->close(); }, {"has failed"}));
    EXPECT_EQ("older", contentOf(path));

    store(folder / ".page.pbm.part", "what a killed process left, which is longer than the page");
    save(path, {black});
    EXPECT_EQ("P4\n9 1\n\xff\x80", contentOf(path));
    EXPECT_EQ(1U, filesIn(folder));
    save(folder / (std::string(251, 'n') + ".pbm"), {black});
    EXPECT_EQ(2U, filesIn(folder));
}

TEST(Files, BadInputIsNamed)
{
    const ScratchFolder folder;
    Mat page(2, 2, CV_8UC1, Scalar(7));
    store(folder / "empty.png", "");
    store(folder / "large.pgm", "P5 50000 50000 255\n");
    const auto reading = [&](const char* name) { return [&, name] { nick::readPage(folder / name, page); }; };
    EXPECT_TRUE(throwsWith(reading("none.png"), {"none.png", "No such file"}));
    EXPECT_TRUE(throwsWith(reading("empty.png"), {"empty.png", "is empty"}));
    EXPECT_TRUE(throwsWith(reading("."), {"a folder"}));
    EXPECT_TRUE(throwsWith(reading("large.pgm"), {"50000x50000", "limit of 1000000000"}));
    EXPECT_TRUE(sameBytes(Mat1b(2, 2, uchar{7}), page));
    EXPECT_TRUE(throwsWith([&] { nick::PageReader::create(folder / "large.pgm", 0); }, {"maxPixels is 0"}));

    const auto writer = [&](const char* name) { return nick::PageWriter::create(folder / name); };
    EXPECT_TRUE(throwsWith([&] { writer("none/a.txt")->addPage(noArray()); }, {"none/a.txt", "No such file"}));
    EXPECT_TRUE(throwsWith([&] { writer("a.pbm")->addPage(page); }, {"only 0 and 255"}));
    EXPECT_TRUE(throwsWith([&] { writer("a.pbm")->addPage(page, {-1, 5}); }, {"dpi is -1x5"}));
    EXPECT_TRUE(throwsWith([&] { writer("a.txt")->close(); }, {"at least one page"}));
    EXPECT_TRUE(throwsWith([&] { writer("a"); }, {"extension is ''"}));
    EXPECT_TRUE(throwsWith([] { nick::PageWriter::create("a", 99); }, {"format is 99"}));
    EXPECT_EQ(2U, filesIn(folder)) << "a writer that fails leaves nothing";
}

class Files_Damaged : public testing::TestWithParam<std::string>
{
};

TEST_P(Files_Damaged, GiveAPageOrAnErrorThatNamesTheFile)
{
    const ScratchFolder folder;
    const std::string path = folder / ("page." + GetParam());
    RNG rng(2);
    save(path, {noise(rng, {40, 33}, CV_8UC3)}, {300, 300});
    const std::string whole = contentOf(path);
    Mat page;
    const auto read = [&] { nick::PageReader::create(path, 1e6)->read(page); };
    read();
    const Mat intact = page.clone();
    EXPECT_EQ(Size(40, 33), intact.size());
    store(path, whole.substr(0, whole.size() / 2));
    EXPECT_TRUE(throwsWith(read, {path.c_str(), "truncated"}));

    int refusals = 0;
    for (int trial = 0; trial < 100; trial++)
    {
        // Headers are at the start, and a TIFF's directory is at the end.
        std::string damaged = whole;
        for (int hit = 0; hit < 2; hit++)
            damaged[(whole.size() + rng.uniform(-150, 150)) % whole.size()] = static_cast<char>(rng.next());
        store(path, damaged);
        page.release();
        const bool isRefused = throwsWith(read, {path.c_str()});
        refusals += isRefused ? 1 : 0;
        EXPECT_EQ(isRefused, page.empty()) << "trial " << trial;
        // PNG has a checksum for everything, so what it lets pass is the page that was written.
        EXPECT_TRUE(isRefused || GetParam() != "png" || sameBytes(intact, page)) << "trial " << trial;
    }
    EXPECT_GT(refusals, 0) << "no damage to a header was noticed";
}

INSTANTIATE_TEST_CASE_P(Formats, Files_Damaged, Values("png", "tif", "jpg", "bmp", "ppm", "webp", "jp2"));

} // namespace
} // namespace opencv_test
