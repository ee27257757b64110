// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/poppler.hpp"

#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QPDFWriter.hh>

#include "base/system/process.hpp"
#include "io/failure.hpp"
#include "io/pdf/jbig2.hpp"
#include "io/pdf/source.hpp"
#include "io/read/decoders.hpp"

namespace cv::nick::pdf {
namespace {

/// qpdf's own copy would follow the links to other pages, and take the resources that a page shares with them.
class Excerpt
{
public:
    explicit Excerpt(std::set<std::string> names) : names_(std::move(names)) {}

    QPDF& document() { return *document_; }

    Object copy(Object object, const std::string& key = {}, int depth = 0)
    {
        constexpr int DEEPEST = 200;
        if (const auto known = copies_.find(object.getObjGen()); known != copies_.end())
            return known->second;
        const std::string type = nameOf(entry(object, "/Type"));
        if (depth > DEEPEST || type == "/Page" || type == "/Pages" || type == "/Catalog")
            return Object::newNull();
        if (!object.isStream() && !object.isDictionary() && !object.isArray())
            return Object::parse(object.unparseResolved());
        Object made = object.isStream()  ? document_->newStream()
                      : object.isArray() ? Object::newArray()
                                         : Object::newDictionary();
        if (object.isIndirect())
            made = copies_[object.getObjGen()] = object.isStream() ? made : document_->makeIndirectObject(made);
        if (object.isArray())
        {
            for (const Object& item : object.getArrayAsVector())
                made.appendItem(copy(item, {}, depth + 1));
            return made;
        }
        if (object.isStream())
        {
            if (subtypeOf(object) != "/Image")
                dataOf(object, LONGEST_STREAM);
            made.replaceStreamData(rawDataOf(object), Object::newNull(), Object::newNull());
        }
        for (const auto& [name, value] : neededOf(object.isStream() ? object.getDict() : object, key))
            (object.isStream() ? made.getDict() : made).replaceKey(name, copy(value, name, depth + 1));
        return made;
    }

    Bytes withPage(const Object& page)
    {
        document_->addPage(document_->makeIndirectObject(page), false);
        const auto file = std::make_shared<MemoryStorage>();
        write(*document_, *file, [](QPDFWriter& writer) { writer.setCompressStreams(false); });
        return Bytes(file);
    }

private:
    std::map<std::string, Object> neededOf(Object dictionary, const std::string& key) const
    {
        // A short list is taken whole, since annotations and Type 3 fonts name resources too.
        constexpr size_t LONG_LIST = 32;
        std::map<std::string, Object> entries = dictionary.getDictAsMap();
        const bool isList = key == "/XObject" || key == "/Font" || key == "/Pattern";
        if (isList && entries.size() > LONG_LIST)
        {
            for (auto at = entries.begin(); at != entries.end();)
                at = names_.count(at->first) != 0 ? std::next(at) : entries.erase(at);
        }
        if (entries.count("/Rect") + entries.count("/T") != 0 && !isList && key != "/CharProcs" && key != "/Properties")
        {
            for (const char* link : {"/Kids", "/Dest", "/A", "/AA", "/IRT", "/Popup"})
                entries.erase(link);
        }
        for (const char* unused : {"/Length", "/Metadata", "/PieceInfo"})
            entries.erase(unused);
        return entries;
    }

