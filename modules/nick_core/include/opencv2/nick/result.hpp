// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_RESULT_HPP
#define OPENCV_NICK_RESULT_HPP

#include <vector>

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

//! A word or a line.
struct CV_EXPORTS_W_SIMPLE TextBox
{
    CV_WRAP TextBox() : confidence(0), line(0), paragraph(0) {}
    TextBox(const String& text_, Rect box_, float confidence_ = 0, int line_ = 0, int paragraph_ = 0)
        : text(text_), box(box_), confidence(confidence_), line(line_), paragraph(paragraph_)
    {}

    CV_PROP_RW String text;      //!< UTF-8
    CV_PROP_RW Rect box;         //!< in the caller's image
    CV_PROP_RW float confidence; //!< from 0 to 100
    CV_PROP_RW int line;         //!< the index in OCRResult::lines
    CV_PROP_RW int paragraph;    //!< counted from 0
    CV_PROP_RW String language;  //!< as OCR::create() names it; for a line, that of most of its words; may be empty
};

//! What a part of a page holds.
enum RegionType
{
    REGION_TEXT = 0,    //!< lines of one size in one column
    REGION_TABLE = 1,   //!< lines, which OCRResult::cells also has cell by cell
    REGION_PICTURE = 2, //!< a photograph, a halftone or a drawing
    REGION_RULE = 3,    //!< a straight line that is no part of a table
    REGION_UNREAD = 4   //!< ink that looks like text, and could not be read
};

//! What a region of text is for. Each paragraph of the region has that role.
enum RegionRole
{
    ROLE_PARAGRAPH = 0, //!< running text, and whatever has no other role
    ROLE_TITLE = 1,
    ROLE_HEADING = 2,
    ROLE_LIST_ITEM = 3,
    ROLE_CAPTION = 4, //!< of a picture or a table
    ROLE_FOOTNOTE = 5,
    ROLE_PAGE_HEADER = 6, //!< a running head, or a page number at the top
    ROLE_PAGE_FOOTER = 7
};

//! A part of a page. The fields after its box are set for text and tables only.
struct CV_EXPORTS_W_SIMPLE PageRegion
{
    CV_WRAP PageRegion()
        : type(REGION_TEXT), firstLine(0), lineCount(0), angle(0), letterHeight(0), lightOnDark(false), vertical(false),
          rows(0), columns(0), role(ROLE_PARAGRAPH), level(0)
    {}

    CV_PROP_RW int type;           //!< a #RegionType
    CV_PROP_RW Rect box;           //!< in the caller's image
    CV_PROP_RW int firstLine;      //!< the index in OCRResult::lines
    CV_PROP_RW int lineCount;      //!< how many lines it has from there
    CV_PROP_RW float angle;        //!< degrees by which its lines are turned clockwise; 90 for lines that run down
    CV_PROP_RW float letterHeight; //!< about that of a capital, in pixels
    CV_PROP_RW bool lightOnDark;   //!< whether most of its text is lighter than the ground
    CV_PROP_RW bool vertical;      //!< whether upright characters stand one under another, as in Japanese
    CV_PROP_RW int rows;           //!< of a table
    CV_PROP_RW int columns;        //!< of a table
    CV_PROP_RW int role;           //!< a #RegionRole
    CV_PROP_RW int level;          //!< of a heading, from 1 for the highest to 5
};

//! A cell of a table, with or without text.
struct CV_EXPORTS_W_SIMPLE TableCell
{
    CV_WRAP TableCell() : region(0), row(0), column(0), rowSpan(1), columnSpan(1), firstWord(0), wordCount(0) {}

    CV_PROP_RW String text;    //!< UTF-8, with a line feed between its lines
    CV_PROP_RW Rect box;       //!< in the caller's image
    CV_PROP_RW int region;     //!< the index of its table in OCRResult::regions
    CV_PROP_RW int row;        //!< counted from 0
    CV_PROP_RW int column;     //!< counted from 0, in reading order
    CV_PROP_RW int rowSpan;    //!< how many rows it covers
    CV_PROP_RW int columnSpan; //!< how many columns it covers
    CV_PROP_RW int firstWord;  //!< the index in OCRResult::words
    CV_PROP_RW int wordCount;  //!< how many words it has from there
};

//! What was read in one image.
struct CV_EXPORTS_W_SIMPLE OCRResult
{
    CV_WRAP OCRResult() : confidence(0), angle(0) {}

    CV_PROP_RW String text;      //!< UTF-8, with a line feed after each line and an empty line between paragraphs
    CV_PROP_RW float confidence; //!< the words' mean, weighted by their bytes
    CV_PROP_RW std::vector<TextBox> lines;      //!< in reading order
    CV_PROP_RW std::vector<TextBox> words;      //!< in reading order; in a table, cell by cell
    CV_PROP_RW Size imageSize;                  //!< of the caller's image
    CV_PROP_RW float angle;                     //!< degrees by which the text is turned clockwise, from -180 to 180
    CV_PROP_RW std::vector<PageRegion> regions; //!< text and tables in reading order, and then the rest
    CV_PROP_RW std::vector<TableCell> cells;    //!< table by table, and row by row
    CV_PROP_RW String engine;                   //!< "tesseract", "neural" or "best"; empty if none has read the page
    //! Tesseract's name for the language that the text seems to be in, if that is none of those that it was read in.
    CV_PROP_RW String otherLanguage;
};

//! @}

} // namespace nick
} // namespace cv

#endif
