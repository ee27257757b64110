// SPDX-License-Identifier: Apache-2.0
// findPage, straighten, findGutter and flatten in colour. The PhotoPages tests are too slow for the sanitizers.
#include "support/camera.hpp"
#include "support/hard_pages.hpp"
#include "support/ocr.hpp"

namespace opencv_test {
namespace {

const Scalar RED(40, 40, 230);

Sheet letter(Size size = {800, 1130}, int seed = 1)
{
    Sheet sheet(size, seed);
    sheet.paragraph({70, 110}, size.width - 140, (size.height - 130) / 40, 20);
    return sheet;
}

double curl(double place)
{
    return 1.1 * (place - 0.5);
}

Point2f markIn(const Mat3b& picture, const Rect& area)
{
    Mat1b red;
    inRange(picture(area), Scalar(0, 0, 140), Scalar(110, 110, 255), red);
    const Moments mass = moments(red);
    return Point2d(mass.m10, mass.m01) / mass.m00 + Point2d(area.tl());
}

/// Draws nine red dots on the page, and gives how far the worst lies from its place in the straightened photograph, as
/// a share of the page's width.
double misplacement(Mat3b page, const Shot& shot, double mostAspectError)
{
    std::vector<Point2f> marks;
    for (int i = 0; i < 9; i++)
    {
        marks.emplace_back(page.cols * (2 + 3 * (i % 3)) / 10, page.rows * (2 + 3 * (i / 3)) / 10);
        circle(page, marks.back(), 9, RED, FILLED);
    }
    Mat3b flat;
    nick::straighten(Photo(page, shot).image, flat);
    EXPECT_NEAR(1, flat.size().aspectRatio() / page.size().aspectRatio(), mostAspectError);
    resize(flat, flat, page.size());
    double worst = 0;
    for (const Point2f& mark : marks)
    {
        const double distance = cv::norm(markIn(flat, Rect(Point(mark) - Point(70, 70), Size(140, 140))) - mark);
        worst = distance <= worst ? worst : std::isnan(distance) ? page.cols : distance;
    }
    return worst / page.cols;
}

TEST(FindPage, GivesTheCornersClockwiseFromTheTopLeft)
{
    const Photo photo(letter().image, {});
    Mat grey, deep, withAlpha;
    cvtColor(photo.image, grey, COLOR_BGR2GRAY);
    grey.convertTo(deep, CV_16U, 16);
    cvtColor(photo.image, withAlpha, COLOR_BGR2BGRA);
    for (const Mat& image : {deep, withAlpha})
    {
        const std::vector<Point2f> corners = nick::findPage(image);
        ASSERT_EQ(4U, corners.size());
        for (size_t i = 0; i < 4; i++)
            EXPECT_LT(cv::norm(corners[i] - photo.corners()[i]), 4) << i;
    }
}

TEST(PhotoPages, FindsThePageOnHardDesks)
{
    const Mat3b page = letter().image;
    const auto check = [](const char* what, const Photo& photo) {
        EXPECT_GT(overlapOf(nick::findPage(photo.image), photo.corners()), 0.96) << what;
    };
    Shot light, cut, bent;
    light.desk = {205, 206, 208};
    cut.shift = {-0.17, 0};
    bent.slope = curl;
    check("a light desk", Photo(page, light));
    ASSERT_LT(Photo(page, cut).corners()[3].x, -10);
    check("a corner outside", Photo(page, cut));
    check("a curl", Photo(page, bent));
    check("a receipt", Photo(letter({330, 1500}).image, {}));

    Photo photo(page, {});
    photo.image.rowRange(560, 1000) *= 0.55;
    check("a shadow", photo);
    const Point edge = photo.project({790, 400});
    line(photo.image, edge, edge + Point(300, 60), Scalar(110, 135, 195), 50);
    rectangle(photo.image, Rect(20, 30, 500, 40), Scalar(200, 220, 220), FILLED);
    line(photo.image, {20, 150}, {30, 950}, Scalar(20, 20, 20), 16);
    check("a finger and clutter", photo);
}

TEST(PhotoPages, FindsNoPageInAScan)
{
    Sheet panel = letter(), banded = letter();
    panel.image(Rect(100, 300, 600, 500)) *= 0.7;
    banded.image.rowRange(0, 330) = ~banded.image.rowRange(0, 330);
    banded.image.colRange(0, 40).setTo(Scalar::all(0));
    banded.image.rowRange(1090, 1130).setTo(Scalar::all(0));
    Mat bordered;
    cv::copyMakeBorder(letter().image, bordered, 20, 30, 25, 20, BORDER_CONSTANT);
    int number = 0;
    for (const Mat& scan : {Mat(letter().image), Mat(panel.image), Mat(banded.image), bordered, leaflet(1).image,
                            illustratedPage(2, {150, 200, 500, 380}).image, oldLetter(3).image})
        EXPECT_TRUE(nick::findPage(scan).empty()) << number++;
}

TEST(PhotoPages, CropsNoTextAway)
{
    Sheet banded = letter();
    banded.image.rowRange(0, 240) = Scalar(255, 150, 110) - banded.image.rowRange(0, 240) * 0.6;
    Sheet folded = letter();
    folded.image.rowRange(700, 1130) *= 0.6;
    for (const Sheet& sheet : {banded, folded})
    {
        const Photo photo(sheet.image, {});
        const std::vector<Point2f> corners = nick::findPage(photo.image);
        EXPECT_TRUE(corners.empty() || overlapOf(corners, photo.corners()) > 0.96);
    }
    Shot shot;
    shot.frame = {600, 900};
    Mat two;
    hconcat(Photo(letter().image, shot).image, Photo(letter({800, 1000}, 2).image, shot).image, two);
    EXPECT_TRUE(nick::findPage(two).empty());
}

/// Lays the sheet on the desk, and gives its corners.
std::vector<Point2f> lay(const Mat& sheet, Point2f middle, double degrees, Mat& desk)
{
    const Point2f half = Point2f(Size2f(sheet.size())) / 2;
    const Matx23d move =
        Matx23d(getRotationMatrix2D(half, degrees, 1)) + Matx23d(0, 0, middle.x - half.x, 0, 0, middle.y - half.y);
    warpAffine(sheet * 0.9, desk, move, desk.size(), INTER_LINEAR, BORDER_TRANSPARENT);
    std::vector<Point2f> corners{{0, 0}, {2 * half.x, 0}, 2 * half, {0, 2 * half.y}};
    cv::transform(corners, corners, move);
    return corners;
}

int redPixelsIn(const Mat& picture)
{
    Mat1b red;
    inRange(picture, Scalar(0, 0, 170), Scalar(130, 130, 255), red);
    return countNonZero(red);
}

TEST(PhotoPages, FindsAndReadsEachOfSeveralSheets)
{
    Mat desk(1300, 1500, CV_8UC3, Scalar(70, 100, 140));
    const std::vector<std::string> names{"Anchor", "Beacon", "Compass", "Dinghy", "Ensign", "Fathom"};
    std::vector<std::vector<Point2f>> wanted;
    for (int i = 0; i < 6; i++)
    {
        Sheet receipt({320, 480}, i);
        receipt.draw(names[i], {30, 70}, 24);
        receipt.paragraph({30, 150}, 260, 3, 18);
        receipt.draw(names[i], {30, 430}, 24);
        const Point middle(270 + 480 * (i % 3), (i < 3 ? 350 : 950) - 25 * (i % 3));
        wanted.push_back(lay(receipt.image, middle, i % 2 == 0 ? 3 * i : -9, desk));
    }
    const std::vector<std::vector<Point2f>> found = nick::findPages(desk);
    ASSERT_EQ(wanted.size(), found.size());
    const nick::OCRResult result = makeOCR()->recognize(desk);
    std::vector<nick::TextBox> named;
    std::copy_if(result.words.begin(), result.words.end(), std::back_inserter(named),
                 [&](const nick::TextBox& word) { return std::count(names.begin(), names.end(), word.text) > 0; });
    ASSERT_EQ(2 * names.size(), named.size()) << result.text;
    for (size_t i = 0; i < named.size(); i++)
    {
        EXPECT_GT(overlapOf(found[i / 2], wanted[i / 2]), 0.95) << i;
        EXPECT_EQ(names[i / 2], named[i].text);
        EXPECT_EQ(names[i / 2], result.lines[named[i].line].text);
        EXPECT_GT(pointPolygonTest(wanted[i / 2], named[i].box.tl(), false), 0) << i;
    }
    Mat flat;
    nick::straighten(desk, flat, found[3]);
    EXPECT_NEAR(320.0 / 480, flat.size().aspectRatio(), 0.02);
}

TEST(PhotoPages, PartsTwoSheetsThatLieSideBySide)
{
    for (const int gap : {8, 24})
    {
        Mat desk(1500, 2000, CV_8UC3, Scalar(70, 60, 60));
        const std::vector<Point2f> left = lay(letter().image, {580, 750}, 0, desk);
        const std::vector<Point2f> right = lay(letter({800, 1130}, 2).image, Point(1380 + gap, 750), 0, desk);
        const std::vector<std::vector<Point2f>> found = nick::findPages(desk);
        ASSERT_EQ(2U, found.size()) << gap;
        EXPECT_GT(std::min(overlapOf(found[0], left), overlapOf(found[1], right)), 0.96) << gap;
    }
}

TEST(PhotoPages, KeepsANoteThatSticksOut)
{
    for (const Scalar& colour : {Scalar(130, 245, 255), Scalar(255, 255, 255)})
    {
        Mat desk(1500, 1400, CV_8UC3, Scalar(70, 100, 140)), flat, cut;
        Mat note(200, 260, CV_8UC3, colour);
        putText(note, "call Ada", {20, 80}, FONT_HERSHEY_SIMPLEX, 1.5, RED, 4);
        putText(note, "by noon", {20, 150}, FONT_HERSHEY_SIMPLEX, 1.5, RED, 4);
        lay(letter().image, {620, 750}, 4, desk);
        lay(note, {1080, 500}, -7, desk);
        nick::straighten(desk, flat);
        EXPECT_LT(flat.total(), desk.total() * 2 / 3) << colour;
        EXPECT_GT(redPixelsIn(flat), 0.95 * redPixelsIn(desk)) << colour;
        nick::straighten(desk, cut, nick::findPage(desk));
        EXPECT_TRUE(sameBytes(flat, cut));
    }
}

TEST(PhotoPages, KeepsASmallTab)
{
    for (const Scalar& colour : {Scalar(110, 160, 90), Scalar(150, 120, 60), Scalar(90, 150, 190), Scalar::all(255)})
    {
        Mat desk(2000, 1900, CV_8UC3, Scalar(70, 100, 140)), flat;
        Mat tab(44, 72, CV_8UC3, colour);
        putText(tab, "B", {46, 32}, FONT_HERSHEY_SIMPLEX, 0.9, RED, 3);
        lay(letter().image, {920, 1000}, 0, desk);
        lay(tab, {920.F + letter().image.cols / 2.F + 6, 800}, 0, desk);
        nick::straighten(desk, flat);
        EXPECT_LT(flat.total(), desk.total() / 2) << colour;
        EXPECT_GT(redPixelsIn(flat), 0.8 * redPixelsIn(desk)) << colour;
    }
}

TEST(PhotoPages, PaintsOverAFingerButNotTheInkBesideIt)
{
    Sheet sheet = letter();
    putText(sheet.image, "17", {720, 1040}, FONT_HERSHEY_SIMPLEX, 0.8, RED, 3);
    Mat desk(1500, 1200, CV_8UC3, Scalar(60, 55, 50)), flat;
    lay(sheet.image, {560, 750}, 0, desk);
    const Scalar skin(115, 145, 200);
    line(desk, {935, 1270}, {1250, 1400}, skin, 70);
    nick::straighten(desk, flat);
    Mat1b isSkin;
    inRange(flat, skin - Scalar::all(8), skin + Scalar::all(8), isSkin);
    EXPECT_LT(countNonZero(isSkin), 30);
    EXPECT_GT(redPixelsIn(flat), 0.95 * redPixelsIn(desk));
    EXPECT_NEAR(800, flat.cols, 12);
}

/// `straightened` takes the photograph and gives the page.
void checkMarksBesideAFinger(const std::function<Mat(const Mat&)>& straightened)
{
    const Scalar skin(115, 145, 200);
    const std::vector<std::pair<Scalar, Rect>> marks{{{20, 20, 22}, {722, 1064, 24, 30}},
                                                     {{205, 205, 207}, {690, 1070, 70, 24}}};
    for (const auto& [colour, place] : marks)
    {
        Sheet sheet = letter();
        rectangle(sheet.image, place, colour, FILLED);
        Mat desk(1500, 1200, CV_8UC3, Scalar(60, 55, 50));
        lay(sheet.image, {560, 750}, 0, desk);
        line(desk, {935, 1270}, {1250, 1400}, skin, 70);
        const auto count = [](const Mat& image, const Scalar& wanted) {
            Mat1b found;
            inRange(image, wanted - Scalar::all(14), wanted + Scalar::all(14), found);
            return countNonZero(found);
        };
        const Rect around = place - Point(6, 6) + Size(6, 12);
        const Mat result = straightened(desk);
        EXPECT_GT(count(result(around), colour), 0.75 * count(desk(around + Point(160, 185)), colour)) << colour;
        EXPECT_LT(count(result, skin), 300) << colour;
    }
}

TEST(PhotoPages, PaleAndSolidMarksBesideAFingerStay)
{
    checkMarksBesideAFinger([](const Mat& desk) {
        Mat flat;
        nick::straighten(desk, flat);
        return flat;
    });
}

TEST(OCL_Straighten, PaleAndSolidMarksBesideAFingerStay)
{
    requireOpenCL();
    checkMarksBesideAFinger([](const Mat& desk) {
        UMat flat;
        nick::straighten(upload(desk), flat);
        EXPECT_TRUE(kernelRan());
        return flat.getMat(ACCESS_READ).clone();
    });
}

TEST(PhotoPages, RecoversTheProportionsThroughAnyLens)
{
    Shot shot;
    shot.turn = {-0.45, 0.35, 0.1};
    for (const double focalLength : {0.5, 0.65, 1.0})
    {
        shot.focalLength = focalLength;
        EXPECT_LT(misplacement(letter({700, 1130}).image, shot, 0.025), 0.007) << focalLength;
    }
}

TEST(PhotoPages, RecoversTheProportionsOfBentPaper)
{
    const std::vector<std::function<double(double)>> slopes{
        [](double place) { return -std::exp(-place / 0.2); },      // a gutter on the left
        [](double place) { return std::exp((place - 1) / 0.12); }, // a steep one on the right
        [](double place) { return place < 0.5 ? 0.35 : -0.35; },   // a fold
        [](double place) { return 0.4 * std::sin(7 * place); }};
    const Mat3b page = letter().image;
    Shot shot;
    for (size_t i = 0; i < 2 * slopes.size(); i++)
    {
        shot.slope = slopes[i / 2];
        shot.turn = i % 2 == 0 ? Vec3d(-0.3, 0.1, 0.05) : Vec3d(0.1, -0.15, -0.1);
        const Mat photo = Photo(page, shot).image;
        Mat flat, sideways;
        nick::straighten(photo, flat);
        nick::straighten(photo.t(), sideways);
        const double error = i < 4 ? 0.05 : 0.03; // the last of a gutter is seen edge on
        EXPECT_NEAR(1, flat.size().aspectRatio() / page.size().aspectRatio(), error) << i;
        EXPECT_NEAR(1, sideways.size().aspectRatio() * page.size().aspectRatio(), error) << i;
    }
}

TEST(PhotoPages, TakesATornEdgeForNoCurl)
{
    for (const int depth : {6, 12, 20})
    {
        Mat desk(1500, 2000, CV_8UC3, Scalar(70, 60, 60)), flat;
        Sheet ticket({300, 420}, depth);
        ticket.paragraph({30, 70}, 240, 8, 18);
        lay(ticket.image, {1500, 1000}, 0, desk);
        ellipse(desk, {1540, 1210}, {50, depth}, 0, 0, 360, Scalar(70, 60, 60), FILLED);
        nick::straighten(desk, flat);
        EXPECT_NEAR(1, flat.size().aspectRatio() / ticket.image.size().aspectRatio(), 0.03) << depth;
    }
}

TEST(PhotoPages, TakesAFoldedCornerForNoCurl)
{
    for (const int fold : {150, 260, 340})
    {
        Sheet sheet({800, 1130}, 1);
        sheet.paragraph({60, 100}, 700 - fold, 8, 20);
        sheet.paragraph({60, 440}, 680, 16, 20);
        for (const int x : {30, 730 - fold})
            circle(sheet.image, {x, 50}, 9, RED, FILLED);
        const Scalar lid(130, 125, 125);
        fillConvexPoly(sheet.image, std::vector<Point>{{800 - fold, 0}, {800, 0}, {800, fold}}, lid / 0.9);
        Mat desk(1300, 960, CV_8UC3, lid);
        lay(sheet.image, {480, 650}, 0, desk);
        Mat3b flat;
        nick::straighten(desk, flat);
        const Point2f left = markIn(flat, {0, 0, 200, 400}), right = markIn(flat, {200, 0, flat.cols - 200, 400});
        EXPECT_NEAR(left.y, right.y, 8) << fold;
    }
}

TEST(FindPage, GivesTheSameCornersOnEveryInstructionSet)
{
    Shot shot;
    shot.frame = {710, 1000}; // the rows of the network's layers end within a vector
    const Mat photo = Photo(letter().image, shot).image;
    const std::vector<Point2f> fast = nick::findPage(photo);
    setUseOptimized(false);
    const std::vector<Point2f> plain = nick::findPage(photo);
    setUseOptimized(true);
    ASSERT_EQ(4U, fast.size());
    ASSERT_EQ(4U, plain.size());
    EXPECT_LT(cv::norm(fast, plain, NORM_INF), 0.01);
}

TEST(Straighten, UnrollsACurl)
{
    Shot shot;
    shot.slope = curl;
    EXPECT_LT(misplacement(letter().image, shot, 0.04), 0.016);
}

TEST(Straighten, CopiesAFlatScanAndLevelsASkewedOne)
{
    Sheet sheet = letter({600, 420});
    Mat flat;
    nick::straighten(sheet.image, flat);
    EXPECT_EQ(0, cv::norm(flat, sheet.image, NORM_INF));

    const auto blankRows = [](const Mat& image) {
        Mat darkest;
        reduce(image.reshape(1), darkest, 1, REDUCE_MIN);
        return countNonZero(darkest > 128);
    };
    const int level = blankRows(sheet.image);
    sheet.turn(4);
    ASSERT_LT(blankRows(sheet.image), level * 2 / 3);
    nick::straighten(sheet.image, flat);
    EXPECT_GE(blankRows(flat), level);
}

TEST(Straighten, TakesCornersAndKeepsTheType)
{
    RNG random(5);
    const std::vector<Point> turned{{110, 20}, {110, 80}, {30, 80}, {30, 20}};
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4})
    {
        Mat image(100, 140, type), wanted;
        random.fill(image, RNG::UNIFORM, 0, CV_MAT_DEPTH(type) == CV_8U ? 256 : 65536);
        rotate(image(Rect(30, 20, 80, 60)), wanted, ROTATE_90_COUNTERCLOCKWISE);
        nick::straighten(image, image, turned);
        ASSERT_EQ(wanted.size(), image.size());
        EXPECT_EQ(0, cv::norm(image, wanted, NORM_INF)) << typeToString(type);
    }
}

