// SPDX-License-Identifier: Apache-2.0
// PDFs and files in memory, through the library. check_pdfs.py and check_text_layer.py look at them with other
// programs.
#include <fstream>

#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// Skips the test if this build lacks the format's library.
Ptr<nick::PageWriter> writerOf(int format, const nick::WriterParams& params = {})
{
    try
    {
        return nick::PageWriter::createInMemory(format, "", params);
    }
    catch (const Exception& error)
    {
        throw SkipTestException(error.err);
    }
}

Mat1b pageNumber(int number)
{
    Mat1b page(90, 200 + number, 255);
    putText(page, format("Page %d", number), {10, 60}, FONT_HERSHEY_SIMPLEX, 1, 0, 2);
    return page;
}

nick::OCRResult saying(const std::string& word, Size size)
{
    nick::OCRResult result;
    result.imageSize = size;
    result.lines = result.words = {{word, {10, 35, 100, 30}}};
    return result;
}

Ptr<nick::PageReader> reopened(const Ptr<nick::PageWriter>& writer)
{
    writer->close();
    return nick::PageReader::createInMemory(writer->encodedBytes());
}

Ptr<nick::PageReader> book(int format, int pages)
{
    const auto writer = writerOf(format);
    for (int number = 0; number < pages; number++)
        writer->addPage(pageNumber(number), {204, 98});
    return reopened(writer);
}

void expectPages(const Ptr<nick::PageReader>& reader, const std::vector<int>& numbers)
{
    ASSERT_EQ(reader->pageCount(), static_cast<int>(numbers.size()));
    for (int index = 0; index < reader->pageCount(); index++)
    {
        Mat page;
        const Size2f dpi = reader->read(page, index);
        EXPECT_EQ(Size(dpi), Size(204, 98));
        ASSERT_EQ(page.size(), pageNumber(numbers[index]).size());
        EXPECT_EQ(cv::norm(page, pageNumber(numbers[index]), NORM_INF), 0);
    }
}

TEST(InMemory, PagesComeBackAsTheyWere)
{
    expectPages(book(nick::FORMAT_PNG, 1), {0});
    expectPages(book(nick::FORMAT_TIFF, 3), {0, 1, 2});
    expectPages(book(nick::FORMAT_PDF, 3), {0, 1, 2});
}

TEST(InMemory, MistakesAreNamed)
{
    EXPECT_TRUE(throwsWith([] { nick::PageReader::createInMemory({}); }, {"in memory", "empty"}));
    EXPECT_TRUE(throwsWith([] { nick::PageWriter::createInMemory(nick::FORMAT_AUTO); }, {"format is 0"}));
    EXPECT_TRUE(throwsWith([] { writerOf(nick::FORMAT_TEXT)->encodedBytes(); }, {"closed"}));
    EXPECT_TRUE(throwsWith([] { writerOf(nick::FORMAT_TEXT)->copyPage({}, 0); }, {"reader"}));
    nick::WriterParams params;
    params.picture = 3;
    EXPECT_TRUE(throwsWith([&] { nick::PageWriter::createInMemory(nick::FORMAT_TEXT, "", params); }, {"picture is 3"}));
    const auto pdf = writerOf(nick::FORMAT_PDF);
    EXPECT_TRUE(throwsWith(
        [&] {
            pdf->addPage(Mat1b(5, 5, 255), {}, saying("word", {1200, 100}));
        },
        {"5x5", "1200x100"}));
}

TEST(Pdf, PagesOfSeveralFilesInAnyOrder)
{
    const auto first = book(nick::FORMAT_PDF, 4), second = book(nick::FORMAT_PDF, 2);
    const auto writer = writerOf(nick::FORMAT_PDF);
    writer->copyPage(first, 2, saying("\xf0\x9f\x93\x84(\\", pageNumber(2).size()));
    writer->copyPage(second, 1);
    writer->addPage(pageNumber(7), {204, 98});
    writer->copyPage(first, 0);
    writer->copyPage(first, 2);
    writer->copyPage(book(nick::FORMAT_TIFF, 2), 1, saying("word", pageNumber(1).size()));
    const auto joined = reopened(writer);
    expectPages(joined, {2, 1, 7, 0, 2, 1});
    for (int index = 0; index < joined->pageCount(); index++)
        EXPECT_EQ(joined->pageHasText(index), index == 0 || index == 5) << index;
}

TEST(Pdf, APageThatIsLeftOutIsNotInTheFile)
{
    Mat1b noise(300, 300);
    randu(noise, 0, 256);
    const auto both = writerOf(nick::FORMAT_PDF), one = writerOf(nick::FORMAT_PDF);
    both->addPage(pageNumber(0));
    both->addPage(noise);
    one->copyPage(reopened(both), 0);
    one->close();
    EXPECT_LT(one->encodedBytes().size(), both->encodedBytes().size() / 10);
}

