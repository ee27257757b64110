// SPDX-License-Identifier: Apache-2.0
// The quality gate: on each kind of page, every line is read, in order, and nothing is invented or left unread.
#include "support/hard_pages.hpp"
#include "support/ocr.hpp"

namespace opencv_test {
namespace {

constexpr int BODY = Sheet::BODY, PITCH = Sheet::PITCH, LEFT = 60, WIDTH = 780;
const Scalar WHITE = Scalar::all(255);

Sheet blank(int seed, int rows = 420)
{
    return {Size(WIDTH + 2 * LEFT, rows), seed};
}

Sheet plain(int seed, int lines = 5)
{
    Sheet sheet = blank(seed, 110 + lines * PITCH);
    sheet.paragraph({LEFT, 90}, WIDTH, lines);
    return sheet;
}

Sheet headingAndSmallPrint(int seed)
{
    Sheet sheet = blank(seed, 560);
    sheet.write("Harbour", {LEFT, 180}, 5 * BODY);
    sheet.paragraph({LEFT, sheet.paragraph({LEFT, 300}, WIDTH, 2, 44)}, WIDTH, 2, 15);
    return sheet;
}

Sheet colouredLines(int seed)
{
    Sheet sheet = blank(seed);
    int y = 70;
    rectangle(sheet.image, Rect(LEFT - 10, y - 36, WIDTH + 20, PITCH), {255, 170, 90}, FILLED);
    for (const Scalar& ink :
         {Scalar(), Scalar(), Scalar(0, 190, 235), Scalar(), Scalar::all(175), Scalar(), Scalar::all(215)})
        y = sheet.paragraph({LEFT, y}, WIDTH, 1, BODY, ink);
    return sheet;
}

Sheet marginLabel(int seed)
{
    Sheet sheet = plain(seed, 7), label({sheet.image.rows, 44}, seed);
    label.write("received on the ninth", {30, 30}, 22);
    rotate(label.image.clone(), label.image, seed % 2 == 0 ? ROTATE_90_CLOCKWISE : ROTATE_90_COUNTERCLOCKWISE);
    sheet.overlay(label, {0, 0});
    return sheet;
}

Sheet slantedNote(int seed)
{
    Sheet sheet = blank(seed, 620), note({340, 340}, seed);
    sheet.paragraph({LEFT, 70}, WIDTH, 4);
    note.write("paid last winter", {30, 180});
    note.turn(seed % 2 == 0 ? 35 : -35);
    sheet.overlay(note, {300, 270});
    return sheet;
}

Sheet sidebar(int seed)
{
    Sheet sheet({1200, 380}, seed);
    sheet.paragraph({LEFT, 80}, 560, 6);
    rectangle(sheet.image, Rect(680, 0, 520, 380), {90, 40, 20}, FILLED);
    sheet.paragraph({730, 80}, 420, 4, BODY, WHITE);
    return sheet;
}

Sheet tightBar(int seed)
{
    Sheet sheet = blank(seed, 320);
    const std::string title = sheet.words(400);
    rectangle(sheet.image, Rect(LEFT - 8, 46, Sheet::widthOf(title) + 16, 48), {}, FILLED);
    sheet.write(title, {LEFT, 80}, BODY, WHITE);
    sheet.paragraph({LEFT, 150}, WIDTH, 3);
    return sheet;
}

Sheet messages(int seed)
{
    Sheet sheet = blank(seed, 560);
    for (int i = 0; i < 4; i++)
    {
        const Point corner(i % 2 == 0 ? 20 : 460, 20 + 130 * i);
        rectangle(sheet.image, Rect(corner, Size(420, 120)), i % 2 == 0 ? Scalar::all(230) : Scalar(230, 110, 20),
                  FILLED);
        sheet.paragraph(corner + Point(20, 44), 380, 2, BODY, i % 2 == 0 ? Scalar() : WHITE);
    }
    return sheet;
}

/// Two stories of short columns, the second under a heading that does not reach the gutter.
Sheet columns(int seed)
{
    Sheet sheet({1120, 620}, seed);
    for (const int top : {80, 370})
    {
        sheet.write(top < 100 ? "Harbour" : "Market", {LEFT, top}, 52);
        sheet.paragraph({LEFT, top + 66}, 470, 4);
        sheet.paragraph({LEFT + 530, top + 66}, 470, 4);
    }
    return sheet;
}

Sheet columnsAroundAQuotation(int seed)
{
    Sheet sheet({1500, 520}, seed);
    for (const int column : {0, 1})
    {
        for (int row = 0; row < 9; row++)
        {
            const int inset = row >= 3 && row < 6 ? 190 : 0;
            sheet.paragraph({LEFT + column * (720 + inset), 70 + row * PITCH}, 660 - inset, 1);
        }
    }
    sheet.write("never lost", {650, 245});
    sheet.write("never seen", {645, 295});
    return sheet;
}

Sheet spread(int seed)
{
    Sheet book({1300, 420}, seed);
    for (const int side : {0, 1})
    {
        Sheet leaf({650, 420}, 2 * seed + side);
        leaf.paragraph({LEFT, 90}, 530, 6);
        leaf.turn(side == 0 ? 4 : -4);
        book.overlay(leaf, {650 * side, 0});
    }
    return book;
}

Sheet steep(int seed)
{
    Sheet sheet({800, 800}, seed);
    sheet.paragraph({110, 320}, 580, 5);
    sheet.turn(seed % 2 == 0 ? 24 : -43);
    return sheet;
}

Sheet curled(int seed)
{
    Sheet sheet = plain(seed);
    Mat2f places(sheet.image.size());
    places.forEach([](Vec2f& place, const int* at) { place = Vec2d(at[1], at[0] + 22 * std::sin(at[1] / 130.0)); });
    remap(sheet.image.clone(), sheet.image, places, noArray(), INTER_LINEAR, BORDER_REPLICATE);
    return sheet;
}

/// The picture is 700 by 240 pixels.
Sheet aroundPicture(int seed, const Mat1b& picture)
{
    Sheet sheet = blank(seed, 560);
    sheet.paragraph({LEFT, 70}, WIDTH, 2);
    cvtColor(picture, sheet.image(Rect(Point(100, 160), picture.size())), COLOR_GRAY2BGR);
    sheet.paragraph({LEFT, 460}, WIDTH, 2);
    return sheet;
}

Mat1f tones(int seed)
{
    RNG random(seed);
    return 128 + 35 * clouds(random, {700, 240}, 4) + 25 * clouds(random, {700, 240}, 40);
}

Sheet photo(int seed)
{
    return aroundPicture(seed, tones(seed));
}

Sheet halftone(int seed)
{
    Mat1f screen(240, 700);
    screen.forEach([](float& level, const int* at) {
        level = static_cast<float>(128 + 64 * (std::cos(0.75 * (at[0] + at[1])) + std::cos(0.75 * (at[0] - at[1]))));
    });
    return aroundPicture(seed, Mat(tones(seed) + 30) > screen);
}

/// Hatching and grass, which stand in rows as letters do.
Sheet drawing(int seed)
{
    Mat1b picture(240, 700, uchar{255});
    RNG random(seed);
    for (int x = 20; x < 660; x += 12)
        line(picture, {x + 14, 20}, {x, 70}, 0, 2, LINE_AA);
    for (int i = 0; i < 300; i++)
    {
        const Point root(random.uniform(20, 680), random.uniform(110, 235));
        line(picture, root, root - Point(random.uniform(-7, 8), random.uniform(8, 22)), 0, 2, LINE_AA);
    }
    return aroundPicture(seed, picture);
}

Sheet showThrough(int seed)
{
    Sheet sheet = blank(seed, 480), back = plain(seed + 100, 4);
    sheet.paragraph({LEFT, 70}, WIDTH, 3);
    flip(back.image.clone(), back.image, 1);
    back.image = WHITE - (WHITE - back.image) * 0.35;
    back.lines.clear();
    sheet.overlay(back, {0, 160});
    return sheet;
}

Sheet dotMatrix(int seed)
{
    Sheet sheet({1500, 440}, seed);
    Sheet coarse({300, 88}, seed);
    for (int row = 0; row < 4; row++)
    {
        std::string text = sheet.words(640);
        std::transform(text.begin(), text.end(), text.begin(),
                       [](char c) { return c == ' ' ? c : static_cast<char>(c - 32); });
        putText(coarse.image, text, {6, 18 + 19 * row}, FONT_HERSHEY_PLAIN, 0.9, {});
        sheet.lines.push_back(text);
    }
    coarse.image.forEach([&](const Vec3b& pixel, const int* at) {
        if (pixel[0] == 0)
            sheet.image(Rect(5 * at[1], 5 * at[0], 3, 3)) = Vec3b();
    });
    return sheet;
}

/// Its soft black print has the paper's colour in it, and so has the frame, which is as large as a stamp.
Sheet onYellowPaper(int seed)
{
    Sheet sheet({520, 300}, seed);
    sheet.paragraph({30, 40}, 440, 8, 14, Scalar::all(100));
    line(sheet.image, {15, 10}, {15, 285}, Scalar::all(0), 3);
    line(sheet.image, {15, 285}, {500, 285}, Scalar::all(100), 3);
    erode(sheet.image, sheet.image, Mat1b(1, 2, uchar{1}));
    GaussianBlur(sheet.image, sheet.image, Size(), 0.8);
    cv::multiply(sheet.image, Scalar(0.45, 0.85, 0.95), sheet.image);
    return sheet;
}

Sheet stamped(int seed)
{
    Sheet sheet = plain(seed), stamp(sheet.image.size(), seed);
    stamp.draw("PAID", {270, 230}, 110, {50, 40, 215});
    rectangle(stamp.image, Rect(240, 100, 420, 150), {50, 40, 215}, 8);
    stamp.turn(seed % 2 == 0 ? 14 : -18);
    sheet.overlay(stamp, {0, 0});
    return sheet;
}

/// Red labels and rules, and black entries that touch the rules.
Sheet colouredForm(int seed)
{
    const Scalar red(50, 40, 215);
    Sheet sheet = blank(seed, 360);
    for (int row = 0, y = 100; row < 3; row++, y += 90)
    {
        const std::string label = sheet.words(280), entry = sheet.words(360);
        rectangle(sheet.image, Rect(40, y - 66, 820, 91), red, 2);
        line(sheet.image, {420, y + 1}, {859, y + 1}, red, 2);
        sheet.draw(label, {LEFT, y}, BODY, red);
        sheet.draw(entry, {440, y});
        sheet.lines.push_back(format("%s %s", label.c_str(), entry.c_str()));
    }
    return sheet;
}

Sheet leaders(int seed)
{
    Sheet sheet = blank(seed, 360);
    for (int row = 0, y = 80; row < 5; row++, y += PITCH)
    {
        const std::string entry = sheet.words(250 + 40 * row), number = std::to_string(23 + 11 * row);
        sheet.draw(entry, {LEFT, y});
        sheet.draw(number, {790, y});
        for (int x = 770; x > LEFT + Sheet::widthOf(entry) + 14; x -= 14)
            circle(sheet.image, {x, y - 2}, 3, {}, FILLED, LINE_AA);
        sheet.lines.push_back(format("%s %s", entry.c_str(), number.c_str()));
    }
    return sheet;
}

Sheet dropCapital(int seed)
{
    Sheet sheet = blank(seed, 360);
    sheet.draw("T", {LEFT, 176}, 2 * PITCH + BODY - 8);
    sheet.write("oday " + sheet.words(560), {LEFT + 100, 80});
    sheet.lines[0].insert(0, "T");
    sheet.paragraph({LEFT, sheet.paragraph({LEFT + 100, 130}, WIDTH - 100, 2)}, WIDTH, 2);
    return sheet;
}

/// A capital that is pale, one that is raised, and one that is light in a dark square.
Sheet otherCapitals(int seed)
{
    Sheet sheet = blank(seed, 700);
    const auto open = [&](const std::string& capital, const std::string& rest, Point place, int indented) {
        sheet.write(rest + " " + sheet.words(480), place);
        sheet.lines.back().insert(0, capital);
        sheet.paragraph({LEFT, sheet.paragraph(place + Point(0, PITCH), WIDTH - 140, indented)}, WIDTH, 1);
    };
    sheet.draw("A", {LEFT, 176}, 2 * PITCH + BODY - 8, Scalar(60, 130, 230));
    open("A", "fter", {LEFT + 116, 80}, 2);
    sheet.draw("H", {LEFT, 390}, 80);
    open("H", "ere", {LEFT + 76, 390}, 0);
    sheet.image(Rect(LEFT, 494, 76, 76)) = Vec3b();
    sheet.draw("D", {LEFT + 12, 558}, 52, Scalar::all(255));
    open("D", "uring", {LEFT + 88, 520}, 1);
    return sheet;
}

Sheet onRules(int seed)
{
    Sheet sheet = plain(seed);
    for (int y = 90; y < 90 + 5 * PITCH; y += PITCH)
        sheet.image(Rect(20, y, WIDTH + 80, 3)) = Vec3b();
    return sheet;
}

Sheet dotShading(int seed)
{
    Sheet sheet = plain(seed);
    for (int y = 104; y < 254; y += 6)
    {
        for (int x = 30; x < 870; x += 6)
            sheet.image(Rect(x, y, 2, 2)) = Vec3b();
    }
    return sheet;
}

/// Boxes that share their sides, boxes apart, and a comb.
Sheet digitBoxes(int seed)
{
    Sheet sheet = blank(seed, 320);
    for (int row = 0; row < 3; row++)
    {
        const int y = 80 + 90 * row;
        const std::string label = sheet.words(220), digits = std::to_string(sheet.random.uniform(2000000, 9999999));
        sheet.draw(label, {LEFT, y});
        for (int i = 0; i < 7; i++)
        {
            const Rect box(380 + i * (row == 1 ? 64 : 56), y - 40, 57, 56);
            rectangle(sheet.image, box, {}, 2);
            if (row == 2)
                rectangle(sheet.image, Rect(box.x - 2, box.y - 2, 62, 32), WHITE, FILLED);
            sheet.draw(digits.substr(i, 1), {box.x + 17, y});
        }
        sheet.lines.push_back(format("%s %s", label.c_str(), digits.c_str()));
    }
    return sheet;
}

struct Kind
{
    const char* name;
    Sheet (*draw)(int seed);
    double error; ///< the most, in percent of the characters
};

std::ostream& operator<<(std::ostream& out, const Kind& kind)
{
    return out << kind.name;
}

class OCR_Gate : public testing::TestWithParam<Kind>
{
};

TEST_P(OCR_Gate, ReadsEveryLine)
{
    const auto ocr = makeOCR();
    for (const int seed : {1, 2})
    {
        const Sheet sheet = GetParam().draw(seed);
        const nick::OCRResult result = ocr->recognize(sheet.image);
        EXPECT_TRUE(hasEveryLine(result, sheet, GetParam().error)) << "seed " << seed;
        const auto draw = GetParam().draw;
        EXPECT_EQ(draw == stamped ? 1U : 0U, regionsOf(result, nick::REGION_UNREAD).size()) << "seed " << seed;
        const bool hasPicture = draw == photo || draw == halftone || draw == drawing;
        const std::vector<nick::PageRegion> pictures = regionsOf(result, nick::REGION_PICTURE);
        ASSERT_EQ(hasPicture ? 1U : 0U, pictures.size()) << "seed " << seed;
        const Rect picture(100, 160, 700, 240);
        EXPECT_TRUE(!hasPicture || (pictures[0].box & picture).area() > 0.5 * (pictures[0].box | picture).area())
            << pictures[0].box;
    }
}

TEST(OCR_DropCapital, MayBeAWordByItself)
{
    Sheet sheet = blank(1, 360);
    sheet.draw("A", {LEFT, 176}, 2 * PITCH + BODY - 8);
    sheet.write("simple " + sheet.words(480), {LEFT + 116, 80});
    sheet.lines[0].insert(0, "A ");
    sheet.paragraph({LEFT, sheet.paragraph({LEFT + 116, 130}, WIDTH - 116, 2)}, WIDTH, 2);
    EXPECT_TRUE(hasEveryLine(makeOCR()->recognize(sheet.image), sheet, 0));
}

class Neural_Gate : public OCR_Gate
{
};

TEST_P(Neural_Gate, ReadsEveryLine)
{
    static const std::array engines{makeNeural(nick::OCR::createNeural), makeNeural(nick::OCR::createBest)};
    for (const int i : {0, 1})
    {
        const Sheet sheet = GetParam().draw(i + 1);
        EXPECT_TRUE(hasEveryLine(engines[i]->recognize(sheet.image), sheet, GetParam().error)) << "engine " << i;
    }
}

#define KIND(name, error)                                                                                              \
    Kind                                                                                                               \
    {                                                                                                                  \
#name, name, error                                                                                             \
    }
const auto KINDS = Values(
    KIND(headingAndSmallPrint, 2), KIND(colouredLines, 2), KIND(marginLabel, 2), KIND(slantedNote, 2), KIND(sidebar, 2),
    KIND(tightBar, 2), KIND(messages, 2), KIND(columns, 2), KIND(columnsAroundAQuotation, 2), KIND(spread, 2),
    KIND(steep, 2), KIND(curled, 2), KIND(photo, 2), KIND(halftone, 2), KIND(drawing, 2), KIND(showThrough, 2),
    KIND(dotMatrix, 5), KIND(stamped, 5), KIND(colouredForm, 2), KIND(leaders, 2), KIND(onYellowPaper, 0),
    KIND(dropCapital, 0), KIND(otherCapitals, 0), KIND(onRules, 5), KIND(dotShading, 5), KIND(digitBoxes, 0));
INSTANTIATE_TEST_CASE_P(OCR, OCR_Gate, KINDS);
INSTANTIATE_TEST_CASE_P(Neural, Neural_Gate, KINDS);

} // namespace
} // namespace opencv_test
