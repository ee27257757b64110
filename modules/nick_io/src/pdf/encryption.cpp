// SPDX-License-Identifier: Apache-2.0
#include "pdf/encryption.hpp"

#include <array>
#include <bitset>

#include <qpdf/QPDFWriter.hh>
#include <qpdf/QUtil.hh>

#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

constexpr std::array RIGHTS{&QPDF::allowAccessibility,    &QPDF::allowExtractAll,  &QPDF::allowModifyAssembly,
                            &QPDF::allowModifyAnnotation, &QPDF::allowModifyForm,  &QPDF::allowModifyOther,
                            &QPDF::allowPrintLowRes,      &QPDF::allowPrintHighRes};
using Rights = std::bitset<RIGHTS.size()>;

struct Protection
{
    explicit Protection(Source& original) : source(&original), needsPassword(original.needsPassword())
    {
        QPDF& document = original.document();
        int revision = 0, flags = 0, version = 0;
        QPDF::encryption_method_e streams{}, strings{}, files{};
        document.isEncrypted(revision, flags, version, streams, strings, files);
        const Object metadata = entry(entry(document.getTrailer(), "/Encrypt"), "/EncryptMetadata");
        cipher = {document.getEncryptionKey().size(), streams == QPDF::e_aes || streams == QPDF::e_aesv3, revision};
        hidesMetadata = Object(metadata).isNull() || isTrue(metadata);
        for (size_t i = 0; i < RIGHTS.size(); i++)
            rights[i] = (document.*RIGHTS.at(i))();
    }

    bool isAsGoodAs(const Protection& other) const
    {
        // The owner's password has opened this one, so its reader's password may be one that does not open the other.
        const bool admitsOthers = source != other.source && !source->document().userPasswordMatched();
        return (!other.needsPassword || (needsPassword && !admitsOthers)) && cipher >= other.cipher &&
               (hidesMetadata || !other.hidesMetadata) && (rights & ~other.rights).none();
    }

    Source* source;
    bool needsPassword, hidesMetadata = true;
    std::tuple<size_t, bool, int> cipher;
    Rights rights;
};

std::string randomPassword()
{
    std::string bytes(24, '\0');
    QUtil::initializeWithRandomBytes(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size());
    return QUtil::hex_encode(bytes);
}

} // namespace

std::string encryptLike(const std::vector<Source*>& originals, const QPDF& document, QPDFWriter& writer)
{
    const std::vector<Protection> all = mapped(originals, [](Source* original) { return Protection(*original); });
    const Protection* best = &all.front();
    for (const Protection& one : all)
        best = best->isAsGoodAs(one) || !one.isAsGoodAs(*best) ? best : &one;
    if (std::all_of(all.begin(), all.end(), [&](const Protection& one) { return best->isAsGoodAs(one); }))
    {
        if (&best->source->document() != &document)
            writer.copyEncryptionParameters(best->source->document());
        return {};
    }

    std::string password;
    Rights rights = Rights().set();
    for (const Protection& one : all)
    {
        password = password.empty() && one.needsPassword ? one.source->givenPassword() : password;
        rights &= one.rights;
    }
    const bool isOwner = !password.empty() && std::all_of(originals.begin(), originals.end(), [&](Source* original) {
        return original->document().ownerPasswordMatched() && original->givenPassword() == password;
    });
    writer.setR6EncryptionParameters(password.c_str(), (isOwner ? password : randomPassword()).c_str(), rights[0],
                                     rights[1], rights[2], rights[3], rights[4], rights[5],
                                     !rights[6]  ? qpdf_r3p_none
                                     : rights[7] ? qpdf_r3p_full
                                                 : qpdf_r3p_low,
                                     true);
    return "the inputs are protected in different ways, so the PDF is encrypted anew with the restrictions of all; "
           "their other passwords do not apply to it";
}

} // namespace cv::nick::pdf
