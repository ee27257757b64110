// SPDX-License-Identifier: Apache-2.0
#include "pdf/source.hpp"

#include <qpdf/Pipeline.hh>
#include <qpdf/QPDFExc.hh>
#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QPDFWriter.hh>
#include <qpdf/QUtil.hh>

#include "codecs/cursor.hpp"
#include "codecs/failure.hpp"
#include "read/deflate.hpp"
#include "read/headers.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

class Input final : public InputSource
{
public:
    explicit Input(Bytes file) : file_(std::move(file)), cursor_(file_.storage()) {}

    const std::string& getName() const override { return name_; }
    qpdf_offset_t tell() override { return static_cast<qpdf_offset_t>(cursor_.position()); }
    void rewind() override { seek(0, SEEK_SET); }
    void unreadCh(char /*character*/) override { seek(-1, SEEK_CUR); }

    void seek(qpdf_offset_t offset, int origin) override
    {
        if (static_cast<qpdf_offset_t>(cursor_.seek(offset, origin)) < 0)
            refuse("it points before its own start");
    }

    size_t read(char* bytes, size_t count) override
    {
        last_offset = static_cast<qpdf_offset_t>(std::min(cursor_.position(), cursor_.size()));
        const size_t done = cursor_.read(bytes, count);
        cursor_.rethrow();
        return done;
    }

    qpdf_offset_t findAndSkipNextEOL() override
    {
        char next = 0;
        const auto skipWhile = [&](bool atLineEnd) {
            while (read(&next, 1) == 1)
            {
                if ((next == '\r' || next == '\n') != atLineEnd)
                    return unreadCh(next);
            }
        };
        skipWhile(false);
        const qpdf_offset_t lineEnd = tell();
        skipWhile(true);
        return lineEnd;
    }

private:
    Bytes file_;
    Cursor cursor_;
    std::string name_;
};

/// Collects small writes, and ends the stream that would pass the limit.
class Output final : public Pipeline
{
public:
    explicit Output(Storage& file, uint64_t limit = UINT64_MAX) : Pipeline("", nullptr), file_(file), room_(limit) {}

    void write(const unsigned char* bytes, size_t count) override
    {
        constexpr size_t BUFFER = 1 << 18;
        if (count > room_)
            refuse("it is too long");
        room_ -= count;
        if (pending_.append(reinterpret_cast<const char*>(bytes), count).size() >= BUFFER)
            flush();
    }

    /// qpdf calls this from destructors, where a failure could not be thrown.
    void finish() override {}
    void flush() { file_.append(std::exchange(pending_, {})); }

private:
    Storage& file_;
    uint64_t room_;
    std::string pending_;
};

std::string decoded(Object stream, qpdf_stream_decode_level_e level, uint64_t limit)
{
    MemoryStorage data;
    Output output(data, limit);
    bool filtered = false;
    if (!stream.pipeStreamData(&output, &filtered, 0, level, true) || (level != qpdf_dl_none && !filtered))
        refuseAsDamaged("one of its streams cannot be decoded");
    output.flush();
    return std::move(data.content);
}

std::shared_ptr<QPDF> opened(const Bytes& file, const std::string& password)
{
    auto document = std::make_shared<QPDF>();
    document->setSuppressWarnings(true);
    document->processInputSource(std::make_shared<Input>(file), password.c_str());
    return document;
}

/// Without the headers in front, and without what follows the last end marker, if no object does.
Bytes trimmed(const Bytes& file, bool& hasEnd)
{
    constexpr uint64_t ROOM_FOR_JUNK = 1 << 20;
    constexpr std::string_view END = "%%EOF";
    const uint64_t start = startOfPdf(file);
    uint64_t end = file.size();
    while (end - start > ROOM_FOR_JUNK &&
           longestRunOfZeros(file.text(end - ROOM_FOR_JUNK / 2, ROOM_FOR_JUNK / 2)) == ROOM_FOR_JUNK / 2)
        end -= ROOM_FOR_JUNK / 2;
    const uint64_t from = end - std::min(end - start, ROOM_FOR_JUNK);
    const std::string tail = file.text(from, end - from);
    const size_t marker = tail.rfind(END);
    hasEnd = marker != std::string::npos && tail.find(" obj", marker) == std::string::npos;
    return file.part(start, (hasEnd ? from + marker + END.size() : file.size()) - start);
}

} // namespace

