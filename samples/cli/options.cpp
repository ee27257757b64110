// SPDX-License-Identifier: Apache-2.0
#include "options.hpp"

#include <cmath>
#include <regex>

#include <CLI/CLI.hpp>
#include <opencv2/core/utility.hpp>

namespace cli {
namespace {

CLI::App* addCommand(CLI::App& app, Options& options, Command command, const char* name, const char* description,
                     const std::string& examples)
{
    return app.add_subcommand(name, description)->footer("Examples:\n" + examples)->callback([&options, command] {
        options.command = command;
    });
}

void addPageOptions(CLI::App& command, Options& options, bool needsOutput)
{
    command.add_option("IN", options.input, "An image file, or - for standard input")->required();
    command.add_option("-o,--output", options.output, "A file; or, without an extension, a folder")
        ->required(needsOutput);
    command.add_option("--jobs", options.jobs, "Threads; by default one for each core")->check(CLI::Range(1, 4096));
    command.add_option("--device", options.device, "auto, cpu, or a number from 'nick devices'")->capture_default_str();
}

/// An option that takes one of some words, each of which stands for a number.
void addChoice(CLI::App& command, const char* name, int& value, const std::vector<std::pair<std::string, int>>& choices,
               const char* description)
{
    const auto set = [&value, choices](const std::string& word) {
        value = std::find_if(choices.begin(), choices.end(), [&](const auto& choice) {
                    return choice.first == word;
                })->second;
    };
    command.add_option_function<std::string>(name, set, description)
        ->check(CLI::IsMember(choices))
        ->default_str(choices.front().first);
}

void addPolarity(CLI::App& command, int& polarity)
{
    addChoice(
        command, "--polarity", polarity,
        {{"auto", cv::nick::POLARITY_AUTO}, {"dark", cv::nick::DARK_ON_LIGHT}, {"light", cv::nick::LIGHT_ON_DARK}},
        "Whether the text is darker or lighter than its ground");
}

void addBinarize(CLI::App& app, Options& options)
{
    CLI::App* command =
        addCommand(app, options, Command::BINARIZE, "binarize", "Make clean black and white, with nothing to tune",
                   "  nick binarize letter.jpg -o letter.png\n"
                   "  nick binarize pencil.jpg -o pencil.png --more-ink 0.5");
    addPageOptions(*command, options, true);
    command->add_option("--more-ink", options.moreInk, "From -1 (drop more bleed-through) to 1 (keep fainter ink)")
        ->capture_default_str();
    command->add_option("--stroke-width", options.strokeWidth, "From 1 to 128 pixels; by default it is estimated");
    addPolarity(*command, options.polarity);
}

cv::Size2f parseDpi(const std::string& text)
{
    std::smatch parts;
    if (!std::regex_match(text, parts, std::regex("([1-9][0-9]{0,4})(x([1-9][0-9]{0,4}))?")))
        throw UsageError("--dpi is '" + text + "', but must be like 300 or 204x98");
    return {std::stof(parts[1]), std::stof(parts[parts[3].matched ? 3 : 1])};
}

void addOcr(CLI::App& app, Options& options)
{
    using namespace cv::nick;
    CLI::App* command = addCommand(app, options, Command::OCR, "ocr", "Read the text; without -o, print it",
                                   "  nick ocr photo.jpg\n"
                                   "  nick ocr lettre.png -l fra -o lettre.pdf\n"
                                   "  nick ocr scan.tif -o results --format txt,alto\n"
                                   "  nick ocr plate.png --mode plate");
    addPageOptions(*command, options, false);
    command->add_option("-l,--lang", options.languages, "Tesseract's languages, as eng+fra")->capture_default_str();
    addChoice(*command, "--mode", options.ocr.mode,
              {{"page", MODE_PAGE},
               {"block", MODE_BLOCK},
               {"line", MODE_LINE},
               {"word", MODE_WORD},
               {"sparse", MODE_SPARSE},
               {"plate", MODE_PLATE}},
              "What the image holds");
    command
        ->add_option("--format", options.formats, "One or more, with commas; by default from OUT's extension, or txt")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(outputFormats()));
    addChoice(*command, "--pdf-picture", options.pdfInBlackAndWhite, {{"original", 0}, {"bw", 1}}, "What a PDF shows");
    command->add_option_function<std::string>(
        "--dpi", [&](const std::string& text) { options.dpi = parseDpi(text); },
        "As 300 or 204x98; by default the file's");
    static const std::map<std::string, int> STEPS{{"polarity", PREPARE_POLARITY},
                                                  {"flatten", PREPARE_FLATTEN},
                                                  {"deskew", PREPARE_DESKEW},
                                                  {"orientation", PREPARE_ORIENTATION},
                                                  {"scale", PREPARE_SCALE},
                                                  {"layout", PREPARE_LAYOUT},
                                                  {"all", PREPARE_ALL}};
    const auto skip = [&](const std::vector<std::string>& steps) {
        for (const std::string& step : steps)
            options.ocr.prepare &= ~STEPS.at(step);
    };
    command
        ->add_option_function<std::vector<std::string>>("--skip", skip,
                                                        "Steps of the preparation to leave out, with commas")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(STEPS));
    command->add_option("--whitelist", options.ocr.whitelist, "The only characters to read");
    command->add_option("--tessdata", options.ocr.dataFolder, "The folder with the languages' data");
    command->add_option("-c,--variable", options.ocr.variables, "A variable of Tesseract, as name=value")
        ->allow_extra_args(false);
    command->add_option("--time-limit", options.ocr.timeLimit, "Seconds for each page");
}