TEST(Straighten, GivesTheSameBytesOnEveryInstructionSet)
{
    RNG random(8);
    const auto toSource = [](Point2f point) {
        return Point2f(0.9F * point.x + 0.2F * point.y - 9, 1.1F * point.y - 0.1F * point.x);
    };
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4})
    {
        const Mat image = randomImage(random, {131, 50}, type);
        Mat fast, plain;
        nick::resamplePage(image, fast, {150, 60}, toSource, Scalar::all(7));
        setUseOptimized(false);
        nick::resamplePage(image, plain, {150, 60}, toSource, Scalar::all(7));
        setUseOptimized(true);
        EXPECT_TRUE(sameBytes(plain, fast)) << typeToString(type);
    }
}

TEST(Straighten, LeavesBlankTinyAndThinImagesAsTheyAre)
{
    RNG random(6);
    for (const Mat& image :
         {Mat(Mat1b(1, 1, uchar{9})), Mat(Mat3b(2, 900, Vec3b(1, 2, 3))), Mat(Mat1b(700, 3, uchar{0})),
          Mat(Mat1b(90, 120, uchar{255})), randomImage(random, {120, 60})})
    {
        Mat flat;
        nick::straighten(image, flat);
        EXPECT_TRUE(nick::findPage(image).empty());
        ASSERT_EQ(image.size(), flat.size());
        EXPECT_EQ(0, cv::norm(image, flat, NORM_INF));
    }
}

