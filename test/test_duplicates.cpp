// SPDX-License-Identifier: Apache-2.0
// Fingerprints, the search for duplicates, and alignPage. The DuplicatePages tests are too slow for the sanitizers.
#include <map>
#include <set>

#include "support/camera.hpp"
#include "support/sheet.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// Pages of one seed share their text, and pages of any seed their heading.
Mat3b form(int seed, const std::string& name = "", const std::string& sum = "")
{
    Sheet sheet({800, 1130}, seed);
    sheet.draw("HARBOUR DUES", {220, 90}, 30);
    sheet.draw("Name", {70, 190}, 18);
    sheet.draw("Sum", {70, 260}, 18);
    sheet.draw(name, {250, 190}, 18);
    sheet.draw(sum, {250, 260}, 18);
    sheet.paragraph({70, 360}, 660, 18, 18);
    return sheet.image;
}

/// Larger, softer and with noise.
Mat rescanned(const Mat& page)
{
    Mat take;
    resize(page, take, Size(), 1.4, 1.4, INTER_CUBIC);
    GaussianBlur(take, take, Size(), 0.8);
    Mat noise(take.size(), CV_16SC3);
    RNG(1).fill(noise, RNG::NORMAL, -12, 7);
    cv::add(take, noise, take, noArray(), CV_8U);
    return take;
}

Mat printOf(InputArray page)
{
    Mat print;
    nick::fingerprint(page, print);
    return print;
}

TEST(DuplicatePages, APageMatchesItsOtherTakes)
{
    const Mat3b page = form(1, "Ada Quill", "4718");
    const Mat print = printOf(page);
    const auto check = [&](const char* what, const Mat& take) {
        EXPECT_GE(nick::matchFingerprints(print, printOf(take)), 0.5) << what;
        EXPECT_GE(nick::matchFingerprints(printOf(take), print), 0.5) << what;
    };
    Mat take;
    resize(page, take, Size(), 0.6, 0.6, INTER_AREA);
    check("smaller", take);
    cvtColor(page, take, COLOR_BGR2GRAY);
    check("in a shadow", photograph(take));
    Sheet turned({1400, 1400}, 0);
    page.copyTo(turned.image(Rect(Point(300, 130), page.size())));
    turned.turn(117);
    check("turned", turned.image);
    Shot shot;
    shot.frame = {1000, 1300};
    shot.slope = [](double place) { return place - 0.5; };
    check("photographed", Photo(page, shot).image);
}

TEST(DuplicatePages, OtherPagesAndOtherEntriesDoNot)
{
    const Mat print = printOf(form(1, "Ada Quill", "4718"));
    const auto check = [&](const char* what, const Mat& other) {
        EXPECT_LT(nick::matchFingerprints(print, printOf(other)), 0.5) << what;
        EXPECT_LT(nick::matchFingerprints(printOf(other), print), 0.5) << what;
    };
    check("the next page", form(2, "Ada Quill", "4718"));
    check("another sum", form(1, "Ada Quill", "4308"));
    check("not filled in", form(1));
    check("photographed", Photo(form(1, "Ben Reed", "5203"), {{1000, 1300}}).image);
}

TEST(DuplicatePages, AreFoundAmongOthers)
{
    Mat upsideDown;
    rotate(form(3), upsideDown, ROTATE_180);
    const Mat blank = printOf(Mat1b(300, 200, uchar{255})), third = printOf(form(3));
    std::vector<Mat> prints{printOf(form(1, "Ada Quill")), blank,           third, printOf(form(1, "Ben Reed")), blank,
                            printOf(upsideDown),           printOf(form(2))};
    prints.push_back(prints[3]);
    prints.insert(prints.end(), 20, third);
    std::map<int, std::set<int>> groups;
    for (const nick::PageMatch& match : nick::findDuplicates(prints))
    {
        EXPECT_GE(match.score, 0.5);
        groups[match.group].insert({match.first, match.second});
    }
    ASSERT_EQ(2U, groups.size());
    EXPECT_EQ(22U, groups[2].size());
    EXPECT_EQ(1U, groups[2].count(5));
    EXPECT_EQ((std::set{3, 7}), groups[3]);
}

