// SPDX-License-Identifier: Apache-2.0
#include "ocr/pix.hpp"

#include <cstring>

#include <allheaders.h>

namespace cv::nick {
namespace {

OwnedPix own(Pix* pix)
{
    if (pix == nullptr)
        CV_Error(Error::StsNoMem, "there is not enough memory for Tesseract's copy of the image");
    return OwnedPix(pix);
}

} // namespace

void PixDeleter::operator()(Pix* pix) const
{
    pixDestroy(&pix);
}

OwnedPix greyPix(const Mat1b& grey)
{
    OwnedPix pix = own(pixCreate(grey.cols, grey.rows, 8));
    for (int y = 0; y < grey.rows; y++)
        std::memcpy(pixGetData(pix.get()) + std::ptrdiff_t{y} * pixGetWpl(pix.get()), grey[y], grey.cols);
    pixEndianByteSwap(pix.get()); // Leptonica keeps the first pixel in a word's highest byte
    return pix;
}

OwnedPix binaryPix(const Mat1b& binary)
{
    return own(pixThresholdToBinary(greyPix(binary).get(), 128));
}

} // namespace cv::nick