void addCompare(CLI::App& app, Options& options)
{
    CLI::App* command =
        addCommand(app, options, Command::COMPARE, "compare", "Score black and white against its ground truth",
                   "  nick compare page.png truth.png --diff errors.png\n"
                   "  nick compare results/ truths/");
    command->add_option("RESULT", options.input, "An image or a folder")->required();
    command->add_option("TRUTH", options.truth, "The same; images in folders are paired by name")->required();
    command->add_option("--diff", options.output, "A picture, or a folder of them: missed ink blue, false ink red");
}

void checkRanges(const Options& options)
{
    if (options.window < 3 || options.window > 4095 || options.window % 2 == 0)
        throw UsageError("--window is " + std::to_string(options.window) + ", but must be odd and from 3 to 4095");
    if (std::isnan(options.k) || std::abs(options.k) > 1)
        throw UsageError(cv::format("--k is %g, but must be from -1 to 1", options.k));
    if (std::isnan(options.moreInk) || std::abs(options.moreInk) > 1)
        throw UsageError(cv::format("--more-ink is %g, but must be from -1 to 1", options.moreInk));
    if (options.strokeWidth != 0 && !(options.strokeWidth >= 1 && options.strokeWidth <= 128))
        throw UsageError(cv::format("--stroke-width is %g, but must be from 1 to 128", options.strokeWidth));
}

} // namespace

const std::map<std::string, int>& outputFormats()
{
    using namespace cv::nick;
    static const std::map<std::string, int> FORMATS{{"txt", FORMAT_TEXT},  {"tsv", FORMAT_TSV},   {"hocr", FORMAT_HOCR},
                                                    {"alto", FORMAT_ALTO}, {"json", FORMAT_JSON}, {"pdf", -1}};
    return FORMATS;
}

Options parseOptions(int argc, char** argv)
{
    Options options;
    CLI::App app("Turns pictures of pages into black and white, and into text.", "nick");
    app.set_version_flag("--version", "nick " NICK_VERSION "\nOpenCV " + cv::getVersionString());
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 all done, 1 some input failed, 2 wrong usage.");

    CLI::App* threshold = addCommand(app, options, Command::THRESHOLD, "threshold", "Apply NICK's local threshold",
                                     "  nick threshold page.jpg -o page.png\n"
                                     "  nick threshold faint.tif -o faint.png --window 75 --k -0.1");
    addPageOptions(*threshold, options, true);
    threshold->add_option("--window", options.window, "The window's side: odd, from 3 to 4095")->capture_default_str();
    threshold->add_option("--k", options.k, "From -1 to 1; nearer to 0 keeps more ink")->capture_default_str();

    addBinarize(app, options);
    addCompare(app, options);

    addOcr(app, options);

    CLI::App* devices = addCommand(app, options, Command::DEVICES, "devices", "List the CPU and the OpenCL devices",
                                   "  nick devices --benchmark");
    devices->add_flag("--benchmark", options.benchmark, "Time each device afresh, and save the result");

    try
    {
        app.parse(argc, argv);
    }
    catch (const CLI::Success& request)
    {
        app.exit(request);
        return {};
    }
    catch (const CLI::ParseError& error)
    {
        throw UsageError(error.what());
    }
    if (options.command == Command::NONE)
        throw UsageError("name a command: threshold, binarize, ocr, compare or devices");
    checkRanges(options);
    return options;
}

} // namespace cli