TEST(DuplicatePages, ARescanIsFoundAmongCopiesOfItsForm)
{
    // The rescans have the same blur, so they have more in common with each other than with their originals.
    constexpr int FORMS = 8;
    Sheet names({10, 10}, 9);
    std::vector<Mat> prints(2 * size_t{FORMS});
    for (int i = 0; i < FORMS; i++)
    {
        const Mat page = form(1, names.words(400, 18), names.words(250, 18));
        Mat rescan;
        warpAffine(page, rescan, Matx23d(0.81, 0.02, 0, -0.02, 0.86, 20), {680, 1000}, INTER_LINEAR, BORDER_REPLICATE);
        GaussianBlur(rescan, rescan, Size(), 0.9);
        prints[i] = printOf(page);
        prints[FORMS + i] = printOf(rescan);
    }
    const std::vector<nick::PageMatch> matches = nick::findDuplicates(prints);
    EXPECT_EQ(size_t{FORMS}, matches.size());
    for (const nick::PageMatch& match : matches)
        EXPECT_EQ(match.first + FORMS, match.second);
}

TEST(DuplicatePages, FindChangesShowsOneDigitInAPhotograph)
{
    const Mat page = form(1, "Ada Quill", "1500");
    const auto photographed = [](const Mat3b& sheet) { return Photo(sheet, {{1200, 1600}}).image; };
    std::vector<Rect> changes{Rect()};
    ASSERT_TRUE(nick::findChanges(photographed(page), page, changes));
    EXPECT_TRUE(changes.empty());
    for (const auto& [sum, place] : {std::pair("7500", Point(257, 252)), {"1600", {271, 252}}})
    {
        ASSERT_TRUE(nick::findChanges(photographed(form(1, "Ada Quill", sum)), page, changes));
        ASSERT_EQ(1U, changes.size()) << sum;
        EXPECT_TRUE(changes[0].contains(place) && changes[0].area() < 70 * 70) << changes[0];
    }
    EXPECT_FALSE(nick::findChanges(Mat1b(50, 50, uchar{255}), page, changes));
}

TEST(DuplicatePages, ADigitIsComparedInANumberThatHasMoved)
{
    const auto withSum = [](const char* sum, int x) {
        Sheet sheet({800, 1130}, 0);
        sheet.image = form(1, "Ada Quill");
        sheet.draw(sum, {x, 330}, 8);
        return sheet.image;
    };
    for (const auto& [first, second] : {std::pair("802", "902"), {"502", "602"}, {"002", "802"}})
    {
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(rescanned(withSum(second, 505)), withSum(first, 500), changes));
        ASSERT_FALSE(changes.empty()) << second;
        EXPECT_FALSE((changes[0] & Rect(500, 320, 12, 10)).empty()) << changes[0];
    }
}

TEST(DuplicatePages, EveryDigitDiffersFromEveryOther)
{
    // Each of the 45 pairs has a place of its own, in which a crease has moved it a little.
    for (const int height : {8, 11})
    {
        std::array<Sheet, 2> sheets{Sheet({800, 1130}, 0), Sheet({800, 1130}, 0)};
        std::vector<std::pair<int, Point>> places;
        for (Sheet& sheet : sheets)
            sheet.image = form(1);
        for (int pair = 0; pair < 100; pair++)
        {
            const auto count = static_cast<int>(places.size());
            if (pair / 10 >= pair % 10)
                continue;
            const Point place(230 + count % 9 * 60, 150 + count / 9 * 40);
            sheets[0].draw(std::to_string(pair / 10) + "02", place, height);
            sheets[1].draw(std::to_string(pair % 10) + "02", place + Point(count % 3, 0), height);
            places.emplace_back(pair, place);
        }
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(rescanned(sheets[1].image), sheets[0].image, changes));
        for (const auto& [pair, place] : places)
        {
            const Rect digit(place - Point(0, height), Size(height, height));
            EXPECT_TRUE(std::any_of(changes.begin(), changes.end(), [&](Rect box) { return !(box & digit).empty(); }))
                << pair / 10 << " and " << pair % 10 << " at " << height;
        }
    }
}