TEST(Straighten, NamesWhatIsWrong)
{
    const Mat1b photo(100, 100, uchar{200});
    Mat flat;
    const auto with = [&](const std::vector<Point2f>& corners) {
        return [=, &flat] { nick::straighten(photo, flat, corners); };
    };
    EXPECT_TRUE(throwsWith(with({{0, 0}, {9, 0}, {9, 9}}), {"corners", "6 numbers", "four points"}));
    EXPECT_TRUE(throwsWith(with({{0, 0}, {0, 90}, {90, 90}, {90, 0}}), {"corners", "(0, 90)", "clockwise"}));
    EXPECT_TRUE(throwsWith(with({{0, 0}, {9e8F, 0}, {9e8F, 90}, {0, 90}}), {"corners", "near the photo"}));
    EXPECT_TRUE(throwsWith(with({{0, 0}, {NAN, 0}, {90, 90}, {0, 90}}), {"corners", "nan"}));
    EXPECT_TRUE(throwsWith([] { nick::findPage(Mat()); }, {"photo", "empty"}));
    EXPECT_TRUE(throwsWith([] { nick::findPage(Mat1b(1, 100001)); }, {"photo", "100000"}));
}

TEST(OCL_Straighten, GivesTheBytesOfTheCpu)
{
    requireOpenCL();
    RNG random(7);
    const std::vector<Point2f> corners{{-6.3F, 4}, {80, -3.5F}, {99, 70.2F}, {7, 58}};
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4})
    {
        Mat whole(70, 101, type), wanted;
        random.fill(whole, RNG::UNIFORM, 0, 256);
        const Mat image = whole(Rect(3, 2, 91, 65));
        nick::straighten(image, wanted, corners);
        UMat flat = upload(image);
        nick::straighten(flat, flat, corners);
        EXPECT_TRUE(kernelRan());
        EXPECT_EQ(0, cv::norm(wanted, flat, NORM_INF)) << typeToString(type);
    }
}

