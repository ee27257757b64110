// SPDX-License-Identifier: Apache-2.0
// What a PDF's page draws, found by following its operators without drawing anything.
#pragma once

#include <cmath>
#include <set>

#include "pdf/geometry.hpp"

namespace cv::nick::pdf {

struct PlacedImage
{
    Object image;
    Matx33d placement; ///< from its unit square to the page's units
    bool isMask;       ///< it gives the shape of what is drawn, as the text of a copier's scan does
};

constexpr int INVISIBLE_TEXT = 3; ///< a mode of Tr

/// An operator that paints, or that chooses the paint.
struct Mark
{
    enum Kind
    {
        TEXT,
        PATH, ///< or a shading
        IMAGE,
        FORM,
        PAINT ///< a colour, or a set of graphics parameters
    };

    Kind kind;
    size_t start, end;      ///< among the bytes of its stream
    std::string blank = {}; ///< operators that do all that it does, but for the painting
    std::string name = {};  ///< of its XObject
    Object object = {};     ///< that XObject; not set for an inline image
    int inner = 0;          ///< a form's place in Content::streams
    Matx33d matrix = {};    ///< to the page's units
    Rect2d box = {};        ///< in those, and on the page

    Object layer = Object::newNull(); ///< an array of those that it belongs to, or null
    bool isOptional = false;          ///< it belongs to a layer that the reader can switch
    bool isTranslucent = false;       ///< or blended
    bool isWhite = false;             ///< or so pale that it would not show on paper
    bool isClipped = false;
    bool runsOff = false;   ///< the edge of the page hides some or all of it
    bool isPicture = false; ///< an image, or a path that is filled with one
    bool isSolid = false;   ///< an image that hides all that lies in its box
    bool isPanel = false;   ///< an opaque fill of so few sides that it probably does the same

    int textMode = 0;
    bool isHidden = false;   ///< text that is invisible or lies under a scan, as OCR leaves it
    bool startsLine = false; ///< it does not go on from where the text before it ended
    Matx33d line = {};       ///< the text matrix at the start of its line
    double drop = 0;         ///< by which the operator itself moves to the next line
    double size = 0;         ///< of its type, in the page's units

    bool paints() const { return kind <= IMAGE && !isHidden && !box.empty(); }
    /// Whether this text runs along an edge of the page.
    bool isLevel() const;
    /// The text matrix that puts its line where `move` takes it on the page.
    Matx33d startOfLine(const Matx33d& move) const;
};

/// The page's own operators, or one use of a form.
struct Stream
{
    Object form, resources;
    std::shared_ptr<const std::string> data;
    std::vector<int> marks = {};
};

struct Content
{
    PageGeometry geometry;
    /// In the order of painting. A page that has too many has none here, and is not complete.
    std::vector<Mark> marks = {};
    std::vector<Stream> streams = {};
    bool isComplete = true;

    std::vector<PlacedImage> images = {};       ///< with their masks
    Object layerOfPictures = Object::newNull(); ///< the layer of a scan that shows; its marks count as not optional
    bool hasInlineImages = false;               ///< large ones, which `images` lacks
    size_t pathSegments = 0;
    size_t letterSegments = 0; ///< those that are curved or short, as in the outline of a letter

    size_t visibleBytes = 0, hiddenBytes = 0; ///< of text
    bool hasOurText = false;                  ///< a text layer that this module has written
    double smallestType = HUGE_VAL;           ///< in the page's units
    std::vector<Object> visibleFonts = {};

    std::vector<Object> forms = {};       ///< and patterns, that the page draws
    std::vector<Object> annotations = {}; ///< those that show something
    std::set<std::string> names = {}, operators = {};
    std::vector<Object> missing = {}; ///< the XObjects that are named but not there

    /// The share of the page that lies under images.
    double coverage() const;
    /// Pictures alone, or a large one that has little typed text on it, such as a footer or a stamp.
    bool isScan() const;
    /// Whether it has pictures or outlines that could show words.
    bool mayShowUntypedWords() const;
};

/// The runs of text that stand on one baseline, as ranges of marks.
std::vector<Range> linesOf(const Content& content);

/// The flags of an annotation, as in table 165 of ISO 32000-1.
constexpr int ANNOTATION_INVISIBLE = 1, ANNOTATION_HIDDEN = 2, ANNOTATION_PRINT = 4, ANNOTATION_NO_VIEW = 32,
              ANNOTATION_TOGGLE_NO_VIEW = 256;

int flagsOf(const Object& annotation);

/// Throws if a stream of the page is damaged.
Content contentOf(const Object& page);

/// The same for an annotation's appearance, in its own units.
Content contentOfForm(const Object& form, const PageGeometry& page);

} // namespace cv::nick::pdf
