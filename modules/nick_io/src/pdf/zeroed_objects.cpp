// SPDX-License-Identifier: Apache-2.0
#include "pdf/zeroed_objects.hpp"

#include "pdf/source.hpp"
#include "read/deflate.hpp"

namespace cv::nick::pdf {
namespace {

constexpr size_t MANY_ZEROS = 32;

/// Calls `take` with the start and the end of each run.
template <class Take>
void forEachRunOfZeros(const Bytes& file, const Take& take)
{
    const std::string many(MANY_ZEROS, '\0');
    uint64_t offset = 0;
    file.inParts([&](const std::string& part) {
        for (size_t start = 0, end = 0; (start = part.find(many, end)) != std::string::npos;)
        {
            end = std::min(part.find_first_not_of('\0', start), part.size());
            take(offset + start, offset + end);
        }
        offset += part.size();
    });
}

/// A palette may be stored as a string of raw bytes.
bool holdsZerosInAString(Object object)
{
    return object.unparseResolved().find(std::string(2 * MANY_ZEROS, '0')) != std::string::npos ||
           object.unparseResolved().find("\\000\\000\\000\\000") != std::string::npos;
}

bool canBeDecoded(const Object& stream)
{
    try
    {
        const std::vector<Object> filters = itemsOf(entry(stream, "/Filter"));
        if (subtypeOf(stream) == "/Image" || filters.empty())
            return true;
        // An attachment may be too large to be held.
        if (nameOf(filters.front()) == "/FlateDecode")
            checkDeflate(rawDataOf(stream), INT64_MAX);
        else
            dataOf(stream, LONGEST_STREAM);
        return true;
    }
    catch (const std::runtime_error&)
    {
        return false;
    }
}

/// What qpdf makes of the object at one place in the file.
struct Extent
{
    uint64_t data = 0, end = 0; ///< where a stream's data starts, and where the object ends
    bool hasZeroString = false, isChecked = false;
};

Extent extentOf(Object object, uint64_t offset, const Bytes& file, uint64_t next)
{
    Extent extent;
    extent.hasZeroString = holdsZerosInAString(object.isStream() ? object.getDict() : object);
    if (object.isStream() && object.getParsedOffset() > 0)
    {
        extent.data = object.getParsedOffset();
        extent.end = extent.data + static_cast<uint64_t>(std::clamp(numberOr(entry(object, "/Length"), 0), 0.0, 1e18));
        return extent;
    }
    const size_t keyword = file.atMost(offset, std::min(next - offset, LONGEST_STREAM)).find("endobj");
    extent.data = extent.end = keyword == std::string::npos ? next : offset + keyword;
    return extent;
}

} // namespace

ZeroedObjects findZeroedObjects(QPDF& document, const Bytes& file, const ObjectTable& table)
{
    constexpr int IN_FILE = 1, IN_STREAM = 2;
    std::map<uint64_t, QPDFObjGen> starts;
    for (const auto& [id, place] : table)
    {
        if (place.getType() == IN_FILE && place.getOffset() > 0)
            starts.emplace(place.getOffset(), id);
    }
    ZeroedObjects found;
    std::map<uint64_t, Extent> extents;
    forEachRunOfZeros(file, [&](uint64_t start, uint64_t end) {
        const auto next = starts.lower_bound(start);
        for (auto wiped = next; wiped != starts.end() && wiped->first < end; ++wiped)
            found.damaged.insert(wiped->second);
        if (next == starts.begin())
            return void(found.hasGaps = true);
        const auto [offset, id] = *std::prev(next);
        const Object object = document.getObjectByObjGen(id);
        if (extents.count(offset) == 0)
            extents[offset] = extentOf(object, offset, file, next == starts.end() ? file.size() : next->first);
        Extent& extent = extents[offset];
        found.hasGaps = found.hasGaps || end > extent.end;
        if (start < extent.data ? !extent.hasZeroString
                                : start < extent.end && !std::exchange(extent.isChecked, true) && !canBeDecoded(object))
            found.damaged.insert(id);
    });
    for (const auto& [id, place] : table)
    {
        if (place.getType() == IN_STREAM && found.damaged.count(QPDFObjGen(place.getObjStreamNumber(), 0)) != 0)
            found.damaged.insert(id);
    }
    return found;
}

} // namespace cv::nick::pdf
