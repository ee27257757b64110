// SPDX-License-Identifier: Apache-2.0
// Follows the operators of a page, and gathers its Content.
#include <qpdf/QPDFPageObjectHelper.hh>

#include "codecs/failure.hpp"
#include "pdf/content.hpp"
#include "pdf/font.hpp"
#include "pdf/inline_images.hpp"
#include "pdf/optional_content.hpp"
#include "pdf/source.hpp"
#include "pdf/widths.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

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
    return withoutFalseEnds(data);
}

/// Of a grey, an RGB or a CMYK colour.
bool isWhite(const std::vector<Object>& operands)
{
    constexpr double NEARLY = 0.9;
    const std::vector<double> values = mapped(operands, [](const Object& one) { return numberOr(one, 0); });
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    return values.size() == 4 ? sum <= 1 - NEARLY
                              : !values.empty() && sum >= NEARLY * static_cast<double>(values.size());
}

/// Such as yellow, which is typed on dark pictures. A pale grey is more often a watermark.
bool isPaleColour(const std::vector<Object>& operands)
{
    constexpr double PALE = 0.7;
    const std::vector<double> given = mapped(operands, [](const Object& one) { return numberOr(one, 0); });
    if (given.size() < 3)
        return false;
    const Vec3d inks(given.data()), rgb = given.size() == 4 ? (Vec3d::all(1) - inks) * (1 - given[3]) : inks;
    return rgb.dot({0.299, 0.587, 0.114}) >= PALE && (rgb[0] != rgb[1] || rgb[1] != rgb[2]);
}

/// The layers of a mark that has `outer` and `inner`: null for none, or else an array.
Object within(const Object& outer, const Object& inner)
{
    const std::vector<Object> all = joined<Object>({itemsOf(outer), itemsOf(inner)});
    return all.empty() ? Object::newNull() : Object::newArray(all);
}

struct State
{
    Matx33d matrix = Matx33d::eye();
    Rect2d reach;                             ///< the box around the clip
    Rect2d clip;                              ///< empty if it is no upright rectangle
    std::map<std::string, bool> showsThrough; ///< by the key of the graphics parameter that makes it so
    Object layer = Object::newNull();
    bool isAuxiliary = false;
    bool fillsPale = false, fillsWhite = false, strokesWhite = false, fillsWithPicture = false;
    double lineWidth = 1;
    Object font = Object::newNull();
    double fontSize = 0, leading = 0, stretch = 1, letterSpacing = 0, wordSpacing = 0;
    int textMode = 0;

    bool isTranslucent() const
    {
        return std::any_of(showsThrough.begin(), showsThrough.end(), [](const auto& cause) { return cause.second; });
    }
};

/// What the interpreters of one page share.
struct Shared
{
    Content content;
    size_t buried = 0; ///< the marks before this one lie under a scan
    std::map<QPDFObjGen, Widths> widths = {};
    std::map<QPDFObjGen, std::shared_ptr<const std::string>> data = {};
    std::map<QPDFObjGen, bool> holdsImages = {}; ///< of the patterns and soft masks that have been run
};

class Interpreter
{
public:
    Interpreter(Shared& shared, Stream stream, State state, int depth)
        : shared_(shared), content_(shared.content), stream_(content_.streams.size()), resources_(stream.resources),
          state_(std::move(state)), depth_(depth)
    {
        content_.streams.push_back(std::move(stream));
    }

