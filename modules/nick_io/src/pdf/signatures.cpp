// SPDX-License-Identifier: Apache-2.0
#include "pdf/signatures.hpp"

#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

std::vector<Object> signedFields(QPDF& document)
{
    std::vector<Object> found;
    std::set<QPDFObjGen> seen;
    for (std::vector<Object> fields = itemsOf(entry(entry(document.getRoot(), "/AcroForm"), "/Fields"));
         !fields.empty();)
    {
        const Object field = fields.back();
        fields.pop_back();
        if (entry(entry(field, "/V"), "/ByteRange").isArray() ||
            (nameOf(entry(field, "/FT")) == "/Sig" && entry(field, "/V").isDictionary()))
            found.push_back(field);
        for (const Object& kid : itemsOf(entry(field, "/Kids")))
        {
            if (seen.insert(kid.getObjGen()).second)
                fields.push_back(kid);
        }
    }
    return found;
}

std::string withData(Object dictionary, const std::string& data)
{
    dictionary = dictionary.shallowCopy();
    dictionary.replaceKey("/Length", Object::newInteger(static_cast<long long>(data.size())));
    return dictionary.unparseResolved() + "\nstream\n" + data + "\nendstream";
}

std::string bytesOf(Object object)
{
    return object.isStream() ? withData(object.getDict(), rawDataOf(object)) : object.unparseResolved();
}

/// Where the last table of objects begins.
long long startOfTable(const Bytes& file)
{
    constexpr uint64_t TAIL = 1024;
    constexpr std::string_view KEYWORD = "startxref";
    const std::string tail = file.atMost(file.size() - std::min(file.size(), TAIL), TAIL);
    return std::stoll(tail.substr(tail.rfind(KEYWORD) + KEYWORD.size()));
}

} // namespace

bool isSigned(QPDF& document)
{
    return !signedFields(document).empty() || entry(entry(document.getRoot(), "/Perms"), "/DocMDP").isDictionary();
}

void removeSignatures(QPDF& document)
{
    for (Object field : signedFields(document))
        field.removeKey("/V");
    Object root = document.getRoot();
    if (Object form = root.getKey("/AcroForm"); form.isDictionary())
        form.removeKey("/SigFlags");
    root.removeKey("/Perms");
    root.removeKey("/DSS");
}

void writeAsUpdate(Source& original, Storage& file)
{
    QPDF& document = original.document();
    Source unchanged(original.bytes(), "");
    original.bytes().inParts([&](const std::string& part) { file.append(part); });
    file.append("\n");

    // The new table has to be of the kind that the file has.
    const bool usesStreams = nameOf(entry(document.getTrailer(), "/Type")) == "/XRef";
    std::string table;
    Object listed = Object::newArray();
    const auto begin = [&](const QPDFObjGen& number) {
        const unsigned long long place = file.size();
        if (usesStreams)
        {
            table += '\1';
            for (int shift = 56; shift >= 0; shift -= 8)
                table += static_cast<char>(place >> shift);
            table += {static_cast<char>(number.getGen() >> 8), static_cast<char>(number.getGen())};
        }
        else
            table += format("%d 1\n%010llu %05d n \n", number.getObj(), place, number.getGen());
        listed.appendItem(Object::newInteger(number.getObj()));
        listed.appendItem(Object::newInteger(1));
        file.append(format("%d %d obj\n", number.getObj(), number.getGen()));
    };
    int count = saturate_cast<int>(numberOr(entry(document.getTrailer(), "/Size"), 0));
    for (const Object& object : document.getAllObjects())
    {
        const QPDFObjGen number = object.getObjGen();
        count = std::max(count, number.getObj() + 1);
        if (const std::string bytes = bytesOf(object); bytes != bytesOf(unchanged.document().getObjectByObjGen(number)))
        {
            begin(number);
            file.append(bytes + "\nendobj\n");
        }
    }

    Object trailer = Object::parse(format("<< /Size %d /Prev %lld >>", count + 1, startOfTable(original.bytes())));
    for (const char* key : {"/Root", "/Info", "/ID"})
        trailer.replaceKey(key, entry(document.getTrailer(), key));
    const uint64_t start = file.size();
    if (usesStreams)
    {
        begin(QPDFObjGen(count, 0));
        trailer.replaceKey("/Type", Object::newName("/XRef"));
        trailer.replaceKey("/W", Object::parse("[1 8 2]"));
        trailer.replaceKey("/Index", listed);
    }
    else
        trailer.replaceKey("/Size", Object::newInteger(count));
    file.append(usesStreams ? withData(trailer, table) + "\nendobj"
                            : "xref\n" + table + "trailer\n" + trailer.unparse());
    file.append("\nstartxref\n" + std::to_string(start) + "\n%%EOF\n");
}

} // namespace cv::nick::pdf