TEST(PhotoPages, ReadsABentPageAndPutsItsWordsOnThePhotograph)
{
    const Sheet sheet = letter();
    Shot shot;
    shot.frame = {1200, 1600};
    shot.slope = [](double place) { return -std::exp(-place / 0.2); };
    Photo photo(sheet.image, shot);
    putText(photo.image, "oak desk", {60, 70}, FONT_HERSHEY_DUPLEX, 1.3, Scalar(), 2);
    const nick::OCRResult result = makeOCR()->recognize(photo.image);
    ASSERT_TRUE(hasEveryLine(result, sheet));
    const Rect word = boundingRect(Mat1b(sheet.image.rowRange(80, 120).reshape(1) < 128));
    const Point2f first = photo.project({70, 100}), last = photo.project(Point(word.br().x / 3, 100));
    EXPECT_NEAR(first.x, result.lines[0].box.x, 8);
    EXPECT_NEAR(last.x, result.lines[0].box.br().x, 8);
    const std::vector<nick::PageRegion> unread = regionsOf(result, nick::REGION_UNREAD);
    ASSERT_EQ(1U, unread.size());
    EXPECT_TRUE(unread[0].box.contains(Point(130, 60)));
    EXPECT_NE(std::string::npos, makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_ALL & ~nick::PREPARE_STRAIGHTEN)
                                     ->recognize(photo.image)
                                     .text.find("desk"));
}

