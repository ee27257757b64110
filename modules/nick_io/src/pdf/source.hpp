// SPDX-License-Identifier: Apache-2.0
// A PDF that qpdf has opened, and what qpdf found wrong with it.
#pragma once

#include <set>

#include <qpdf/QPDF.hh>

#include "pdf/geometry.hpp"
#include "pdf/zeroed_objects.hpp"

class QPDFWriter;

namespace cv::nick::pdf {

/// It serves one thread at a time.
class Source
{
public:
    Source(const Bytes& file, const std::string& password);

    QPDF& document() { return *document_; }
    /// An empty page stands in for one that is lost.
    const std::vector<Object>& pages() const { return pages_; }
    /// Whether damage has taken the page, or something that it shows. `names` are those that its content uses.
    bool isLost(int index, const std::set<std::string>& names);

    /// As those of Document.
    std::string warning, damage;

    /// Whether damage has taken an object that is missing. Otherwise its writer never stored it.
    bool hasLost(Object missing);
    /// False for a file that has only an owner's password.
    bool needsPassword() const;
    const std::string& givenPassword() const { return givenPassword_; }

    const Bytes& bytes() const { return whole_; }
    /// Whether the file can be passed on as it is: nothing stands around it, and nothing has had to be repaired so far.
    bool isSound() const;
    /// Whether it is linearised, with hints for fast web view that do not fit it.
    bool hasFaultyHints() const;

private:
    void open(const Bytes& file, const std::string& password);
    void openWithoutTrailer(const std::string& password);
    void listPages();
    void lookForZeros();
    bool isAnyWiped() const;
    bool isWiped(Object object) const;

    Bytes whole_, file_;
    std::string givenPassword_;
    std::string password_; ///< in the encoding that opened it
    std::shared_ptr<QPDF> document_;
    std::vector<Object> pages_;
    std::set<int> lostPages_;
    ObjectTable listed_; ///< as it was before qpdf had to repair it for any object
    bool wasRepaired_ = false, isTruncated_ = false;
    ZeroedObjects zeroed_;
};

/// One without pages.
std::shared_ptr<QPDF> newDocument();

/// Writes the streams as they are, but compresses those that are plain. The caller may set more through `configure`.
void write(QPDF& document, Storage& file, const std::function<void(QPDFWriter&)>& configure = {});

/// As it is stored, but decrypted.
std::string rawDataOf(Object stream);

bool isImageCodec(const std::string& filter);

/** Undoes the filters that are no image codec. Throws if they find damage, or if there are more than `limit` bytes.
`expected` is as in checkDeflate(). */
std::string dataOf(Object stream, uint64_t limit, uint64_t expected = UINT64_MAX);

/// A limit for the streams that are no pictures.
constexpr uint64_t LONGEST_STREAM = 1 << 28;

} // namespace cv::nick::pdf
