// SPDX-License-Identifier: Apache-2.0
#include "engines/tesseract/pix.hpp"

#include <allheaders.h>
#include <opencv2/imgproc.hpp>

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

OwnedPix picturePix(const Mat& picture)
{
    const bool isGrey = picture.channels() == 1;
    OwnedPix pix = own(pixCreate(picture.cols, picture.rows, isGrey ? 8 : 32));
    const Mat rows(picture.size(), isGrey ? CV_8UC1 : CV_8UC4, pixGetData(pix.get()),
                   pixGetWpl(pix.get()) * sizeof(l_uint32));
    if (isGrey)
        picture.copyTo(rows);
    else
        cvtColor(picture, rows, COLOR_BGR2RGBA);
    pixEndianByteSwap(pix.get()); // Leptonica keeps the first pixel in a word's highest byte
    return pix;
}

OwnedPix binaryPix(const Mat1b& binary)
{
    return own(pixThresholdToBinary(picturePix(binary).get(), 128));
}

} // namespace cv::nick