TEST(PhotoPages, StraightensABookThatFillsTheFrame)
{
    const Sheet sheet = letter();
    Shot shot;
    shot.frame = {1000, 1400};
    shot.turn = {-0.1, 0, 0.02};
    shot.fill = 0.97;
    shot.desk = Scalar::all(214);
    shot.slope = [](double place) { return -std::exp(-place / 0.2); };
    const Mat photo = Photo(sheet.image, shot).image;
    ASSERT_TRUE(nick::findPage(photo).empty());
    Mat flat;
    nick::straighten(photo, flat);
    const auto mostHeight = [](const Mat& image) {
        int most = 0;
        for (const nick::TextBox& line : makeOCR()->recognize(image).lines)
            most = std::max(most, line.box.height);
        return most;
    };
    EXPECT_GT(mostHeight(photo), 60);
    EXPECT_LT(mostHeight(flat), 45);
}

TEST(PhotoPages, CutsAnOpenBookAtItsGutter)
{
    Mat3b spread;
    hconcat(letter({720, 1000}).image, letter({780, 1000}, 2).image, spread);
    EXPECT_NEAR(720, nick::findGutter(spread), 65);
    spread.colRange(712, 728) *= 0.7;
    Shot shot;
    shot.frame = {1300, 950};
    shot.turn = {-0.25, 0, 0.05};
    shot.slope = [](double place) {
        return std::copysign(0.8 * std::exp(-std::abs(place - 0.48) / 0.06), 0.48 - place);
    };
    Mat flat;
    nick::straighten(Photo(spread, shot).image, flat);
    EXPECT_NEAR(0.48, 1.0 * nick::findGutter(flat) / flat.cols, 0.012);
    EXPECT_EQ(0, nick::findGutter(letter().image));
    EXPECT_EQ(0, nick::findGutter(letter({1400, 800}).image));
}

