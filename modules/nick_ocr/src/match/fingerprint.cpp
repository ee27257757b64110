// SPDX-License-Identifier: Apache-2.0
#include "match/fingerprint.hpp"

#include <array>
#include <cstring>

#include "support/images/checks.hpp"
#include "support/images/host.hpp"

namespace cv::nick::match {
namespace {

constexpr uint16_t VERSION = 1;
constexpr std::array<char, 4> MAGIC{'N', 'K', 'F', 'P'};
constexpr int LEVEL = 64, PER_BYTE = 4; // the ink has four levels, this far apart
/// The fixed-point scales of a landmark's place and size.
constexpr float FRACTION = 8, SIZE_FRACTION = 512;

// The module runs only on little-endian processors, and these structs have no padding, so they are stored as they are.
struct Header
{
    std::array<char, 4> magic;
    uint16_t version, width, height, landmarks;
};

struct StoredLandmark
{
    uint16_t x, y, size, quarterTurns;
    uint64_t descriptor;
};

template <class Value>
void append(std::vector<uchar>& bytes, const Value& value)
{
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
}

/// Run-length codes the ink: four pixels make a byte, and a byte of 0 is followed by the number of further such bytes.
void appendInk(std::vector<uchar>& bytes, const Mat1b& ink)
{
    bool isInRun = false;
    for (size_t first = 0; first < ink.total(); first += PER_BYTE)
    {
        int four = 0;
        for (size_t i = 0; i < PER_BYTE && first + i < ink.total(); i++)
            four |= std::min((ink[0][first + i] + LEVEL / 2) / LEVEL, 3) << 2 * i;
        if (four == 0 && isInRun && bytes.back() < UCHAR_MAX)
        {
            bytes.back()++;
            continue;
        }
        isInRun = four == 0;
        bytes.insert(bytes.end(), isInRun ? 2 : 1, static_cast<uchar>(four));
    }
}

/// Reads an image of this size and advances `bytes`. Returns false if they hold none. Without `fills`, `ink` stays
/// empty.
bool readInk(const uchar*& bytes, const uchar* end, Size size, bool fills, Mat1b& ink)
{
    const size_t pixels = size.area();
    if (fills && pixels > 0)
        ink = Mat1b::zeros(size);
    size_t first = 0;
    while (bytes < end && first < pixels)
    {
        const int four = *bytes++;
        if (four == 0 && bytes == end)
            return false;
        for (size_t i = 0; i < PER_BYTE && first + i < ink.total(); i++)
            ink[0][first + i] = static_cast<uchar>((four >> 2 * i & 3) * LEVEL);
        first += PER_BYTE * (four == 0 ? size_t{1} + *bytes++ : 1);
    }
    return first >= pixels && first < pixels + PER_BYTE;
}

} // namespace

Mat1b encode(const Fingerprint& print)
{
    const auto word = [](auto value) { return saturate_cast<uint16_t>(value); };
    std::vector<uchar> bytes;
    append(bytes, Header{MAGIC, VERSION, word(print.ink.cols), word(print.ink.rows),
                         word(static_cast<int>(print.landmarks.size()))});
    for (const Landmark& one : print.landmarks)
        append(bytes, StoredLandmark{word(one.place.x * FRACTION), word(one.place.y * FRACTION),
                                     word(one.size * SIZE_FRACTION), word(one.quarterTurns), one.descriptor});
    appendInk(bytes, print.ink);
    appendInk(bytes, print.unreliable);
    return Mat1b(bytes, true).reshape(1, 1);
}

Fingerprint decode(const char* function, const std::string& argument, InputArray bytes, bool withInk)
{
    constexpr size_t MAX_PIXELS = 4'000'000, MAX_LANDMARKS = 4000;
    const auto reject = [&](const std::string& what) {
        rejectArgument(function, argument, what, "the bytes that fingerprint() gave");
    };
    const Mat all = bytes.empty() ? Mat() : onHost(bytes).clone();
    Header header{};
    if (all.type() == CV_8UC1 && all.total() >= sizeof header)
        std::memcpy(&header, all.data, sizeof header);
    if (header.magic != MAGIC)
        reject(all.empty() ? "empty" : "no fingerprint");
    if (header.version != VERSION)
        reject(format("a fingerprint of version %d, from a later release", header.version));
    const size_t pixels = size_t{header.width} * header.height,
                 inkStart = sizeof header + header.landmarks * sizeof(StoredLandmark);
    if (pixels > MAX_PIXELS || header.landmarks > MAX_LANDMARKS || inkStart > all.total() ||
        (pixels == 0 && header.landmarks > 0))
        reject("a damaged fingerprint");
    Fingerprint print;
    for (size_t at = sizeof header; at < inkStart; at += sizeof(StoredLandmark))
    {
        StoredLandmark one{};
        std::memcpy(&one, all.data + at, sizeof one);
        print.landmarks.push_back({Point2f(one.x, one.y) / FRACTION,
                                   std::max(static_cast<float>(one.size) / SIZE_FRACTION, 1.F), one.quarterTurns % 4,
                                   one.descriptor});
    }
    const uchar *next = all.data + inkStart, *end = all.data + all.total();
    const Size size(header.width, header.height);
    if (!readInk(next, end, size, withInk, print.ink) || !readInk(next, end, coarse(size), withInk, print.unreliable) ||
        next != end)
        reject("a damaged fingerprint");
    return print;
}

} // namespace cv::nick::match
