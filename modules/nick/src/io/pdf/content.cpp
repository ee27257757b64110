// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/content.hpp"

#include <qpdf/QPDFPageObjectHelper.hh>

#include "base/lists.hpp"
#include "io/failure.hpp"
#include "io/pdf/source.hpp"

namespace cv::nick::pdf {
namespace {

constexpr int INVISIBLE = 3;
constexpr size_t FEW_LINES = 500; // in bytes of text
const Rect2d UNIT_SQUARE(0, 0, 1, 1);

bool isAmong(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool showsText(const std::string& name)
{
    return isAmong(name, {"Tj", "TJ", "'", "\""});
}

/// Calls `take` with each operator of the streams, its operands, and the range of the bytes that they stand in.
template <class Take>
void parse(const std::string& data, const Take& take)
{
    struct Callbacks final : Object::ParserCallbacks
    {
        explicit Callbacks(const Take& taker_) : taker(taker_) {}

        void handleEOF() override {}
        using ParserCallbacks::handleObject;
        void handleObject(Object object, size_t offset, size_t length) override
        {
            start = operands.empty() ? offset : start;
            if (object.isOperator())
                taker(object.getOperatorValue(), std::exchange(operands, {}), std::pair(start, offset + length));
            else
                operands.push_back(object);
        }

        const Take& taker;
        std::vector<Object> operands;
        size_t start = 0;
    } callbacks(take);
    const auto scratch = newDocument();
    scratch->newStream(data).parseAsContents(&callbacks);
}

std::string joinedData(const std::vector<Object>& streams)
{
    std::string data;
    for (Object stream : streams)
    {
        if (!stream.isStream())
            continue;
        data += dataOf(stream, LONGEST_STREAM - std::min<uint64_t>(data.size(), LONGEST_STREAM));
        data.erase(data.find_last_not_of('\0') + 1); // padding
        data += '\n';
    }
    return data;
}

struct State
{
    Matx33d matrix = Matx33d::eye();
    bool isOpaque = true;
    Rect2d clip; ///< empty if it is no upright rectangle
    Object font;
    double fontSize = 0, leading = 0, stretch = 1;
    int textMode = 0;
};

class Interpreter
{
public:
    Interpreter(Content& content, const Object& resources, State state, size_t& forms, int depth)
        : content_(content), resources_(resources), state_(std::move(state)), forms_(forms), depth_(depth)
    {}

    void run(const std::vector<Object>& streams)
    {
        constexpr size_t MANY_ZEROS = 64;
        const std::string data = joinedData(streams);
        size_t read = 0;
        parse(data, [&](const std::string& name, const std::vector<Object>& operands, std::pair<size_t, size_t> range) {
            // Zeros count as white space. Only an inline image has a right to many.
            const std::string_view bytes = std::string_view(data).substr(read, range.second - read);
            if (name != "EI" && bytes.size() > MANY_ZEROS && longestRunOfZeros(bytes) >= MANY_ZEROS)
                refuseAsDamaged("a part of the page has been replaced by zeros");
            read = std::min(range.second, data.size());
            content_.operators.insert(name);
            for (const Object& operand : operands)
                content_.names.insert(nameOf(operand));
            operands_ = operands;
            changeState(name);
            placeText(name);
            draw(name);
        });
    }

    void runForm(Object form)
    {
        // Forms can name each other in a circle, or each many times.
        constexpr size_t MAX_FORMS = 20000;
        constexpr int DEEPEST = 16;
        if (!form.isStream() || depth_ > DEEPEST || ++forms_ > MAX_FORMS)
            return;
        State inner = state_;
        inner.matrix = inner.matrix * matrixOf(itemsOf(entry(form, "/Matrix")));
        const std::vector<Object> corners = itemsOf(entry(form, "/BBox"));
        inner.clip &= corners.size() != 4
                          ? Rect2d()
                          : transformed(inner.matrix, {Point2d(numberOr(corners[0], 0), numberOr(corners[1], 0)),
                                                       Point2d(numberOr(corners[2], 0), numberOr(corners[3], 0))});
        inner.isOpaque = inner.isOpaque && entry(form, "/OC").isNull();
        content_.streams.push_back(form);
        Object own = entry(form, "/Resources");
        Interpreter(content_, own.isDictionary() ? own : resources_, inner, forms_, depth_ + 1).run({form});
    }

private:
    double number(size_t index) const { return index < operands_.size() ? numberOr(operands_[index], 0) : 0; }

    Object resource(const char* kind, bool last = false) const
    {
        return operands_.empty() ? Object::newNull()
                                 : entry(entry(resources_, kind), nameOf(last ? operands_.back() : operands_.front()));
    }

    bool coversPage(const Rect2d& box) const
    {
        constexpr double NEARLY_ALL = 0.995;
        return (box & content_.geometry.box).area() >= NEARLY_ALL * content_.geometry.box.area();
    }

    void changeState(const std::string& name)
    {
        if (name == "q")
            saved_.push_back(state_);
        else if (name == "Q" && !saved_.empty())
        {
            state_ = saved_.back();
            saved_.pop_back();
        }
        else if (name == "cm")
            state_.matrix = state_.matrix * matrixOf(operands_);
        else if (name == "W" || name == "W*")
            state_.clip &= segments_ == 1 ? rectangle_ : Rect2d();
        else if (name == "BDC" && !operands_.empty() && nameOf(operands_.front()) == "/OC")
            state_.isOpaque = false;
        else if (name == "gs")
        {
            const Object given = resource("/ExtGState");
            state_.isOpaque = state_.isOpaque && numberOr(entry(given, "/ca"), 1) == 1 &&
                              isAmong(nameOf(entry(given, "/BM")), {"", "/Normal"}) &&
                              !entry(given, "/SMask").isDictionary() && entry(given, "/TR").isNull();
            runAuxiliary(entry(entry(given, "/SMask"), "/G"));
        }
        else if (name == "scn" || name == "SCN")
            runAuxiliary(resource("/Pattern", true));
    }

    /// Runs a pattern or a soft mask. Its images count, but they hide nothing.
    void runAuxiliary(const Object& form)
    {
        const bool wasOpaque = std::exchange(state_.isOpaque, false);
        if (seenAuxiliary_.insert(form.getObjGen()).second)
            runForm(form);
        state_.isOpaque = wasOpaque;
    }

    void placeText(const std::string& name)
    {
        const auto move = [&](double x, double y) { text_ = line_ = line_ * scaling(1, 1, x, y); };
        if (name == "BT" || name == "Tm")
            text_ = line_ = matrixOf(operands_);
        else if (name == "Td" || name == "TD")
            move(number(0), number(1));
        else if (isAmong(name, {"T*", "'", "\""}))
            move(0, -state_.leading);
        else if (name == "Tf")
            std::tie(state_.font, state_.fontSize) = std::pair(resource("/Font"), number(1));
        else if (name == "Tr")
            state_.textMode = saturate_cast<int>(number(0));
        else if (name == "Tz")
            state_.stretch = number(0) / 100;
        if (name == "TL" || name == "TD")
            state_.leading = name == "TL" ? number(0) : -number(1);
        if (showsText(name) && !operands_.empty())
            showText(itemsOf(operands_.back()));
    }

    void showText(std::vector<Object> pieces)
    {
        // In the font's size: few glyphs are wider, and this spares reading the font.
        constexpr double WIDTH_OF_BYTE = 0.62, DESCENT = 0.3, HEIGHT = 1.3;
        constexpr size_t MAX_BOXES = 100000;
        double length = 0;
        size_t bytes = 0;
        for (Object& piece : pieces)
        {
            const std::string text = piece.isString() ? piece.getStringValue() : "";
            length += WIDTH_OF_BYTE * static_cast<double>(text.size()) - numberOr(piece, 0) / 1000;
            bytes += text.size() - std::count(text.begin(), text.end(), ' ');
        }
        const Matx33d glyphs = state_.matrix * text_ * scaling(state_.fontSize * state_.stretch, state_.fontSize);
        text_ = text_ * scaling(1, 1, length * state_.fontSize * state_.stretch, 0);
        (state_.textMode == INVISIBLE ? content_.hiddenBytes : content_.visibleBytes) += bytes;
        if (state_.textMode == INVISIBLE || bytes == 0)
            return;
        content_.isPlain = false;
        if (content_.visibleText.size() < MAX_BOXES)
            content_.visibleText.push_back(glyphs * scaling(length, HEIGHT, 0, -DESCENT));
        // A Type 3 font has a scale of its own.
        if (subtypeOf(state_.font) != "/Type3")
            content_.smallestType = std::min(content_.smallestType, std::hypot(glyphs(0, 1), glyphs(1, 1)));
        if (content_.visibleFonts.empty() || !content_.visibleFonts.back().isSameObjectAs(state_.font))
            content_.visibleFonts.push_back(state_.font);
    }

    void draw(const std::string& name)
    {
        constexpr size_t LARGE = 1024;
        if (isAmong(name, {"m", "l", "c", "v", "y", "re"}))
        {
            segments_++;
            const bool isUpright = state_.matrix(0, 1) * state_.matrix(0, 0) == 0;
            rectangle_ = name == "re" && isUpright
                             ? transformed(state_.matrix, {number(0), number(1), number(2), number(3)})
                             : Rect2d();
        }
        else if (name == "n")
            segments_ = 0;
        else if (isAmong(name, {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "sh", "EI"}))
        {
            content_.isPlain = false;
            content_.pathSegments += std::exchange(segments_, 0);
            if (name == "EI" && !operands_.empty() && operands_.back().isInlineImage())
                content_.hasInlineImages =
                    content_.hasInlineImages || operands_.back().getInlineImageValue().size() > LARGE;
        }
        else if (name == "Do")
        {
            Object object = resource("/XObject");
            if (!object.isStream())
                content_.missing.push_back(object);
            else if (subtypeOf(object) == "/Image")
                drawImage(object);
            else
                runForm(object);
        }
    }

    void drawImage(const Object& image)
    {
        const bool isStencil = isTrue(entry(image, "/ImageMask"));
        const bool isSolid = state_.isOpaque && coversPage(state_.clip) && !isStencil && entry(image, "/OC").isNull() &&
                             entry(image, "/SMask").isNull() && entry(image, "/Mask").isNull();
        if (isSolid && coversPage(transformed(state_.matrix, UNIT_SQUARE)))
        {
            content_.hiddenBytes += std::exchange(content_.visibleBytes, 0);
            content_.visibleText.clear();
            content_.smallestType = HUGE_VAL;
            content_.pathSegments = 0;
            content_.isPlain = true;
        }
        content_.isPlain = content_.isPlain && isSolid;
        content_.images.push_back({image, state_.matrix, isStencil});
        for (const char* key : {"/SMask", "/Mask"})
        {
            if (entry(image, key).isStream())
                content_.images.push_back({entry(image, key), state_.matrix, true});
        }
    }

    Content& content_;
    Object resources_;
    State state_;
    size_t& forms_;
    int depth_;
    std::vector<State> saved_;
    std::vector<Object> operands_;
    std::set<QPDFObjGen> seenAuxiliary_;
    Matx33d text_ = Matx33d::eye(), line_ = Matx33d::eye();
    size_t segments_ = 0; ///< of the path that is being built
    Rect2d rectangle_;    ///< its last segment, if that is one
};

/// Text objects that show anything visible stay whole, since each piece of them moves the next.
std::string withoutHiddenText(const std::string& data, bool allIsHidden)
{
    std::string kept;
    size_t copied = 0;
    std::vector<bool> hidden{allIsHidden};
    std::vector<std::pair<size_t, size_t>> pieces;
    bool showsAny = false;
    parse(data, [&](const std::string& name, const std::vector<Object>& operands, std::pair<size_t, size_t> range) {
        if (name == "q")
            hidden.push_back(hidden.back());
        else if (name == "Q" && hidden.size() > 1)
            hidden.pop_back();
        else if (name == "Tr" && !operands.empty())
            hidden.back() = allIsHidden || numberOr(operands.front(), 0) == INVISIBLE;
        else if (showsText(name))
        {
            pieces.push_back(range);
            showsAny = showsAny || !hidden.back();
        }
        if (name != "ET")
            return;
        if (std::exchange(showsAny, false))
            pieces.clear();
        for (const auto& [start, end] : std::exchange(pieces, {}))
            kept.append(data, copied, start - copied), copied = end;
    });
    return kept + data.substr(copied);
}

} // namespace

double Content::coverage() const
{
    double area = 0;
    for (const PlacedImage& placed : images)
        area += (transformed(placed.placement, UNIT_SQUARE) & geometry.box).area();
    return area / geometry.box.area();
}

bool Content::isScan() const
{
    return visibleBytes <= FEW_LINES && coverage() > 0.5;
}

bool Content::hasText() const
{
    constexpr double LOGO = 0.05; // of the page; a larger picture may be a receipt or a card
    return hiddenBytes > 0 || visibleBytes > FEW_LINES || (visibleBytes > 0 && coverage() <= LOGO);
}

int flagsOf(const Object& annotation)
{
    return saturate_cast<int>(numberOr(entry(annotation, "/F"), 0));
}

Content contentOf(const Object& page)
{
    Content content{PageGeometry(page)};
    State state;
    state.clip = content.geometry.box;
    state.font = Object::newNull();
    size_t forms = 0;
    const Object resources = QPDFPageObjectHelper(page).getAttribute("/Resources", false);
    Interpreter(content, resources, state, forms, 0).run(itemsOf(entry(page, "/Contents")));
    content.annotations = filtered(itemsOf(entry(page, "/Annots")), [](const Object& annotation) {
        return !isAmong(subtypeOf(annotation), {"", "/Link", "/Popup"}) &&
               (flagsOf(annotation) & ANNOTATION_HIDDEN) == 0;
    });
    return content;
}

void removeHiddenText(Object page, const Content& content)
{
    const bool allIsHidden = content.visibleBytes == 0;
    const std::string data = joinedData(itemsOf(entry(page, "/Contents")));
    page.replaceKey("/Contents", page.getOwningQPDF()->newStream(withoutHiddenText(data, allIsHidden)));
    // Other pages may show the same form, so it loses only what is invisible in itself.
    for (Object form : content.streams)
    {
        const std::string before = joinedData({form});
        if (const std::string after = withoutHiddenText(before, false); after != before)
            form.replaceStreamData(after, Object::newNull(), Object::newNull());
    }
}

} // namespace cv::nick::pdf
