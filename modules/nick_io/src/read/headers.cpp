// SPDX-License-Identifier: Apache-2.0
#include "read/headers.hpp"

#include <cmath>
#include <map>
#include <string_view>

#include "codecs/failure.hpp"

namespace cv::nick {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view CODESTREAM = "\xff\x4f\xff\x51", SPACES = " \t\r\n", DIGITS = "0123456789";

/// Reads the next number of a PNM header, and moves `at` behind it. Gives -1 if something else comes first.
int64_t nextNumber(const std::string& text, size_t& at)
{
    while ((at = text.find_first_not_of(SPACES, at)) != std::string::npos && text[at] == '#')
        at = text.find_first_of("\r\n", at);
    const size_t start = at;
    at = text.find_first_not_of(DIGITS, start);
    constexpr size_t LONGEST = 15;
    return at == std::string::npos || at == start || at - start > LONGEST ? -1
                                                                          : std::stoll(text.substr(start, at - start));
}

/// "BM" and "P1" also begin ordinary notes, so these two formats need more than a signature.
bool isBmp(const std::string& start)
{
    return start.size() >= 18 && start.compare(0, 2, "BM") == 0 && start.compare(15, 3, "\0\0\0"sv) == 0;
}

bool isPnm(const std::string& start)
{
    size_t at = 2;
    return start.size() > 2 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6' &&
           SPACES.find(start[2]) != std::string::npos && nextNumber(start, at) >= 0 && nextNumber(start, at) >= 0;
}

struct Span
{
    uint64_t start = 0, end = 0;
};

/// The content of the first box of each name in a part of a JPEG 2000 file. A UUID is part of the name.
std::map<std::string, Span> boxesIn(const Bytes& file, Span span)
{
    std::map<std::string, Span> boxes;
    // Some writers pad the file behind the codestream.
    for (uint64_t at = span.start; at < span.end && boxes.count("jp2c") == 0;)
    {
        const uint64_t stated = file.bigEndian(at, 4), head = stated == 1 ? 16 : 8;
        const uint64_t length = stated == 0 ? span.end - at : stated == 1 ? file.bigEndian(at + 8, 8) : stated;
        if (length > span.end - at)
            refuse(TRUNCATED);
        if (length < head)
            refuseAsDamaged("a box is shorter than its header");
        const std::string name = file.text(at + 4, 4);
        const uint64_t uuid = name == "uuid" && length >= head + 16 ? 16 : 0;
        boxes.emplace(name + file.text(at + head, uuid), Span{at + head + uuid, at + length});
        at += length;
    }
    return boxes;
}

Size2d resolutionOfJpeg2000(const Bytes& file, Span header)
{
    std::map<std::string, Span> boxes = boxesIn(file, boxesIn(file, header)["res "]);
    const uint64_t at = boxes[boxes.count("resc") != 0 ? "resc" : "resd"].start;
    const auto perMetre = [&](int axis) {
        return static_cast<double>(file.bigEndian(at + 4 * axis, 2)) /
               std::max(static_cast<double>(file.bigEndian(at + 4 * axis + 2, 2)), 1.0) *
               std::pow(10, static_cast<int8_t>(file.bigEndian(at + 8 + axis, 1)));
    };
    return at == 0 ? Size2d() : dpiFromMetres(perMetre(1), perMetre(0));
}

/** OpenJPEG decodes zeros like any other data. A sound codestream has a long run of them only where packets are empty,
with a byte for each, or where the arithmetic coder is bypassed. */
bool hasZeroedPackets(std::string_view codestream)
{
    // An even gradient gives runs of 200 bytes, and a disk loses at least 512.
    constexpr size_t LONGEST_BY_CHANCE = 400, BYPASSED_BLOCK = 64 * 64 / 8;
    const Bytes head = Bytes::ofString(std::string(codestream.substr(0, 1 << 16)));
    uint64_t style = 2;
    while (style + 16 < head.size() && head.bigEndian(style, 2) != 0xff52)
        style += 2 + head.bigEndian(style + 2, 2);
    if (style + 16 >= head.size())
        return false;
    const auto byte = [&](uint64_t at) { return head.bigEndian(style + at, 1); };
    const uint64_t levels = byte(9), tileWidth = head.bigEndian(24, 4), tileHeight = head.bigEndian(28, 4);
    double precincts = 0;
    for (uint64_t level = 0; level <= levels; level++)
    {
        const uint64_t exponents = (byte(4) & 1) != 0 ? byte(14 + level) : 0xff;
        const auto along = [&](uint64_t side, uint64_t exponent) {
            return std::ceil(std::ldexp(static_cast<double>(side), -static_cast<int>(exponent + levels - level)));
        };
        precincts += along(tileWidth, exponents & 15) * along(tileHeight, exponents >> 4);
    }
    const double packets = precincts * static_cast<double>(head.bigEndian(style + 6, 2) * head.bigEndian(40, 2));
    const size_t allowed = LONGEST_BY_CHANCE + ((byte(12) & 1) != 0 ? 2 * BYPASSED_BLOCK : 0);
    const std::string_view data = codestream.substr(codestream.find("\xff\x93"));
    return static_cast<double>(longestRunOfZeros(data)) > packets + static_cast<double>(allowed);
}

} // namespace