Source::Source(const Bytes& file, const std::string& password) : whole_(file), file_(file), givenPassword_(password)
{
    bool hasEnd = false;
    file_ = trimmed(file, hasEnd);
    try
    {
        open(file_, password);
        isTruncated_ =
            !hasEnd && (wasRepaired_ || file_.atMost(file_.size() - 32, 32).find("startxref") == std::string::npos);
        listPages();
    }
    catch (const QPDFExc& error)
    {
        if (error.getErrorCode() == qpdf_e_password)
            refuse(password.empty() ? "it needs a password" : "the password is wrong");
        isTruncated_ = !hasEnd;
        damage = DAMAGED + error.getMessageDetail();
    }
    if (pages_.empty() && !damage.empty())
        openWithoutTrailer(password);
    damage = isTruncated_ ? TRUNCATED : damage;
    if (pages_.empty())
        refuse(damage.empty() ? "the PDF has no pages" : damage);
    lookForZeros();
    if (wasRepaired_ || !hasEnd)
        warning = "its structure is faulty, and has been repaired";
    else if (file.atMost(0, startOfPdf(file)).find(':') != std::string::npos)
        warning = "headers stand in front of the PDF, and have been passed over";
}

void Source::open(const Bytes& file, const std::string& password)
{
    // Older encryptions store a password in one byte for each letter. Many files need none, only to be changed.
    const std::vector<std::string> tries = joined<std::string>({QUtil::possible_repaired_encodings(password), {""}});
    for (size_t i = 0;; i++)
    {
        try
        {
            document_ = opened(file, tries[i]);
            password_ = tries[i];
            break;
        }
        catch (const QPDFExc& error)
        {
            if (error.getErrorCode() != qpdf_e_password || i + 1 == tries.size())
                throw;
        }
    }
    wasRepaired_ = document_->anyWarnings();
    listed_ = document_->getXRefTable();
}

void Source::listPages()
{
    Object tree = entry(document_->getRoot(), "/Pages");
    if (!entry(tree, "/Kids").isArray())
    {
        damage = DAMAGED + "its list of pages is lost";
        return;
    }
    const double stated = numberOr(entry(tree, "/Count"), 0);
    pages_ = document_->getAllPages();
    for (size_t i = 0; i < pages_.size(); i++)
    {
        if (pages_[i].isDictionary())
            continue;
        lostPages_.insert(static_cast<int>(i));
        Object empty = Object::parse("<< /Type /Page /Resources << >> >>");
        const Rect2d box = PageGeometry(i > 0 ? pages_[i - 1] : empty).box;
        empty.replaceKey("/MediaBox", Object::newArray(Object::Rectangle(0, 0, box.width, box.height)));
        empty.replaceKey("/Parent", tree);
        document_->replaceObject(pages_[i].getObjGen(), empty);
        pages_[i] = document_->getObjectByObjGen(pages_[i].getObjGen());
    }
    if (stated > static_cast<double>(pages_.size()) && document_->anyWarnings())
        damage = DAMAGED + format("only %zu of its %.0f pages can be found", pages_.size(), stated);
}

/// The trailer and the list of pages often stand at the end. qpdf can still find the objects, and the pages among them.
void Source::openWithoutTrailer(const std::string& password)
{
    try
    {
        open(Bytes::ofString(file_.all() + "\ntrailer << /Size 1 /Root << /Pages << /Kids [ ] >> >> >>\n"), password);
        for (const Object& object : document_->getAllObjects())
        {
            if (nameOf(entry(object, "/Type")) == "/Page")
                pages_.push_back(object);
        }
        Object tree = document_->makeIndirectObject(Object::parse("<< /Type /Pages /Kids [ ] /Count 0 >>"));
        Object root = document_->makeIndirectObject(Object::parse("<< /Type /Catalog >>"));
        root.replaceKey("/Pages", tree);
        document_->getTrailer().replaceKey("/Root", root);
        document_->updateAllPagesCache();
        for (const Object& page : pages_)
            document_->addPage(page, false);
    }
    catch (const QPDFExc&)
    {
        pages_.clear();
    }
}

void Source::lookForZeros()
{
    zeroed_ = findZeroedObjects(*document_, file_, listed_);
    if (!damage.empty() || !isAnyWiped())
        return;
    std::vector<Object> rest{entry(document_->getTrailer(), "/Info"), document_->getRoot()};
    for (const Object& page : pages_)
        rest.push_back(entry(page, "/Annots"));
    // The loss of a page or of its resources is told with that page.
    std::set<QPDFObjGen> own{entry(document_->getRoot(), "/Pages").getObjGen()};
    for (const Object& page : pages_)
        own.insert(page.getObjGen());
    if (reaches(
            Object::newArray(rest), [&](const Object& one) { return isWiped(one); },
            [&](const Object& one) { return one.isIndirect() && own.count(one.getObjGen()) != 0; }))
        damage = DAMAGED + "a part beside its pages is lost, such as a bookmark, a note or an attachment";
}