/// One page of 300 x 100 points, whose table of objects qpdf has to make.
Ptr<nick::PageReader> pageWith(const std::string& content, const std::string& annotations)
{
    writerOf(nick::FORMAT_PDF);
    const std::string file =
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R/Annots[" +
        annotations +
        "]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n4 0 obj <</Length " +
        std::to_string(content.size()) + ">> stream\n" + content +
        "\nendstream endobj\ntrailer <</Root 1 0 R/Size 5>>\n%%EOF\n";
    return nick::PageReader::createInMemory({file.begin(), file.end()});
}

TEST(Pdf, TypedWordsTakeThePlaceOfWhatWasRead)
{
#ifdef _WIN32
    throw SkipTestException("it needs Poppler");
#endif
    const auto reader =
        pageWith("BT /F 12 Tf 3 84 Td (Typed) Tj 0 -40 Td (Marked) Tj ET", "<</Subtype/Redact/Rect[0 40 100 60]>>");
    Mat page;
    reader->read(page);
    const nick::OCRResult result = reader->withTypedText(0, saying("Tyqed", page.size()));
    EXPECT_EQ(result.text, "Typed\n");
    EXPECT_EQ(result.confidence, 100);
    EXPECT_EQ(book(nick::FORMAT_TIFF, 1)->withTypedText(0, saying("word", {200, 90})).words.at(0).text, "word");
}

TEST(Pdf, TheLayerTakesNoWordThatIsMarkedForRedaction)
{
    for (const bool isMarked : {false, true})
    {
        const auto writer = writerOf(nick::FORMAT_PDF);
        const auto reader = pageWith("", isMarked ? "<</Subtype/Redact/Rect[0 30 120 70]/F 2>>" : "");
        writer->copyPage(reader, 0, saying("word", {300, 100}));
        EXPECT_EQ(reopened(writer)->pageHasText(0), !isMarked);
    }
}

TEST(Pdf, APhotographThatStates72DpiIsNoPoster)
{
    const auto writer = writerOf(nick::FORMAT_PDF);
    writer->addPage(Mat1b(1169, 827, 255), {72, 72});
    Mat page;
    EXPECT_EQ(Size(reopened(writer)->read(page)), Size(100, 100));
}

#ifndef _WIN32
TEST(PageWriter, AFileIsNoMoreReadableThanItsSources)
{
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const auto original = nick::PageWriter::create(folder / "private.pbm");
    original->addPage(pageNumber(0));
    original->close();
    const fs::perms onlyOwner = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder / "private.pbm", onlyOwner);
    const auto named = nick::PageWriter::create(folder / "a.txt", nick::FORMAT_AUTO, folder / "private.pbm");
    const auto copied = nick::PageWriter::create(folder / "b.txt");
    for (const auto& writer : {named, copied})
        writer->addPage(noArray());
    copied->copyPage(nick::PageReader::create(folder / "private.pbm"), 0);
    for (const auto& writer : {named, copied})
        writer->close();
    EXPECT_EQ(fs::status(folder / "a.txt").permissions(), onlyOwner);
    EXPECT_EQ(fs::status(folder / "b.txt").permissions(), onlyOwner);
}
#endif

TEST(Pdf, EveryKindOfPictureAtAwkwardSizes)
{
    RNG rng(5);
    nick::WriterParams params;
    for (const Size size : {Size(1, 1), Size(1, 70), Size(70, 1), Size(67, 45), Size(66000, 2)})
    {
        for (params.picture = nick::PDF_PICTURE_ORIGINAL; params.picture <= nick::PDF_PICTURE_MIXED; params.picture++)
        {
            Mat picture(size, CV_8UC(size.height % 2 == 0 ? 1 : 3));
            rng.fill(picture, RNG::UNIFORM, 0, 256);
            params.pdfa = !params.pdfa;
            const auto writer = writerOf(nick::FORMAT_PDF, params);
            writer->addPage(picture, {}, saying("word", size));
            EXPECT_TRUE(reopened(writer)->pageHasText(0)) << size << params.picture;
        }
    }
}

TEST(Pdf, DamageAnywhereIsAnExceptionAndNoCrash)
{
    const auto original = writerOf(nick::FORMAT_PDF);
    for (int number = 0; number < 2; number++)
        original->addPage(pageNumber(number));
    original->close();
    RNG rng(8);
    int refused = 0;
    for (int attempt = 0; attempt < 150; attempt++)
    {
        std::vector<uchar> bytes = original->encodedBytes();
        std::fill_n(bytes.begin() + rng.uniform(0, static_cast<int>(bytes.size()) - 12), rng.uniform(1, 12),
                    "\0 9/["[attempt % 5]);
        try
        {
            const auto writer = writerOf(nick::FORMAT_PDF);
            writer->copyPage(nick::PageReader::createInMemory(bytes, 1e6), 1, saying("word", {200, 90}));
            writer->close();
        }
        catch (const Exception&)
        {
            refused++;
        }
    }
    EXPECT_GT(refused, 10);
    EXPECT_LT(refused, 140);
}

TEST(PageWriter, WithoutOverwriteAFileThatAppearsMeanwhileStays)
{
    const ScratchFolder folder;
    nick::WriterParams params;
    params.overwrite = false;
    const auto writer = nick::PageWriter::create(folder / "a.pbm", nick::FORMAT_AUTO, "", params);
    writer->addPage(pageNumber(0));
    const auto path = std::filesystem::u8path(folder / "a.pbm");
#ifdef _WIN32
    std::ofstream(path) << "other";
#else
    std::filesystem::create_symlink("other", path); // even a link that leads nowhere stays
#endif
    EXPECT_TRUE(throwsWith([&] { writer->close(); }, {"a.pbm", "exists"}));
    EXPECT_TRUE(std::filesystem::is_symlink(path) || std::filesystem::file_size(path) == 5);
}

} // namespace
} // namespace opencv_test
