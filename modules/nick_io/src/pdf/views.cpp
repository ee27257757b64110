// SPDX-License-Identifier: Apache-2.0
#include "pdf/views.hpp"

#include "support/images/boxes.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// Text that a later panel hides would blot out what is typed on that panel.
std::vector<bool> paintedOver(const Content& content)
{
    constexpr double NEARLY_ALL = 0.8;
    const std::vector<Mark>& marks = content.marks;
    const layout::BoxIndex panels(mapped(marks, [](const Mark& mark) { return layout::Box(mark.box); }),
                                  filtered(indices(marks.size()), [&](int i) { return marks[i].isPanel; }));
    return mapped(indices(marks.size()), [&](int i) {
        const Rect2d& box = marks[i].box;
        const auto hides = [&](int k) { return k > i && (marks[k].box & box).area() >= NEARLY_ALL * box.area(); };
        return marks[i].kind == Mark::TEXT && countIf(panels.within(box), hides) > 0;
    });
}

template <bool WITH_TILTED>
Edit typeAlone(const Content& content)
{
    // A watermark must not blot out the words that it crosses, so type that is translucent, or so many times the
    // usual size, is pale.
    constexpr double LARGE = 2.5;
    std::vector<double> sizes;
    for (const Mark& mark : content.marks)
    {
        if (mark.kind == Mark::TEXT && !mark.isHidden)
            sizes.push_back(mark.size);
    }
    const double usual = quantileOf(sizes, 0.4);
    return [&content, usual, isCovered = paintedOver(content)](int index,
                                                               const std::string& bytes) -> std::optional<std::string> {
        const Mark& mark = content.marks[index];
        if (mark.kind != Mark::TEXT || mark.isHidden || isCovered[index] || !(WITH_TILTED || mark.isLevel()))
            return mark.blank;
        return (mark.size > LARGE * usual || mark.isTranslucent ? "0.75 g 0.75 G " : "0 g 0 G ") + bytes;
    };
}

Edit withoutType(const Content& content)
{
    return without(content, [](const Mark& mark) { return mark.kind == Mark::TEXT; });
}

} // namespace

View shownView(const Content& content)
{
    return {{}, content.annotations};
}

View untypedView(const Content& content, bool withAnnotations)
{

    return {content.visibleBytes > 0 ? withoutType(content) : Edit(),
            withAnnotations ? content.annotations : std::vector<Object>(), content.visibleBytes == 0, withoutType};
}

View bareView(const Content& content, bool withText)
{
    View view;
    view.edit = without(content, [withText](const Mark& mark) {
        return mark.kind == Mark::TEXT ? !withText : mark.kind == Mark::PATH && mark.isTranslucent;
    });
    return view;
}

View typeView(const Content& content, bool withTilted)
{
    const auto holdsText = [](const Object& annotation) {
        // A dictionary holds the states of a button.
        Object appearance = entry(entry(annotation, "/AP"), "/N");
        return subtypeOf(annotation) == "/Widget" ? !appearance.isDictionary()
                                                  : subtypeOf(annotation) == "/FreeText" && !appearance.isStream();
    };
    View view;
    view.edit = withTilted ? typeAlone<true>(content) : typeAlone<false>(content);
    view.annotations = filtered(content.annotations, holdsText);
    view.editAppearance = typeAlone<false>;
    return view;
}

View textView(const Content& content, bool withHidden)
{
    return {without(content, [=](const Mark& mark) {
        return mark.kind != Mark::TEXT || (mark.isHidden ? !withHidden : !mark.isLevel());
    })};
}

const Mark* soleImageOf(const Content& content, const View& view)
{
    for (int i = static_cast<int>(content.marks.size()); view.annotations.empty() && i-- > 0;)
    {
        const Mark& mark = content.marks[i];
        if (mark.paints() && !(view.edit && view.edit(i, "")))
            return mark.isSolid ? &mark : nullptr;
    }
    return nullptr;
}

int orientationOf(const Mark& image, const PageGeometry& page, Size pixels)
{
    const Matx33d shown = page.fromShown().inv() * image.matrix;
    const Size2d own(numberOr(entry(image.object, "/Width"), 0), numberOr(entry(image.object, "/Height"), 0));
    for (int orientation = 1; orientation <= 8; orientation++)
    {
        if (norm(scaling(pixels.width, pixels.height) * (shown - orientationMatrix(orientation)), NORM_INF) < 1)
            return (orientation >= 5 ? Size2d(own.height, own.width) : own) == Size2d(pixels) ? orientation : 0;
    }
    return 0;
}

} // namespace cv::nick::pdf
