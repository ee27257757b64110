// SPDX-License-Identifier: Apache-2.0
#include "pdf/rewriting.hpp"

#include <qpdf/QPDF.hh>

#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

class Rewriter
{
public:
    Rewriter(const Content& content, const Edit& edit, QPDF& target, const Import& import)
        : content_(content), edit_(edit), target_(target), import_(import)
    {}

    Rewritten run()
    {
        const Draft page = draftOf(content_.streams.front());
        return {page.data, resourcesOf(content_.streams.front(), page)};
    }

private:
    struct Draft
    {
        std::string data;
        std::set<std::string> names;         ///< of the original's XObjects that it draws
        std::map<std::string, Object> forms; ///< the new ones that it draws
        bool isChanged = false;
    };

    Object imported(const Object& object, const std::string& key) const
    {
        return import_ ? import_(object, key) : object;
    }

    Draft draftOf(const Stream& stream)
    {
        Draft draft;
        size_t copied = 0;
        for (const int index : stream.marks)
        {
            const Mark& mark = content_.marks[index];
            const std::optional<std::string> changed =
                mark.kind == Mark::FORM ? drawForm(mark, draft)
                                        : edit_(index, stream.data->substr(mark.start, mark.end - mark.start));
            if (!changed)
            {
                draft.names.insert(mark.name);
                continue;
            }
            draft.data.append(*stream.data, copied, mark.start - copied) += ' ' + *changed + ' ';
            draft.isChanged = true;
            copied = mark.end;
        }
        draft.data.append(*stream.data, copied);
        return draft;
    }

    std::optional<std::string> drawForm(const Mark& mark, Draft& outer)
    {
        const Stream& stream = content_.streams[mark.inner];
        const Draft draft = draftOf(stream);
        if (!draft.isChanged)
        {
            if (!entry(stream.form, "/Resources").isDictionary())
                outer.names.insert(draft.names.begin(), draft.names.end());
            return std::nullopt;
        }
        auto& [name, form] = made_[{stream.form.getObjGen(), draft.data}];
        if (name.empty())
        {
            do
                name = "/Edited" + std::to_string(++count_);
            while (content_.names.count(name) != 0);
            form = target_.newStream(draft.data);
            for (const auto& [key, value] : entriesOf(stream.form))
            {
                if (!isAmong(key, {"/Length", "/Filter", "/DecodeParms", "/Resources"}))
                    form.getDict().replaceKey(key, imported(value, key));
            }
            form.getDict().replaceKey("/Resources", resourcesOf(stream, draft));
        }
        outer.forms[name] = form;
        return name + " Do";
    }

    Object resourcesOf(const Stream& stream, const Draft& draft) const
    {
        Object resources = Object::newDictionary(), objects = Object::newDictionary(draft.forms);
        for (const auto& [key, value] : entriesOf(stream.resources))
        {
            if (key != "/XObject")
                resources.replaceKey(key, imported(value, key));
        }
        const Object given = entry(stream.resources, "/XObject");
        for (const std::string& name : draft.names)
            objects.replaceKey(name, imported(entry(given, name), name));
        // The glyphs of a Type 3 font may draw what the page lists.
        for (const auto& [name, object] : needsUnnamed_ ? entriesOf(given) : std::map<std::string, Object>())
        {
            if (!content_.isComplete || content_.names.count(name) == 0)
                objects.replaceKey(name, imported(object, name));
        }
        resources.replaceKey("/XObject", objects);
        return resources;
    }

    const Content& content_;
    const Edit& edit_;
    QPDF& target_;
    const Import& import_;
    bool needsUnnamed_ =
        !content_.isComplete || countIf(content_.visibleFonts, [](const Object& font) {
                                    return subtypeOf(font) == "/Type3" && entry(font, "/Resources").isNull();
                                }) > 0;
    std::map<std::pair<QPDFObjGen, std::string>, std::pair<std::string, Object>> made_;
    int count_ = 0;
};

} // namespace

Rewritten rewrite(const Content& content, const Edit& edit, QPDF& target, const Import& import)
{
    return Rewriter(content, edit, target, import).run();
}

Edit without(const Content& content, const std::function<bool(const Mark&)>& isLeftOut)
{
    return [&content, isLeftOut](int index, const std::string& /*bytes*/) {
        const Mark& mark = content.marks[index];
        return isLeftOut(mark) ? std::optional(mark.blank) : std::nullopt;
    };
}

std::string madeInvisible(const Mark& mark, const std::string& bytes)
{
    constexpr int CLIPS = 4; // a bit of the mode
    return format("%d Tr ", INVISIBLE_TEXT | (mark.textMode & CLIPS)) + bytes + format(" %d Tr", mark.textMode);
}

Edit withoutHiddenText(const Content& content)
{
    std::vector<bool> goes(content.marks.size());
    bool isFollowed = false; // by visible text on its line
    for (size_t i = goes.size(); i-- > 0;)
    {
        const Mark& mark = content.marks[i];
        if (mark.kind != Mark::TEXT)
            continue;
        goes[i] = mark.isHidden && !isFollowed;
        isFollowed = !mark.startsLine && !goes[i];
    }
    return [&content, goes](int index, const std::string& /*bytes*/) {
        return goes[index] ? std::optional(content.marks[index].blank) : std::nullopt;
    };
}

} // namespace cv::nick::pdf