size_t startOfPdf(const Bytes& file)
{
    constexpr uint64_t ROOM_FOR_HEADERS = 1 << 15, ROOM_FOR_COMMENTS = 1 << 10;
    constexpr std::string_view SIGNATURE = "%PDF-";
    const std::string start = file.atMost(0, ROOM_FOR_HEADERS);
    const size_t at = start.find(SIGNATURE);
    if (at == std::string::npos || at == start.find_first_not_of(" \t\r\n\xef\xbb\xbf"))
        return at;
    // An archive has zeros before its first file, and a note that mentions the signature has no object behind it.
    const bool isWrapped = start.find('\0') > at && start[at - 1] == '\n' &&
                           file.atMost(at, ROOM_FOR_COMMENTS).find(" 0 obj") != std::string::npos;
    return isWrapped ? at : std::string::npos;
}

std::string formatOf(const Bytes& file)
{
    constexpr uint64_t ROOM_FOR_COMMENTS = 4096;
    const std::string start = file.atMost(0, ROOM_FOR_COMMENTS);
    struct Signature
    {
        size_t offset;
        std::string_view bytes;
        const char* format;
    };
    static const std::vector<Signature> SIGNATURES{
        {0, "\x89PNG", "PNG"},      {0, "\xff\xd8\xff", "JPEG"},  {0, "II*\0"sv, "TIFF"},  {0, "MM\0*"sv, "TIFF"},
        {0, "II+\0"sv, "TIFF"},     {0, "MM\0+"sv, "TIFF"},       {8, "WEBPVP8", "WebP"},  {0, "GIF87a", "GIF"},
        {0, "GIF89a", "GIF"},       {4, "jP  \r\n", "JPEG 2000"}, {4, "ftyphei", "HEIF"},  {0, CODESTREAM, "JPEG 2000"},
        {4, "ftypmif1", "HEIF"},    {4, "ftypavif", "AVIF"},      {0, "P7\nWIDTH", "PAM"}, {0, "\xff\x0a", "JPEG XL"},
        {4, "JXL \r\n", "JPEG XL"}, {4, "ftyphev", "HEIF"},       {4, "ftypmsf1", "HEIF"}};
    for (const auto& [offset, bytes, format] : SIGNATURES)
    {
        if (start.size() > offset && start.compare(offset, bytes.size(), bytes) == 0)
            return format;
    }
    return isBmp(start) ? "BMP" : isPnm(start) ? "PNM" : startOfPdf(file) != std::string::npos ? "PDF" : "";
}

