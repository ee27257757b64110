// SPDX-License-Identifier: Apache-2.0
// What a recogniser has to offer: prepared lines or pages in, words out. It knows no file, format or geometry.
#pragma once

#include <functional>
#include <memory>

#include "engines/progress_monitor.hpp"
#include "opencv2/nick/ocr.hpp"

namespace cv::nick {

struct ReadLine
{
    std::string text;
    std::vector<TextBox> words; ///< in reading order
    bool startsParagraph = false;
    bool vertical = false; ///< a model for vertical writing has read it, so its characters lie on their side
};

/// A page for the engine to lay out by itself.
struct WholePage
{
    Mat picture;  ///< what is read: 8-bit grey, or BGR if it is passed through
    Mat1b binary; ///< where the lines are found; empty to leave that to the engine
    int mode = OCR_MODE_PAGE;
    int dpi = 0; ///< 0 if it is not known
    bool mayHaveLightText = false;
};

/// Serves one thread at a time.
class Engine
{
public:
    /// What the engine, and the settings that the user gave it, ask of the preparation.
    struct Requirements
    {
        int lineRows = 0;            ///< the height of a line's picture, in pixels
        bool ownLayout = false;      ///< the user has chosen one of the engine's own ways to lay out a page
        bool ownOrientation = false; ///< and that way says, or finds out, how the text runs
        bool keepsSpaces = false;    ///< the user wants each row with as many spaces as it shows
        bool limitsAlphabet = false; ///< the user has ruled out some characters, so text may go unread on purpose
    };

    virtual ~Engine() = default;

    virtual Requirements requirements() const = 0;

    /// Reads one level line of dark text. The words' boxes need be right only from left to right.
    virtual ReadLine readLine(const Mat1b& grey) = 0;
    /// Whether its dictionary has the word, if it has a dictionary.
    virtual bool knows(const std::string& /*word*/) const { return false; }
};

/// An engine that can also lay out a page by itself, as Tesseract can.
class PageEngine : public Engine
{
public:
    /// `keepGoing` gets the share that is done, and stops the reading by returning false; the lines are then
    /// incomplete.
    virtual std::vector<ReadLine> readPage(const WholePage& page, const std::function<bool(double)>& keepGoing) = 0;
    /// The script that a black-and-white page is clearly written in, such as "Cyrillic"; empty if it cannot tell.
    virtual std::string scriptOf(const Mat1b& binary) = 0;
};

/// An engine that needs no preparation, and finds text in any picture of 8-bit grey or BGR.
class Network : public Engine
{
public:
    ReadLine readLine(const Mat1b& grey) final { return readViews({grey}, ""); }

    /** Reads one level line, in any colours, from the mean of what it sees in some pictures of it. They have one size,
    with the rows that it requires. An `alphabet` that is not empty takes the place of the user's whitelist. */
    virtual ReadLine readViews(const std::vector<Mat>& views, const std::string& alphabet) = 0;
    /// Whether its alphabet has this character.
    virtual bool canWrite(char32_t point) const = 0;
    /// The lines, with some margin. It looks at the picture resized by `scale`, which its time grows with.
    virtual std::vector<RotatedRect> findLines(const Mat& picture, double scale, ProgressMonitor& monitor) = 0;
};

/// The engines that read one image. There is at least one.
struct Engines
{
    std::unique_ptr<PageEngine> tesseract;
    std::unique_ptr<Network> network;
    std::string languages;

    const char* name() const { return !network ? "tesseract" : tesseract ? "best" : "neural"; }

    /// The one that reads each line first.
    Engine& first() const { return tesseract ? static_cast<Engine&>(*tesseract) : *network; }
    /// The one that rereads doubtful words.
    Engine& last() const { return network ? static_cast<Engine&>(*network) : *tesseract; }
};

/// Throws for a missing language, a bad variable, or a build without Tesseract.
std::unique_ptr<PageEngine> startTesseract(const std::string& languages, const OCRParams& params);

/// Loads the models, or throws. Each call of the result gives an engine, and those share the models.
std::function<std::unique_ptr<Network>()> loadNetwork(const std::string& folder, const std::string& languages,
                                                      const OCRParams& params);

/// An OCR that starts engines for each call in progress. It starts the first at once, so that their errors show.
Ptr<OCR> createOCR(const std::function<Engines()>& startEngines, const OCRParams& params);

} // namespace cv::nick