TEST(Photo, LeavesItsInputAsItIs)
{
    // At the width that a function works at, shrinking makes no copy.
    RNG random(4);
    for (const int width : {512, 640, 1000})
    {
        const Mat picture = randomImage(random, {width, 300}, CV_8UC1), before = picture.clone();
        nick::findGutter(picture);
        nick::findPage(picture);
        EXPECT_TRUE(sameBytes(before, picture)) << width;
    }
}

TEST(Flatten, KeepsColoursOnWhitePaper)
{
    Sheet sheet({600, 420}, 3);
    sheet.image(Rect(40, 85, 400, 45)).setTo(Scalar(90, 250, 250));
    sheet.paragraph({50, 70}, 500, 3);
    circle(sheet.image, {130, 300}, 55, RED, 7);
    sheet.image(Rect(300, 240, 220, 120)).setTo(Scalar(170, 90, 20));
    Mat3b photo = sheet.image.clone(), flat;
    for (int x = 0; x < photo.cols; x++)
        cv::multiply(photo.col(x), Scalar(0.7, 0.82, 0.9) * (1 - x / 1100.0), photo.col(x));
    nick::flatten(photo, flat, 0, nick::POLARITY_AUTO, true);
    for (const Point& place :
         {Point(10, 10), Point(590, 410), Point(560, 200), Point(44, 89), Point(185, 300), Point(400, 300)})
        EXPECT_LT(cv::norm(Vec3i(flat(place)) - Vec3i(sheet.image(place)), NORM_INF), 16) << place << flat(place);
    Mat grey;
    nick::flatten(photo, grey);
    EXPECT_EQ(CV_8UC1, grey.type());
}

} // namespace
} // namespace opencv_test