bool Source::isAnyWiped() const
{
    return !zeroed_.damaged.empty() || (zeroed_.hasGaps && wasRepaired_);
}

/// A repair lists only the objects that are still there.
bool Source::isWiped(Object object) const
{
    return object.isIndirect() &&
           (zeroed_.damaged.count(object.getObjGen()) != 0 || (zeroed_.hasGaps && wasRepaired_ && object.isNull()));
}

bool Source::isLost(int index, const std::set<std::string>& names)
{
    if (lostPages_.count(index) != 0 || !isAnyWiped())
        return lostPages_.count(index) != 0;
    const Object page = pages_.at(index), resources = QPDFPageObjectHelper(page).getAttribute("/Resources", false);
    std::vector<Object> holders{page, entry(page, "/Parent"), entry(page, "/Resources"), resources};
    std::vector<Object> used{entry(page, "/Contents")};
    for (const char* kind : {"/XObject", "/Font", "/Pattern", "/Shading", "/ColorSpace", "/ExtGState"})
    {
        holders.push_back(entry(resources, kind));
        for (const std::string& name : names)
            used.push_back(entry(holders.back(), name));
    }
    const auto test = [&](const Object& one) { return isWiped(one); };
    return std::any_of(holders.begin(), holders.end(), test) || reaches(Object::newArray(used), test);
}

bool Source::hasLost(Object missing)
{
    return missing.isIndirect() && document_->anyWarnings() &&
           (!damage.empty() || listed_.count(missing.getObjGen()) != 0);
}

bool Source::isSound() const
{
    constexpr uint64_t LINE_ENDS = 8;
    return warning.empty() && damage.empty() && !document_->anyWarnings() && whole_.size() - file_.size() <= LINE_ENDS;
}

bool Source::hasFaultyHints() const
{
    // The hints describe the whole file as it was written, and `document_` has been trimmed and edited.
    const std::shared_ptr<QPDF> written = opened(whole_, password_);
    return written->isLinearized() && !written->checkLinearization();
}

bool Source::needsPassword() const
{
    try
    {
        if (!password_.empty())
            opened(file_, "");
        return false;
    }
    catch (const QPDFExc&)
    {
        return true;
    }
}

std::shared_ptr<QPDF> newDocument()
{
    auto document = std::make_shared<QPDF>();
    document->setSuppressWarnings(true);
    document->emptyPDF();
    return document;
}

void write(QPDF& document, Storage& file, const std::function<void(QPDFWriter&)>& configure)
{
    Output output(file);
    QPDFWriter writer(document);
    writer.setOutputPipeline(&output);
    writer.setDecodeLevel(qpdf_dl_none);
    writer.setNewlineBeforeEndstream(true);
    if (configure)
        configure(writer);
    writer.write();
    output.flush();
}

std::string rawDataOf(Object stream)
{
    return decoded(stream, qpdf_dl_none, UINT64_MAX);
}

bool isImageCodec(const std::string& filter)
{
    static const std::set<std::string> CODECS{"/DCTDecode",   "/JPXDecode", "/CCITTFaxDecode",
                                              "/JBIG2Decode", "/DCT",       "/CCF"};
    return CODECS.count(filter) != 0;
}

std::string dataOf(Object stream, uint64_t limit, uint64_t expected)
{
    const std::vector<Object> filters = itemsOf(entry(stream, "/Filter"));
    const std::vector<Object> parameters = itemsOf(entry(stream, "/DecodeParms"));
    std::string data = rawDataOf(stream);
    for (size_t i = 0; i < filters.size() && !data.empty() && !isImageCodec(nameOf(filters[i])); i++)
    {
        const std::string filter = nameOf(filters[i]);
        const Object given = i < parameters.size() ? parameters[i] : Object::newNull();
        if (filter == "/Crypt")
            continue;
        if (filter == "/FlateDecode" || filter == "/Fl")
            checkDeflate(data, limit, expected);
        const auto scratch = newDocument();
        Object step = scratch->newStream();
        Object settings = Object::newDictionary();
        for (const char* key : {"/Predictor", "/Colors", "/BitsPerComponent", "/Columns", "/EarlyChange"})
        {
            if (entry(given, key).isInteger())
                settings.replaceKey(key, Object::newInteger(entry(given, key).getIntValue()));
        }
        step.replaceStreamData(data, Object::newName(filter),
                               settings.getKeys().empty() ? Object::newNull() : settings);
        try
        {
            data = decoded(step, qpdf_dl_specialized, limit);
        }
        catch (const std::runtime_error&)
        {
            refuseAsDamaged("its data cannot be decoded with the filter " + filter.substr(1));
        }
    }
    return data;
}

} // namespace cv::nick::pdf