    void run()
    {
        constexpr size_t MANY_ZEROS = 64;
        const std::string& data = *content_.streams[stream_].data;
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
            range_ = {name == "ID" || name == "EI" ? range_.first : range.first, read};
            changeState(name);
            choosePaint(name);
            placeText(name);
            drawPath(name);
            drawObject(name);
        });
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

    /// Of the operator at hand. `box` is in its own units.
    Mark markOf(Mark::Kind kind, const Rect2d& box = {}) const
    {
        Mark mark{kind, range_.first, range_.second};
        mark.matrix = state_.matrix;
        const Rect2d whole = transformed(state_.matrix, box);
        mark.box = whole & content_.geometry.box;
        // The box of text is higher than most of its letters.
        const double slack = kind == Mark::TEXT ? 0.25 * std::min(whole.width, whole.height) : 1;
        mark.runsOff = !whole.empty() && std::max(whole.width - mark.box.width, whole.height - mark.box.height) > slack;
        mark.layer = inLayer_.empty() ? state_.layer : inLayer_.back();
        mark.isOptional = !mark.layer.isNull();
        mark.isTranslucent = state_.isTranslucent();
        mark.isClipped = !coversPage(state_.clip);
        return mark;
    }

    void add(Mark mark)
    {
        constexpr size_t MAX_MARKS = 500000; // about 200 MB
        if (state_.isAuxiliary)
            return;
        content_.isComplete = content_.isComplete && content_.marks.size() < MAX_MARKS;
        if (!content_.isComplete)
            return;
        content_.streams[stream_].marks.push_back(static_cast<int>(content_.marks.size()));
        content_.marks.push_back(std::move(mark));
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
        else if (name == "w")
            state_.lineWidth = number(0);
        else if (name == "W" || name == "W*")
        {
            state_.clip &= segments_ == 1 ? rectangle_ : Rect2d();
            state_.reach &= transformed(state_.matrix, Rect2d(low_, high_));
        }
        else if (name == "BDC" || name == "BMC")
        {
            const Object outer = inLayer_.empty() ? state_.layer : inLayer_.back();
            const bool opensLayer = !operands_.empty() && nameOf(operands_.front()) == "/OC";
            inLayer_.push_back(opensLayer ? within(outer, Object::newArray({resource("/Properties", true)})) : outer);
        }
        else if (name == "EMC" && !inLayer_.empty())
            inLayer_.pop_back();
    }

    void choosePaint(const std::string& name)
    {
        if (name == "gs")
        {
            const Object given = resource("/ExtGState");
            for (const char* key : {"/ca", "/CA", "/BM", "/SMask", "/TR"})
            {
                if (Object value = entry(given, key); !value.isNull())
                    state_.showsThrough[key] =
                        numberOr(value, 0) != 1 && !isAmong(nameOf(value), {"/Normal", "/None", "/Identity"});
            }
            runAuxiliary(entry(entry(given, "/SMask"), "/G"));
        }
        else if (isAmong(name, {"g", "rg", "k", "cs", "sc", "scn"}))
        {
            state_.fillsWhite = isWhite(operands_);
            state_.fillsPale = state_.fillsWhite || isPaleColour(operands_);
            state_.fillsWithPicture = name == "scn" && runAuxiliary(resource("/Pattern", true));
        }
        else if (isAmong(name, {"G", "RG", "K", "CS", "SC", "SCN"}))
        {
            state_.strokesWhite = isWhite(operands_);
            if (name == "SCN")
                runAuxiliary(resource("/Pattern", true));
        }
        else
            return;
        add(markOf(Mark::PAINT));
    }

    /// Runs a pattern or a soft mask. Its images count, but they hide nothing. Returns whether it has any.
    bool runAuxiliary(const Object& form)
    {
        const auto [known, isNew] = shared_.holdsImages.try_emplace(form.getObjGen(), false);
        if (isNew)
        {
            const size_t before = content_.images.size();
            const bool wasAuxiliary = std::exchange(state_.isAuxiliary, true);
            runForm(form);
            state_.isAuxiliary = wasAuxiliary;
            known->second = content_.images.size() > before;
        }
        return known->second;
    }

    void runForm(Object form)
    {
        // Forms can name each other in a circle, or each many times.
        constexpr size_t MAX_FORMS = 20000;
        constexpr int DEEPEST = 16;
        if (!form.isStream())
            return;
        if (depth_ > DEEPEST || content_.forms.size() >= MAX_FORMS)
        {
            content_.isComplete = false;
            return;
        }
        Mark mark = markOf(Mark::FORM);
        mark.name = operands_.empty() ? "" : nameOf(operands_.front());
        mark.inner = static_cast<int>(content_.streams.size());
        State inner = state_;
        inner.matrix = inner.matrix * matrixOf(itemsOf(entry(form, "/Matrix")));
        inner.clip &= transformed(inner.matrix, rectangleOf(entry(form, "/BBox")));
        inner.layer = within(mark.layer, entry(form, "/OC"));
        if (!entry(form, "/Group").isNull())
            inner.showsThrough = {{"/Group", mark.isTranslucent}};
        add(mark);
        content_.forms.push_back(form);
        auto& data = shared_.data[form.getObjGen()];
        data = data ? data : std::make_shared<std::string>(joinedData({form}));
        Object own = entry(form, "/Resources");
        Interpreter(shared_, {form, own.isDictionary() ? own : resources_, data}, inner, depth_ + 1).run();
    }

    void placeText(const std::string& name)
    {
        const auto startLine = [&](const Matx33d& matrix) {
            text_ = line_ = matrix;
            startsLine_ = true;
        };
        if (name == "BT" || name == "Tm")
            startLine(matrixOf(operands_));
        else if (name == "Td" || name == "TD")
            startLine(line_ * scaling(1, 1, number(0), number(1)));
        else if (isAmong(name, {"T*", "'", "\""}))
            startLine(line_ * scaling(1, 1, 0, -state_.leading));
        else if (name == "Tf")
            std::tie(state_.font, state_.fontSize) = std::pair(resource("/Font"), number(1));
        else if (name == "Tr")
            state_.textMode = saturate_cast<int>(number(0));
        else if (name == "Tz")
            state_.stretch = number(0) / 100;
        if (name == "TL" || name == "TD")
            state_.leading = name == "TL" ? number(0) : -number(1);
        if (name == "Tw" || name == "\"")
            state_.wordSpacing = number(0);
        if (name == "Tc" || name == "\"")
            state_.letterSpacing = number(name == "Tc" ? 0 : 1);
        if (isAmong(name, {"Tj", "TJ", "'", "\""}) && !operands_.empty())
            showText(name);
    }

    /// How far the operator at hand moves along the line, and how many of its bytes are no spaces.
    std::pair<double, size_t> measureText()
    {
        if (!state_.font.isIndirect())
            shared_.widths.erase(QPDFObjGen());
        const Widths& widths = shared_.widths.try_emplace(state_.font.getObjGen(), state_.font).first->second;
        double length = 0;
        size_t bytes = 0;
        for (Object& piece : itemsOf(operands_.back()))
        {
            const std::string text = piece.isString() ? piece.getStringValue() : "";
            const size_t glyphs = text.size() / widths.bytesPerGlyph();
            const size_t spaces = widths.bytesPerGlyph() == 1 ? std::count(text.begin(), text.end(), ' ') : 0;
            length += (widths.of(text) - numberOr(piece, 0) / 1000) * state_.fontSize +
                      state_.letterSpacing * static_cast<double>(glyphs) +
                      state_.wordSpacing * static_cast<double>(spaces);
            bytes += text.size() - spaces;
        }
        return {length * state_.stretch, bytes};
    }

    void showText(const std::string& name)
    {
        constexpr double DESCENT = 0.25, ASCENT = 0.95; // in the font's size
        const auto [length, bytes] = measureText();
        const Rect2d glyphs(Point2d(0, -DESCENT * state_.fontSize), Point2d(length, ASCENT * state_.fontSize));
        Mark mark = markOf(Mark::TEXT, transformed(text_, glyphs));
        if (name == "\"" && operands_.size() == 3)
            mark.blank = operands_[0].unparse() + " Tw " + operands_[1].unparse() + " Tc ";
        if (name.front() != 'T')
        {
            mark.blank += "T*";
            mark.drop = state_.leading;
        }
        const Matx33d toPage = state_.matrix * text_;
        mark.size = std::abs(state_.fontSize) * std::hypot(toPage(0, 1), toPage(1, 1));
        mark.textMode = state_.textMode;
        mark.isHidden = state_.textMode == INVISIBLE_TEXT;
        mark.isWhite = mark.isTranslucent ? state_.fillsWhite : state_.fillsPale;
        mark.startsLine = std::exchange(startsLine_, false);
        mark.line = line_;
        text_ = text_ * scaling(1, 1, length, 0);
        add(mark);

        (mark.isHidden ? content_.hiddenBytes : content_.visibleBytes) += bytes;
        content_.hasOurText = content_.hasOurText || (mark.isHidden && InvisibleFont::isOurs(state_.font));
        if (mark.isHidden)
            return;
        // A Type 3 font has a scale of its own.
        if (subtypeOf(state_.font) != "/Type3" && bytes > 0)
            content_.smallestType = std::min(content_.smallestType, mark.size);
        if (content_.visibleFonts.empty() || !content_.visibleFonts.back().isSameObjectAs(state_.font))
            content_.visibleFonts.push_back(state_.font);
    }

    void addSegment(const std::string& name)
    {
        constexpr double LARGE_LETTER = 36; // in the page's units
        const Point2d first(number(0), number(1)), before = name == "re" ? first : pen_;
        if (segments_++ == 0)
            low_ = high_ = first;
        for (size_t i = 0; i + 1 < operands_.size(); i += 2)
        {
            pen_ = Point2d(number(i), number(i + 1)) + (name == "re" && i > 0 ? first : Point2d());
            low_ = {std::min(low_.x, pen_.x), std::min(low_.y, pen_.y)};
            high_ = {std::max(high_.x, pen_.x), std::max(high_.y, pen_.y)};
        }
        const bool isUpright = state_.matrix(0, 1) * state_.matrix(0, 0) == 0;
        rectangle_ = name == "re" && isUpright ? transformed(state_.matrix, Rect2d(first, pen_)) : Rect2d();
        const double length = norm(transformed(state_.matrix, pen_) - transformed(state_.matrix, before));
        letterSegments_ += isAmong(name, {"c", "v", "y"}) || (name != "m" && length < LARGE_LETTER) ? 1 : 0;
    }

    void drawPath(const std::string& name)
    {
        const bool fills = isAmong(name, {"f", "F", "f*", "B", "B*", "b", "b*"}),
                   strokes = isAmong(name, {"S", "s", "B", "B*", "b", "b*"});
        if (isAmong(name, {"m", "l", "c", "v", "y", "re"}))
            addSegment(name);
        else if (name == "sh")
        {
            Mark mark = markOf(Mark::PATH);
            mark.box = state_.reach;
            add(mark);
        }
        else if ((fills || strokes) && segments_ > 0)
        {
            constexpr double HAIRLINE = 1e-3;
            constexpr size_t SIDES_OF_BOX = 5; // with its start
            const double margin = std::max(strokes ? state_.lineWidth / 2 : 0, HAIRLINE);
            Mark mark = markOf(Mark::PATH, Rect2d(low_ - Point2d(margin, margin), high_ + Point2d(margin, margin)));
            mark.box &= state_.reach;
            mark.blank = "n";
            mark.isPanel = fills && segments_ <= SIDES_OF_BOX && !mark.isTranslucent && !mark.isOptional;
            mark.isWhite = fills ? state_.fillsWhite : state_.strokesWhite;
            mark.isPicture = fills && state_.fillsWithPicture;
            add(mark);
            content_.pathSegments += segments_;
            content_.letterSegments += letterSegments_;
        }
        if (fills || strokes || name == "n")
            segments_ = letterSegments_ = 0;
    }

    void drawObject(const std::string& name)
    {
        constexpr size_t LARGE = 1024;
        if (name == "EI" && !operands_.empty() && operands_.back().isInlineImage())
        {
            Mark mark = markOf(Mark::IMAGE, UNIT_SQUARE);
            mark.isPicture = true;
            add(mark);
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
        Mark mark = markOf(Mark::IMAGE, UNIT_SQUARE);
        mark.name = nameOf(operands_.front());
        mark.object = image;
        mark.isPicture = true;
        mark.layer = within(mark.layer, entry(image, "/OC"));
        mark.isOptional = !mark.layer.isNull();
        mark.isSolid = !(state_.isAuxiliary || mark.isOptional || mark.isTranslucent || mark.isClipped || isStencil) &&
                       entry(image, "/SMask").isNull() && entry(image, "/Mask").isNull() &&
                       numberOr(entry(image, "/SMaskInData"), 0) == 0;
        if (mark.isSolid && coversPage(mark.box))
        {
            for (; shared_.buried < content_.marks.size(); shared_.buried++)
                content_.marks[shared_.buried].isHidden = content_.marks[shared_.buried].kind == Mark::TEXT;
            content_.hiddenBytes += std::exchange(content_.visibleBytes, 0);
            content_.smallestType = HUGE_VAL;
            content_.pathSegments = content_.letterSegments = 0;
        }
        add(mark);
        content_.images.push_back({image, state_.matrix, isStencil});
        for (const char* key : {"/SMask", "/Mask"})
        {
            if (entry(image, key).isStream())
                content_.images.push_back({entry(image, key), state_.matrix, true});
        }
    }

    Shared& shared_;
    Content& content_;
    size_t stream_;
    Object resources_;
    State state_;
    int depth_;
    std::vector<State> saved_;
    std::vector<Object> inLayer_; ///< for each open sequence of marked content
    std::vector<Object> operands_;
    std::pair<size_t, size_t> range_;
    Matx33d text_ = Matx33d::eye(), line_ = Matx33d::eye();
    bool startsLine_ = true;

    // Of the path that is being built:
    size_t segments_ = 0, letterSegments_ = 0;
    Point2d pen_, low_, high_;
    Rect2d rectangle_; ///< its last segment, if that is one
};