Placement parseExif(const std::string& exif)
{
    constexpr uint64_t ORIENTATION = 274, X_RESOLUTION = 282, Y_RESOLUTION = 283, UNIT = 296, SHORT = 3, RATIONAL = 5;
    const Bytes bytes = Bytes::ofString(exif.compare(0, 6, "Exif\0\0"sv) == 0 ? exif.substr(6) : exif);
    const bool little = bytes.atMost(0, 2) == "II";
    const auto number = [&](uint64_t at, unsigned count) {
        return little ? bytes.littleEndian(at, count) : bytes.bigEndian(at, count);
    };
    std::map<uint64_t, double> values{{UNIT, 2}};
    try
    {
        const uint64_t directory = number(4, 4);
        for (uint64_t i = 0, count = number(directory, 2); i < count; i++)
        {
            const uint64_t entry = directory + 2 + 12 * i, tag = number(entry, 2), type = number(entry + 2, 2);
            const uint64_t field = number(entry + 8, type == SHORT ? 2 : 4);
            values[tag] = static_cast<double>(field);
            if (type == RATIONAL && field + 8 <= bytes.size())
                values[tag] = static_cast<double>(number(field, 4)) / std::max<double>(number(field + 4, 4), 1);
        }
    }
    catch (const std::runtime_error&)
    {
        // Harmless: the entries before the damage still count.
    }
    const double perInch = values[UNIT] == 2 ? 1 : values[UNIT] == 3 ? 2.54 : 0;
    return {Size2d(values[X_RESOLUTION], values[Y_RESOLUTION]) * perInch,
            values[ORIENTATION] <= 8 ? static_cast<int>(values[ORIENTATION]) : 1};
}

Header parseBmp(const Bytes& file, const ReadRequest& request)
{
    constexpr uint64_t OS2_HEADER = 12, PLAIN_HEADER = 40, HEADER_WITH_ALPHA = 56, RLE8 = 1, RLE4 = 2, MASKS = 3;
    const auto field = [&](uint64_t at) { return file.littleEndian(at, 4); };
    const auto side = [&](uint64_t at) { return std::abs(int64_t{static_cast<int32_t>(field(at))}); };
    const bool isOs2 = field(14) == OS2_HEADER;
    Header header;
    header.size = isOs2 ? request.checkedSize(file.littleEndian(18, 2), file.littleEndian(20, 2))
                        : request.checkedSize(side(18), side(22));
    header.hasAlpha = field(14) >= HEADER_WITH_ALPHA && field(66) != 0;
    if (!isOs2)
        header.placement.dpi = dpiFromMetres(static_cast<double>(field(38)), static_cast<double>(field(42)));
    const uint64_t rowBytes = (header.size.width * file.littleEndian(isOs2 ? 24 : 28, 2) + 31) / 32 * 4;
    const bool hasRuns = !isOs2 && (field(30) == RLE8 || field(30) == RLE4);
    file.require(field(10) + (hasRuns ? field(34) : rowBytes * header.size.height));
    // ImageMagick encodes each row's padding too, which OpenCV would wrap into the next row.
    if (hasRuns && header.size.width % 8 != 0)
        header.patches[18] = alignSize(header.size.width, 8);
    // OpenCV looks for the masks of 16-bit pixels behind the header, where only the plain one has them.
    if (!isOs2 && field(30) == MASKS && file.littleEndian(28, 2) == 16)
        header.patches[14] = PLAIN_HEADER;
    return header;
}