    std::shared_ptr<QPDF> document_ = newDocument();
    std::set<std::string> names_;
    std::map<QPDFObjGen, Object> copies_;
};

/// Returns what it wrote, and whether it complained.
std::pair<Bytes, bool> runPdftocairo(const Bytes& page, std::vector<std::string> arguments)
{
    File input = File::temporary();
    page.inParts([&](const std::string& part) { input.append(part); });
    const auto output = std::make_shared<File>(File::temporary());
    const auto errors = std::make_shared<File>(File::temporary());
    arguments.insert(arguments.begin(), "pdftocairo");
    arguments.insert(arguments.end(), {"-", "-"});
    std::string ending;
    try
    {
        ending = Process(arguments.front(), arguments, {&input, output.get(), errors.get()}, false).wait();
    }
    catch (const std::system_error& error)
    {
        if (error.code() != std::errc::no_such_file_or_directory)
            throw;
        refuse("this page of the PDF is more than a scan, and drawing it needs Poppler's program pdftocairo; on Debian "
               "or Ubuntu, run: apt-get install poppler-utils");
    }
    const std::string said = Bytes(errors).atMost(0, 200);
    if (!ending.empty())
        refuse("pdftocairo cannot draw it: " + (said.empty() ? ending : said.substr(0, said.find('\n'))));
    return {Bytes(output), !said.empty()};
}

} // namespace

Bytes isolatePage(const Object& page, const Content& content, const std::vector<Object>& annotations)
{
    Excerpt excerpt(content.names);
    Object alone = Object::parse("<< /Type /Page >>");
    const Rect2d box = content.geometry.box;
    alone.replaceKey("/MediaBox", Object::newArray(Object::Rectangle(box.x, box.y, box.br().x, box.br().y)));
    alone.replaceKey("/Rotate", Object::newInteger(content.geometry.rotation));
    for (const char* key : {"/Resources", "/Contents", "/Group"})
        alone.replaceKey(key, excerpt.copy(QPDFPageObjectHelper(page).getAttribute(key, false)));
    alone.replaceKey("/Annots", excerpt.copy(Object::newArray(annotations)));

    const Object root = page.getOwningQPDF()->getRoot();
    excerpt.document().getRoot().replaceKey("/OCProperties", excerpt.copy(entry(root, "/OCProperties")));
    if (!annotations.empty() && entry(root, "/AcroForm").isDictionary())
    {
        Object form = Object::parse("<< /Fields [ ] >>");
        for (const char* key : {"/DA", "/DR", "/NeedAppearances"})
            form.replaceKey(key, excerpt.copy(entry(entry(root, "/AcroForm"), key)));
        excerpt.document().getRoot().replaceKey("/AcroForm", form);
    }
    return excerpt.withPage(alone);
}

Bytes isolateImage(const Object& image)
{
    Excerpt excerpt({});
    Object alone = Object::parse("<< /Type /Page /MediaBox [0 0 9 9] /Resources << /XObject << >> >> >>");
    Object copy = excerpt.copy(image);
    // Poppler would complain of those segments as it does of damage.
    if (const std::vector<Object> filters = itemsOf(entry(copy, "/Filter"));
        filters.size() == 1 && nameOf(filters.front()) == "/JBIG2Decode")
        copy.replaceStreamData(withoutEndSegments(rawDataOf(copy)), entry(copy, "/Filter"),
                               entry(copy, "/DecodeParms"));
    alone.getKey("/Resources").getKey("/XObject").replaceKey("/Image", copy);
    alone.replaceKey("/Contents", excerpt.document().newStream("9 0 0 9 0 0 cm /Image Do"));
    return excerpt.withPage(alone);
}

/// At a scan's own resolution, pdftocairo gives back its pixels; pdftoppm would blur them.
Drawing drawPage(const Bytes& page, Size size, bool keepColor)
{
    const auto [tiff, hadComplaints] =
        runPdftocairo(page, {"-tiff", "-singlefile", "-scale-to-x", std::to_string(size.width), "-scale-to-y",
                             std::to_string(size.height)});
    Mat whole;
    try
    {
        whole = openTiff(tiff)->decode(0, {HUGE_VAL, keepColor}).pixels;
    }
    catch (const std::runtime_error&)
    {
        refuse("pdftocairo could not write the page to the temporary folder; is that disk full?");
    }
    // pdftocairo may round the size up.
    return {whole.size() == size ? whole : whole(Rect(Point(), size) & Rect(Point(), whole.size())).clone(),
            hadComplaints};
}

Bytes redrawPage(const Bytes& page)
{
    return runPdftocairo(page, {"-pdf", "-noshrink", "-nocenter"}).first;
}

} // namespace cv::nick::pdf
