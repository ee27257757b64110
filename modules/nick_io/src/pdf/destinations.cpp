// SPDX-License-Identifier: Apache-2.0
#include "pdf/destinations.hpp"

namespace cv::nick::pdf {

void Destinations::noteMove(const Object& original, const Object& page, const PageWarp& warp)
{
    moves_[original.getOwningQPDF()][original.getObjGen()].push_back({page, PageGeometry(page), warp});
}

void Destinations::follow()
{
    for (const auto& [document, pages] : moves_)
    {
        Object holders = Object::newArray({document->getRoot()});
        for (const Object& page : document->getAllPages())
            holders.appendItem(entry(page, "/Annots"));
        for (const auto& one : pages)
        {
            for (size_t i = 1; i < one.second.size(); i++)
                holders.appendItem(entry(one.second[i].page, "/Annots"));
        }
        std::vector<std::pair<Object, const std::vector<Side>*>> found;
        reaches(holders, [&, &moved = pages](Object object) {
            const bool isDestination =
                object.isArray() && object.getArrayNItems() > 2 && object.getArrayItem(1).isName();
            if (const auto page = isDestination ? moved.find(object.getArrayItem(0).getObjGen()) : moved.end();
                page != moved.end())
                found.emplace_back(object, &page->second);
            return false;
        });
        for (const auto& [destination, sides] : found)
            follow(destination, *sides);
    }
}

void Destinations::follow(Object destination, const std::vector<Side>& sides)
{
    std::vector<Object> items = itemsOf(destination);
    items.resize(6, Object::newNull());
    const std::string kind = nameOf(items[1]);
    const Rect2d& box = sides.front().before.box;
    const bool hasLeft = !isAmong(kind, {"/FitH", "/FitBH"}), hasTop = !isAmong(kind, {"/FitV", "/FitBV"});
    const int top = kind == "/FitR" ? 5 : hasLeft ? 3 : 2; // its place among the items
    const Point2d place(hasLeft ? numberOr(items[2], box.x) : box.x,
                        hasTop ? numberOr(items[top], box.br().y) : box.br().y);
    const Side& side = *std::find_if(sides.begin(), sides.end() - 1, [&](const Side& one) {
        return PageMove(one.before, one.warp).owns({place, place});
    });
    const PageMove move(side.before, side.warp);
    destination.setArrayItem(0, side.page);
    const auto set = [&](int index, double value) {
        if (items[index].isNumber())
            destination.setArrayItem(index, Object::newReal(value));
    };
    const Point2d moved = move(place);
    if (hasLeft)
        set(2, moved.x);
    if (hasTop)
        set(top, moved.y);
    if (kind == "/FitR")
    {
        const Point2d corner = move({numberOr(items[4], 0), numberOr(items[3], 0)});
        set(4, corner.x);
        set(3, corner.y);
    }
}

} // namespace cv::nick::pdf