TEST(DuplicatePages, LightFiguresOnABandAreCompared)
{
    for (const Rect& band : {Rect(60, 280, 680, 50), Rect(0, 280, 800, 56), Rect(0, 0, 800, 64)})
    {
        const Point place(500, band.br().y - 16);
        const auto withSum = [&](const char* sum) {
            Sheet sheet({800, 1130}, 0);
            sheet.image = form(1, "Ada Quill");
            sheet.image(band) = Vec3b(90, 50, 30);
            sheet.draw(sum, place, 10, Scalar::all(255));
            return sheet.image;
        };
        const Mat page = withSum("3");
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(rescanned(page), page, changes)) << band;
        EXPECT_TRUE(changes.empty()) << band;
        for (const char* const sum : {"0", "8", "7"})
        {
            ASSERT_TRUE(nick::findChanges(rescanned(withSum(sum)), page, changes)) << band << sum;
            ASSERT_FALSE(changes.empty()) << band << sum;
            EXPECT_FALSE((changes[0] & Rect(place - Point(0, 16), Size(14, 16))).empty()) << band << sum;
        }
    }
}

TEST(DuplicatePages, BarsOfAnyWidthAreTheSameInARescan)
{
    Mat page = form(1, "Ada Quill", "1500");
    for (int width = 10; width < 34; width++)
        page(Rect(330 + (width - 10) % 8 * 50, 130 + (width - 10) / 8 * 65, width, 50)) = Scalar::all(30);
    for (const Mat& take : {rescanned(page), rescanned(Photo(page, {{1000, 1300}}).image)})
    {
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(take, page, changes));
        EXPECT_TRUE(changes.empty());
    }
}

TEST(DuplicatePages, AWordFarFromAllOtherInkIsAChange)
{
    Sheet sheet({800, 1130}, 5);
    sheet.paragraph({70, 90}, 660, 5, 18);
    const Mat plain = sheet.image.clone();
    sheet.draw("Cancelled", {70, 1040}, 18);
    std::vector<Rect> changes;
    ASSERT_TRUE(nick::findChanges(sheet.image, plain, changes));
    ASSERT_FALSE(changes.empty());
    EXPECT_GT(changes[0].y, 980);
    EXPECT_LT(nick::matchFingerprints(printOf(sheet.image), printOf(plain)), 0.5);
}

TEST(DuplicatePages, WhatTouchesALineAcrossThePageIsCompared)
{
    Mat plain = form(1, "Ada Quill", "1500");
    line(plain, {0, 300}, {800, 302}, Scalar::all(60), 2);
    Mat withSignature = plain.clone();
    std::vector<Point> stroke(140);
    for (int i = 0; i < 140; i++)
        stroke[i] = Point2d(480 + i + 9 * std::cos(i / 3.0), 292 + 16 * std::sin(i / 3.0));
    polylines(withSignature, stroke, false, Scalar(120, 40, 30), 3, LINE_AA);
    std::vector<Rect> changes;
    ASSERT_TRUE(nick::findChanges(withSignature, plain, changes));
    ASSERT_FALSE(changes.empty());
    EXPECT_FALSE((changes[0] & boundingRect(stroke)).empty()) << changes[0];
}

TEST(DuplicatePages, WhatRunsOverTheEdgeIsCompared)
{
    const Mat plain = form(1, "Ada Quill", "1500");
    const auto check = [&](const char* what, bool isChange, const std::function<void(Mat&)>& draw) {
        Mat marked = plain.clone();
        draw(marked);
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(marked, plain, changes)) << what;
        EXPECT_EQ(isChange, !changes.empty()) << what;
    };
    const Scalar blue(120, 40, 30);
    check("a signature", true, [&](Mat& page) {
        std::vector<Point> stroke(160);
        for (int i = 0; i < 160; i++)
            stroke[i] = Point2d(480 + i + 9 * std::cos(i / 3.0), 1108 + 25 * std::sin(i / 3.0));
        polylines(page, stroke, false, blue, 2, LINE_AA);
    });
    check("half a stamp", true, [&](Mat& page) {
        circle(page, {805, 200}, 50, blue, 3, LINE_AA);
        putText(page, "PAID", {778, 212}, FONT_HERSHEY_SIMPLEX, 1.2, blue, 3, LINE_AA);
    });
    check("the edge of the paper", false, [](Mat& page) { line(page, {20, 0}, {34, 1130}, Scalar::all(70), 3); });
    check("a punched hole", false, [](Mat& page) { circle(page, {30, 300}, 11, Scalar::all(20), FILLED); });
}

