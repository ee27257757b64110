// SPDX-License-Identifier: Apache-2.0
#include "pdf/annotations.hpp"

#include <array>

#include <qpdf/QPDF.hh>

#include "pdf/content.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// For an array of x and y in turn, or an array of those.
Object movedPoints(const Object& numbers, const PageMove& move, bool mayBeNested = true)
{
    std::vector<Object> items = itemsOf(numbers);
    if (mayBeNested && !items.empty() && items.front().isArray())
        return Object::newArray(mapped(items, [&](const Object& stroke) { return movedPoints(stroke, move, false); }));
    for (size_t i = 0; i + 1 < items.size(); i += 2)
    {
        const Point2d point = move({numberOr(items[i], 0), numberOr(items[i + 1], 0)});
        items[i] = Object::newReal(point.x);
        items[i + 1] = Object::newReal(point.y);
    }
    return Object::newArray(items);
}

/// From the units that an appearance's own matrix leads to, to those of the page. Nothing if it has no room.
std::optional<Matx33d> fittedInto(const Rect2d& box, const Object& appearance)
{
    const Rect2d drawn =
        transformed(matrixOf(itemsOf(entry(appearance, "/Matrix"))), rectangleOf(entry(appearance, "/BBox")));
    if (!Object(appearance).isStream() || drawn.empty())
        return std::nullopt;
    return scaling(box.width, box.height, box.x, box.y) * scaling(drawn.width, drawn.height, drawn.x, drawn.y).inv();
}

/// A reader fits an appearance into the annotation's upright box, so it has to turn by its own matrix.
Object turnedAppearance(Object given, const Rect2d& box, const Matx33d& matrix, int depth = 0)
{
    constexpr int OF_STATES = 2;
    if (given.isDictionary() && depth < OF_STATES)
    {
        std::map<std::string, Object> entries = entriesOf(given);
        for (auto& one : entries)
            one.second = turnedAppearance(one.second, box, matrix, depth + 1);
        return Object::newDictionary(entries);
    }
    const std::optional<Matx33d> fitted = fittedInto(box, given);
    if (!fitted)
        return given;
    const Matx33d turned = matrix * *fitted * matrixOf(itemsOf(entry(given, "/Matrix")));
    Object copy = given.copyStream(); // other annotations may share it
    copy.getDict().replaceKey("/Matrix", Object::newArray(Object::Matrix(turned(0, 0), turned(1, 0), turned(0, 1),
                                                                         turned(1, 1), turned(0, 2), turned(1, 2))));
    return copy;
}

/// A reader would draw it in the upright box around its new place.
void turnSquare(Object square, const Rect2d& box, const Matx33d& matrix)
{
    Object corners = Object::newArray();
    for (const Point2d& corner : {box.tl(), Point2d(box.br().x, box.y), box.br(), Point2d(box.x, box.br().y), box.tl()})
    {
        corners.appendItem(Object::newReal(transformed(matrix, corner).x));
        corners.appendItem(Object::newReal(transformed(matrix, corner).y));
    }
    square.replaceKey("/Subtype", Object::newName("/Polygon"));
    square.replaceKey("/Vertices", corners);
}

Rect2d moveAnnotation(Object annotation, const Rect2d& shown, const PageMove& move)
{
    const Rect2d box = rectangleOf(entry(annotation, "/Rect"));
    if (box.empty())
        return {};
    // A field or a note was put upright on the page, and would be redrawn so. Other kinds mark or cover the ink.
    const std::string kind = subtypeOf(annotation);
    const bool staysUpright = isAmong(kind, {"/Widget", "/Text", "/Popup", "/FileAttachment", "/Sound"}) ||
                              (kind == "/FreeText" && itemsOf(entry(annotation, "/C")).empty());
    Matx33d matrix = staysUpright ? move.uprightOver(box) : move.over(box);
    if (isAmong(kind, {"/Square", "/Circle", "/Polygon", "/Redact"}))
    {
        // On a page that was bent, it grows so that it covers all that it did.
        const double error = move.errorOver(box, matrix);
        const Rect2d grown(box.tl() - Point2d(error, error), box.br() + Point2d(error, error));
        matrix = matrix * scaling(grown.width, grown.height, grown.x, grown.y) *
                 scaling(box.width, box.height, box.x, box.y).inv();
    }
    for (const char* key : {"/QuadPoints", "/Vertices", "/InkList", "/L", "/CL"})
    {
        if (annotation.getKey(key).isArray())
            annotation.replaceKey(key, movedPoints(annotation.getKey(key), move));
    }
    if (annotation.hasKey("/AP"))
        annotation.replaceKey("/AP", turnedAppearance(annotation.getKey("/AP"), box, matrix));
    else if (kind == "/Square")
        turnSquare(annotation, box, matrix);
    annotation.replaceKey("/Rect", arrayOf(transformed(matrix, box)));
    if ((box & shown).empty() && kind != "/Popup")
        annotation.replaceKey("/F", Object::newInteger(flagsOf(annotation) | ANNOTATION_HIDDEN));
    return kind == "/Popup" || (flagsOf(annotation) & ANNOTATION_HIDDEN) != 0 ? Rect2d()
                                                                              : transformed(matrix, box & shown);
}

} // namespace

Rect2d moveAnnotations(Object page, const Rect2d& shown, const PageMove& move)
{
    Rect2d all;
    for (const Object& annotation : itemsOf(entry(page, "/Annots")))
        all |= moveAnnotation(annotation, shown, move);
    return all;
}

std::optional<Object> pageOfNotes(const Object& page, const Content& content)
{
    Object forms = Object::newDictionary();
    std::string drawing;
    for (const Object& annotation : content.annotations)
    {
        const Object appearance = entry(entry(annotation, "/AP"), "/N");
        const std::optional<Matx33d> fitted = fittedInto(rectangleOf(entry(annotation, "/Rect")), appearance);
        if (!fitted || !isAmong(subtypeOf(annotation), {"/FreeText", "/Stamp", "/Watermark"}))
            continue;
        const std::string name = "/Note" + std::to_string(drawing.size());
        forms.replaceKey(name, appearance);
        drawing += "q " + operatorOf(*fitted) + name + " Do Q\n";
    }
    if (drawing.empty())
        return std::nullopt;
    QPDF& document = *page.getOwningQPDF();
    return document.makeIndirectObject(
        Object::newDictionary({{"/MediaBox", arrayOf(content.geometry.box)},
                               {"/Rotate", Object::newInteger(content.geometry.rotation)},
                               {"/Resources", Object::newDictionary({{"/XObject", forms}})},
                               {"/Contents", document.newStream(drawing)}}));
}

void divideAnnotations(Object left, Object right, const PageMove& moveOfLeft)
{
    std::array<std::vector<Object>, 2> sides;
    for (Object annotation : itemsOf(entry(left, "/Annots")))
    {
        const bool followsParent = subtypeOf(annotation) == "/Popup" && entry(annotation, "/Parent").isDictionary();
        const bool isLeft =
            moveOfLeft.owns(rectangleOf(entry(followsParent ? entry(annotation, "/Parent") : annotation, "/Rect")));
        if (!isLeft && !entry(annotation, "/P").isNull())
            annotation.replaceKey("/P", right);
        sides.at(isLeft ? 0 : 1).push_back(annotation);
    }
    left.replaceKey("/Annots", Object::newArray(sides[0]));
    right.replaceKey("/Annots", Object::newArray(sides[1]));
}

} // namespace cv::nick::pdf