Content interpret(const PageGeometry& geometry, const Object& resources, const std::vector<Object>& streams)
{
    Shared shared{{geometry}};
    State state;
    state.reach = state.clip = geometry.box;
    Interpreter(shared, {Object::newNull(), resources, std::make_shared<std::string>(joinedData(streams))}, state, 0)
        .run();
    if (!shared.content.isComplete)
    {
        shared.content.marks = {};
        shared.content.streams.resize(1);
        shared.content.streams.front().marks = {};
    }
    return std::move(shared.content);
}

} // namespace

Content contentOf(const Object& page)
{
    Content content = interpret(PageGeometry(page), QPDFPageObjectHelper(page).getAttribute("/Resources", false),
                                itemsOf(entry(page, "/Contents")));
    adoptLayerOfPictures(content, page.getOwningQPDF());
    content.annotations = filtered(itemsOf(entry(page, "/Annots")), [](const Object& annotation) {
        return !isAmong(subtypeOf(annotation), {"", "/Link", "/Popup"}) &&
               (flagsOf(annotation) & ANNOTATION_HIDDEN) == 0;
    });
    return content;
}

Content contentOfForm(const Object& form, const PageGeometry& page)
{
    return interpret(page, entry(form, "/Resources"), {form});
}

} // namespace cv::nick::pdf