TEST(DuplicatePages, ASignatureInPencilIsAChange)
{
    const Mat plain = form(1, "Ada Quill", "1500");
    for (const int grey : {150, 175, 195})
    {
        Mat marked = plain.clone();
        std::vector<Point> stroke(150);
        for (int i = 0; i < 150; i++)
            stroke[i] =
                Point2d(480 + i + 7 * std::cos(i / 3.0), 230 + (12 + 6 * std::sin(i / 11.0)) * std::sin(i / 3.0));
        polylines(marked, stroke, false, Scalar::all(grey), 1, LINE_AA);
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(marked, plain, changes)) << grey;
        ASSERT_FALSE(changes.empty()) << grey;
        EXPECT_FALSE((changes[0] & boundingRect(stroke)).empty()) << grey;
    }
}

TEST(DuplicatePages, APaleWatermarkIsAChangeAndAShadowIsNone)
{
    const Mat page = form(1, "Ada Quill", "1500");
    const auto under = [&](const Mat& light) { return Photo(Mat(page.mul(light, 1.0 / 255)), {{1200, 1600}}).image; };
    Mat3b mark(page.size(), Vec3b::all(255)), shadow = mark.clone();
    putText(mark, "VOID", {110, 700}, FONT_HERSHEY_SIMPLEX, 8, Scalar::all(222), 36, LINE_AA);
    std::vector<Rect> changes;
    ASSERT_TRUE(nick::findChanges(under(mark), page, changes));
    ASSERT_FALSE(changes.empty());
    EXPECT_TRUE(Rect(80, 480, 640, 260).contains(changes[0].tl())) << changes[0];
    ASSERT_TRUE(nick::findChanges(page, under(mark), changes));
    EXPECT_FALSE(changes.empty());

    line(shadow, {800, 900}, {450, 600}, Scalar::all(170), 60);
    GaussianBlur(shadow, shadow, Size(), 3);
    ASSERT_TRUE(nick::findChanges(under(shadow), page, changes));
    EXPECT_TRUE(changes.empty());
}

TEST(DuplicatePages, SmallAndFaintMarksAreChanges)
{
    const Mat page = form(1, "Ada Quill", "1500");
    const auto check = [&](const char* what, const Rect& place, const std::function<void(Mat&)>& draw) {
        Mat light(page.size(), CV_8UC3, Scalar::all(255));
        draw(light);
        std::vector<Rect> changes;
        ASSERT_TRUE(nick::findChanges(Photo(Mat(page.mul(light, 1.0 / 255)), {{1200, 1600}}).image, page, changes));
        ASSERT_FALSE(changes.empty()) << what;
        for (const Rect& change : changes)
            EXPECT_FALSE((change & place).empty()) << what << change;
    };
    check("a small word", {380, 190, 300, 100}, [](Mat& light) {
        putText(light, "PAID", {400, 270}, FONT_HERSHEY_SIMPLEX, 3, Scalar::all(240), 12, LINE_AA);
    });
    check("a word over the print", {180, 480, 460, 160}, [](Mat& light) {
        putText(light, "COPY", {200, 620}, FONT_HERSHEY_SIMPLEX, 5, Scalar::all(243), 20, LINE_AA);
    });
    check("a highlighter", {230, 160, 200, 40},
          [](Mat& light) { rectangle(light, Rect(240, 168, 170, 28), Scalar(90, 255, 255), FILLED); });
}

