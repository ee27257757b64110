// SPDX-License-Identifier: Apache-2.0
#include "pdf/omitted_pages.hpp"

#include <qpdf/QPDFOutlineDocumentHelper.hh>

#include "pdf/bookmarks.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

constexpr int DEEPEST = 64;

class Pruner
{
public:
    Pruner(Source& source, const std::set<int>& kept) : document_(source.document()), names_(document_)
    {
        for (const int index : indices(source.pages().size()))
        {
            const Object& page = source.pages()[index];
            if (kept.count(index) != 0)
            {
                kept_.push_back(page);
                continue;
            }
            gone_.insert(page.getObjGen());
            for (const Object& annotation : itemsOf(entry(page, "/Annots")))
                gone_.insert(annotation.getObjGen());
        }
        for (const Object& page : kept_)
        {
            gone_.erase(page.getObjGen());
            for (const Object& annotation : itemsOf(entry(page, "/Annots")))
                gone_.erase(annotation.getObjGen());
        }
        gone_.erase(QPDFObjGen());
    }

    void run()
    {
        Object root = document_.getRoot();
        for (Object page : kept_)
        {
            const auto stays = [&](const Object& annotation) {
                return subtypeOf(annotation) != "/Link" || !leadsAway(annotation);
            };
            if (page.hasKey("/Annots"))
                page.replaceKey("/Annots", Object::newArray(filtered(itemsOf(page.getKey("/Annots")), stays)));
        }
        pruneBookmarks(root.getKey("/Outlines"), 0);
        if (Object form = root.getKey("/AcroForm"); form.isDictionary())
            pruneFields(form, "/Fields", 0);
        if (const Object action = root.getKey("/OpenAction"); isOnGonePage(action) || isOnGonePage(entry(action, "/D")))
            root.removeKey("/OpenAction");
        forgetDescriptions(root.getKey("/StructTreeRoot"));
        for (const QPDFObjGen& number : gone_)
            document_.replaceObject(number, Object::newNull());
    }

private:
    bool isGone(const Object& object) const { return gone_.count(object.getObjGen()) != 0; }

    bool isOnGonePage(Object destination) const
    {
        return destination.isArray() && destination.getArrayNItems() > 0 && isGone(destination.getArrayItem(0));
    }

    bool leadsAway(const Object& link) { return isOnGonePage(resolveDestination(link, names_)); }

    void pruneBookmarks(Object parent, int depth)
    {
        if (!parent.isDictionary() || depth > DEEPEST || !seen_.insert(parent.getObjGen()).second)
            return;
        const std::vector<Object> items = bookmarksFrom(parent.getKey("/First"), false);
        const bool isClosed = numberOr(parent.getKey("/Count"), 0) < 0;
        for (const char* key : {"/First", "/Last", "/Count"})
            parent.removeKey(key);
        for (Object item : items)
        {
            pruneBookmarks(item, depth + 1);
            if (!leadsAway(item))
                appendBookmark(parent, item);
            else if (item.hasKey("/First"))
            {
                // It still heads the bookmarks of pages that stay.
                item.removeKey("/Dest");
                item.removeKey("/A");
                appendBookmark(parent, item);
            }
        }
        if (isClosed && parent.hasKey("/Count"))
            parent.replaceKey("/Count", Object::newInteger(-parent.getKey("/Count").getIntValue()));
    }

    /// Returns whether any are left.
    bool pruneFields(Object holder, const char* key, int depth)
    {
        const std::vector<Object> left = filtered(itemsOf(holder.getKey(key)), [&](const Object& field) {
            const bool isNew = depth < DEEPEST && (!field.isIndirect() || seen_.insert(field.getObjGen()).second);
            if (isNew && !itemsOf(entry(field, "/Kids")).empty() && !pruneFields(field, "/Kids", depth + 1) &&
                field.isIndirect())
                gone_.insert(field.getObjGen());
            return !isGone(field);
        });
        holder.replaceKey(key, Object::newArray(left));
        return !left.empty();
    }

    /// The tags of a page may repeat its text.
    void forgetDescriptions(const Object& tree) const
    {
        reaches(tree, [&](Object element) {
            for (const char* key : {"/ActualText", "/Alt", "/T", "/E"})
            {
                if (element.isDictionary() && isGone(entry(element, "/Pg")))
                    element.removeKey(key);
            }
            return false;
        });
    }

    QPDF& document_;
    QPDFOutlineDocumentHelper names_;
    std::vector<Object> kept_;
    std::set<QPDFObjGen> gone_, seen_;
};

} // namespace

void forgetOtherPages(Source& source, const std::set<int>& kept)
{
    Pruner(source, kept).run();
}

} // namespace cv::nick::pdf