Header parsePnm(const Bytes& file, const ReadRequest& request)
{
    constexpr uint64_t LONGEST_HEADER = 1 << 16;
    const std::string text = file.atMost(0, LONGEST_HEADER);
    if (!isPnm(text))
        refuseAsDamaged("its header has no size");
    const int kind = text[1] - '0';
    size_t at = 2;
    const int64_t width = nextNumber(text, at), height = nextNumber(text, at);
    const int64_t white = kind % 3 == 1 ? 1 : nextNumber(text, at);
    Header header;
    header.size = request.checkedSize(width, height);
    if (white < 1 || white > 65535)
        refuseAsDamaged("its header has no white from 1 to 65535");

    const int64_t samples = width * height * (kind % 3 == 0 ? 3 : 1);
    const bool isText = kind <= 3;
    const int64_t leastBytes = kind == 4 ? (width + 7) / 8 * height : samples * (white > 255 ? 2 : 1);
    file.require(at + 1 + (isText && kind != 1 ? 2 * samples - 1 : leastBytes));
    if (!isText && isPnm(file.atMost(at + 1 + leastBytes, LONGEST_HEADER)))
        refuse("it holds several images, and only TIFF is read page by page; split it first");
    if (kind > 4 && white < 255)
        header.gain = 255.0 / static_cast<double>(white);
    return header;
}

Header parseWebp(const Bytes& file, const ReadRequest& request)
{
    Header header;
    const uint64_t end = file.littleEndian(4, 4) + 8;
    for (uint64_t at = 12; at + 8 <= end;)
    {
        const std::string name = file.text(at, 4);
        const uint64_t length = file.littleEndian(at + 4, 4), content = at + 8;
        const auto bits = [&](int first, int count) {
            return file.littleEndian(content + first / 8, 4) >> first % 8 & ((1U << count) - 1);
        };
        if (name == "VP8X")
            header.size = request.checkedSize(bits(32, 24) + 1, bits(56, 24) + 1);
        else if (name == "VP8 ")
            header.size = request.checkedSize(bits(48, 14), bits(64, 14));
        else if (name == "VP8L")
            header.size = request.checkedSize(bits(8, 14) + 1, bits(22, 14) + 1);
        else if (name == "ANIM")
            refuse("it is an animation, not a page");
        else if (name == "ICCP")
            header.profile = file.text(content, length);
        else if (name == "EXIF")
            header.placement = parseExif(file.text(content, length));
        file.require(content + length);
        if (name == "VP8 " || name == "VP8L")
            std::tie(header.start, header.end) = std::pair(content, content + length);
        at = content + length + length % 2;
    }
    if (header.size.empty())
        refuseAsDamaged("it holds no picture");
    return header;
}

Header parseJpeg2000(const Bytes& file, const ReadRequest& request)
{
    Header header;
    Span stream{0, file.size()};
    if (file.text(0, 4) != CODESTREAM)
    {
        std::map<std::string, Span> boxes = boxesIn(file, stream);
        const Span exif = boxes["uuidJpgTiffExif->JP2"];
        header.placement = parseExif(file.text(exif.start, exif.end - exif.start));
        if (const Size2d dpi = resolutionOfJpeg2000(file, boxes["jp2h"]); !dpi.empty())
            header.placement.dpi = dpi;
        stream = boxes["jp2c"];
    }
    if (stream.end - stream.start < 24)
        refuse(TRUNCATED);
    const auto side = [&](uint64_t at) {
        return static_cast<uint32_t>(file.bigEndian(stream.start + at, 4) - file.bigEndian(stream.start + at + 8, 4));
    };
    header.size = request.checkedSize(side(8), side(12));
    const std::string content = file.text(stream.start, stream.end - stream.start);
    const size_t marker = content.rfind("\xff\xd9");
    // The packets cannot hold this marker, but a comment or a table of lengths before them can.
    if (marker == std::string::npos || marker < content.find("\xff\x93"))
        refuse(TRUNCATED);
    header.end = stream.start + marker + 2;
    if (hasZeroedPackets(std::string_view(content).substr(0, marker)))
        refuseAsDamaged(ZEROED);
    // Another box would begin with its length and its name.
    const bool isLast = file.atMost(stream.end, 8).find_first_not_of('\0') == std::string::npos;
    if (const uint64_t end = isLast ? file.size() : stream.end; header.end < end)
        header.warning = format("it has %zu bytes of padding", static_cast<size_t>(end - header.end));
    return header;
}

} // namespace cv::nick