TEST(DuplicatePages, ABlurredTakeDoesNotLinkTwoVersions)
{
    const auto part = [](const char* sum) { return Mat(form(1, "", sum).rowRange(200, 600)); };
    Mat blurred;
    GaussianBlur(part("1500"), blurred, Size(), 1.2);
    const std::vector<Mat> prints{printOf(blurred), printOf(part("1500")), printOf(part("1600"))};
    const auto load = [&](int page) { return prints[page]; };
    EXPECT_EQ(1U, nick::findDuplicates(3, load, [](int first, int) { return first == 0; }).size());
}

TEST(DuplicatePages, TwoBlurredTakesDoNotBringAChangedPageIntoAGroup)
{
    const Mat page = form(1, "", "1500").rowRange(200, 600);
    std::vector<Mat> prints;
    for (const double blur : {1.2, 1.2, 0.9, 0.1})
    {
        Mat take;
        GaussianBlur(page, take, Size(), blur);
        prints.push_back(printOf(take));
    }
    // Only the sharpest take tells the changed one from the others.
    for (int changed = 0; changed < 3; changed++)
    {
        const auto isSame = [=](int first, int second) { return first != changed || second != 3; };
        std::vector<int> groups{0, 1, 2, 3};
        for (const nick::PageMatch& match : nick::findDuplicates(
                 4, [&](int i) { return prints[i]; }, isSame))
            groups[match.first] = groups[match.second] = match.group;
        EXPECT_NE(groups[changed], groups[3]) << changed;
    }
}

TEST(Duplicates, AlignPageLaysOneTakeOverAnother)
{
    const Mat page = form(4)(Rect(0, 320, 800, 360));
    Mat other, aligned;
    warpAffine(page, other, Matx23d(0.02, -0.9, 370, 0.9, 0.02, 20), {400, 780}, INTER_CUBIC, BORDER_REPLICATE);
    ASSERT_TRUE(nick::alignPage(other, page, aligned));
    ASSERT_EQ(page.size(), aligned.size());
    EXPECT_LT(cv::norm(aligned, page, NORM_L1), 0.3 * cv::norm(~page, NORM_L1));
    EXPECT_FALSE(nick::alignPage(Mat1b(50, 50, uchar{255}), page, aligned));
}

TEST(Duplicates, RefuseWhatIsNoFingerprint)
{
    const Mat print = printOf(drawLines({"Harbour dues", "paid in full"}, 20));
    EXPECT_GT(nick::matchFingerprints(print, std::vector<uchar>(print)), 0.9);
    const auto against = [&](const Mat& other) { return [=] { nick::matchFingerprints(print, other); }; };
    EXPECT_TRUE(throwsWith(against(Mat()), {"second", "empty"}));
    EXPECT_TRUE(throwsWith(against(Mat1b(20, 20, uchar{7})), {"second", "no fingerprint"}));
    for (const int length : {13, print.cols / 2, print.cols - 1})
        EXPECT_TRUE(throwsWith(against(print.colRange(0, length)), {"second", "damaged"})) << length;
    Mat1b later = print.clone();
    later(4) = 2;
    EXPECT_TRUE(throwsWith(
        [&] {
            nick::findDuplicates(std::vector<Mat>{print, later});
        },
        {"fingerprints[1]", "version 2"}));
    EXPECT_TRUE(nick::findDuplicates(std::vector<Mat>()).empty());
}

TEST(Duplicates, ReadFingerprintsOfVersion1)
{
    // A map of 8x2 pixels with one landmark, one byte of ink, a run of three blank bytes, and a blank mask.
    const std::vector<uchar> stored{'N', 'K', 'F', 'P', 1, 0, 8, 0, 2, 0, 1, 0,    16, 0, 8, 0, 0,
                                    4,   1,   0,   1,   2, 3, 4, 5, 6, 7, 8, 0xe4, 0,  2, 0, 0};
    EXPECT_EQ(0, nick::matchFingerprints(stored, stored));
    const std::vector<uchar> blank = printOf(Mat1b(9, 9, uchar{255}));
    EXPECT_EQ((std::vector<uchar>{'N', 'K', 'F', 'P', 1, 0, 0, 0, 0, 0, 0, 0}), blank);
}

} // namespace
} // namespace opencv_test
