// SPDX-License-Identifier: Apache-2.0
#include "pdf/poppler.hpp"

#include <sstream>

#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QPDFWriter.hh>

#include "codecs/failure.hpp"
#include "pdf/jbig2.hpp"
#include "pdf/source.hpp"
#include "pdf/transparency.hpp"
#include "read/decoders.hpp"
#include "support/lists.hpp"
#include "support/system/process.hpp"

namespace cv::nick::pdf {
namespace {

/// `key` is the one that leads to the object.
void closeVeil(Object object, const std::string& key)
{
    constexpr double NEARLY_OPAQUE = 0.85;
    for (const char* opacity : {"/ca", "/CA"})
    {
        if (object.isDictionary() && numberOr(object.getKey(opacity), 0) >= NEARLY_OPAQUE)
            object.replaceKey(opacity, Object::newInteger(1));
    }
    if (key == "/SMask" && object.isStream())
    {
        std::vector<Object> range = itemsOf(entry(object, "/Decode"));
        range = range.size() == 2 ? range : itemsOf(Object::parse("[0 1]"));
        object.getDict().replaceKey("/Decode", Object::newArray(mapped(range, [](const Object& end) {
                                        return Object::newReal(numberOr(end, 0) / NEARLY_OPAQUE);
                                    })));
    }
}

/// qpdf's own copy would follow the links to other pages, and take the resources that a page shares with them.
class Excerpt
{
public:
    Excerpt(std::set<std::string> names, Veils veils) : names_(std::move(names)), veils_(veils) {}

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
        if (veils_ == Veils::CLOSED)
            closeVeil(made, key);
        // pdftocairo draws noise for some images that hold their own transparency.
        if (subtypeOf(made) == "/Image" && key != "/SMask")
            separateTransparency(made);
        return made;
    }

    /// Gives a page or a form the edited content.
    void fill(Object holder, const Content& content, const Edit& edit)
    {
        const Rewritten edited = rewrite(
            content, edit, *document_, [&](const Object& object, const std::string& key) { return copy(object, key); });
        (holder.isStream() ? holder.getDict() : holder).replaceKey("/Resources", edited.resources);
        if (holder.isStream())
            holder.replaceStreamData(edited.data, Object::newNull(), Object::newNull());
        else
            holder.replaceKey("/Contents", document_->newStream(edited.data));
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
    Veils veils_;
    std::map<QPDFObjGen, Object> copies_;
};

/// Returns what it wrote, and whether it complained.
std::pair<Bytes, bool> runPoppler(const Bytes& page, std::vector<std::string> arguments)
{
    File input = File::temporary();
    page.inParts([&](const std::string& part) { input.append(part); });
    const auto output = std::make_shared<File>(File::temporary());
    const auto errors = std::make_shared<File>(File::temporary());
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
        refuse("this page of the PDF is more than a scan, and reading it needs Poppler's program " + arguments.front() +
               "; on Debian "
               "or Ubuntu, run: apt-get install poppler-utils");
    }
    const std::string said = Bytes(errors).atMost(0, 200);
    if (!ending.empty())
        refuse(arguments.front() + " cannot read it: " + (said.empty() ? ending : said.substr(0, said.find('\n'))));
    return {Bytes(output), !said.empty()};
}

/// Poppler ends a word where its font changes.
std::vector<TypedWord> withPiecesJoined(const std::vector<TypedWord>& pieces)
{
    constexpr double TOUCHING = 0.04; // in the height of a word
    std::vector<TypedWord> words;
    for (const TypedWord& piece : pieces)
    {
        if (!words.empty() && words.back().line == piece.line &&
            std::abs(piece.box.x - words.back().box.br().x) < TOUCHING * piece.box.height)
        {
            words.back().text += piece.text;
            words.back().box |= piece.box;
        }
        else
            words.push_back(piece);
    }
    return words;
}

} // namespace

Bytes isolatePage(const Object& page, const Content& content, const View& view, Veils veils)
{
    const std::vector<Object>& annotations = view.annotations;
    Excerpt excerpt(content.names, veils);
    Object alone = Object::parse("<< /Type /Page >>");
    alone.replaceKey("/MediaBox", arrayOf(content.geometry.box));
    alone.replaceKey("/Rotate", Object::newInteger(content.geometry.rotation));
    for (const std::string key : {"/Resources", "/Contents", "/Group"})
    {
        if (!view.edit || key == "/Group")
            alone.replaceKey(key, excerpt.copy(QPDFPageObjectHelper(page).getAttribute(key, false)));
    }
    if (view.edit)
        excerpt.fill(alone, content, view.edit);
    alone.replaceKey("/Annots", excerpt.copy(Object::newArray(annotations)));
    for (const Object& annotation : view.editAppearance != nullptr ? annotations : std::vector<Object>())
    {
        if (Object normal = entry(entry(annotation, "/AP"), "/N"); normal.isStream())
        {
            const Content appearance = contentOfForm(normal, content.geometry);
            excerpt.fill(excerpt.copy(normal), appearance, view.editAppearance(appearance));
        }
    }

    const Object root = page.getOwningQPDF()->getRoot();
    excerpt.document().getRoot().replaceKey("/OCProperties", excerpt.copy(entry(root, "/OCProperties")));
    if (!annotations.empty() && entry(root, "/AcroForm").isDictionary())
    {
        Object form = Object::parse("<< /Fields [ ] >>");
        for (const char* key : {"/DA", "/DR", "/Q", "/NeedAppearances"})
            form.replaceKey(key, excerpt.copy(entry(entry(root, "/AcroForm"), key)));
        excerpt.document().getRoot().replaceKey("/AcroForm", form);
    }
    return excerpt.withPage(alone);
}

Bytes isolateImage(const Object& image)
{
    Excerpt excerpt({}, Veils::KEPT);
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
        runPoppler(page, {"pdftocairo", "-tiff", "-singlefile", "-scale-to-x", std::to_string(size.width),
                          "-scale-to-y", std::to_string(size.height)});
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
    return runPoppler(page, {"pdftocairo", "-pdf", "-noshrink", "-nocenter"}).first;
}

std::vector<TypedWord> wordsOfPage(const Bytes& page, Size2d shown, Size pixels)
{
    // The first column of a row tells what it starts.
    constexpr int BLOCK = 3, LINE = 4, WORD = 5;
    const Matx33d toPixels = scaling(pixels.width / shown.width, pixels.height / shown.height);
    std::vector<TypedWord> words;
    int block = 0, line = 0;
    std::istringstream rows(runPoppler(page, {"pdftotext", "-tsv", "-enc", "UTF-8"}).first.all());
    for (std::string text; std::getline(rows, text);)
    {
        std::istringstream row(text);
        row.imbue(std::locale::classic());
        int level = 0, skipped = 0;
        Rect2d box;
        row >> level >> skipped >> skipped >> skipped >> skipped >> skipped >> box.x >> box.y >> box.width >>
            box.height >> skipped >> text;
        block += level == BLOCK ? 1 : 0;
        line += level == LINE ? 1 : 0;
        if (row && level == WORD)
            words.push_back({text, transformed(toPixels, Rect2d(box.tl(), box.br())), line, block});
    }
    return withPiecesJoined(words);
}

} // namespace cv::nick::pdf
