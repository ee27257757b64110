// SPDX-License-Identifier: Apache-2.0
#include "options.hpp"

#include <array>
#include <cmath>

#include <CLI/CLI.hpp>

#include "batch/errors.hpp"
#include "batch/formats.hpp"
#include "spelling.hpp"

namespace cli {
namespace {

CLI::App* addCommand(CLI::App& app, Options& options, Action action, const char* name, const char* description,
                     const std::string& examples, Command command = {})
{
    return app.add_subcommand(name, description)->footer("Examples:\n" + examples)->callback([=, &options] {
        options.action = action;
        options.page.command = command;
    });
}

/// The one or two whole numbers of "300" or "204x98", or none.
std::vector<int> numbersIn(const std::string& text, char separator)
{
    std::vector<int> numbers;
    for (const std::string& part : CLI::detail::split(text + separator, separator))
    {
        if (part.empty() || part.size() > 7 || part.find_first_not_of("0123456789") != std::string::npos)
            return {};
        numbers.push_back(std::stoi(part));
    }
    return numbers.size() <= 2 ? numbers : std::vector<int>();
}

cv::Size2f parseDpi(const std::string& text)
{
    const std::vector<int> numbers = numbersIn(text, 'x');
    if (numbers.empty() || std::min(numbers.front(), numbers.back()) < 1 ||
        std::max(numbers.front(), numbers.back()) > 100000)
        throw UsageError("--dpi is '" + text + "', but must be like 300 or 204x98");
    return cv::Size(numbers.front(), numbers.back());
}

void parsePageSize(const std::string& text, PageSettings& page)
{
    static const std::map<std::string, std::string> named{
        {"a3", "297x420"}, {"a4", "210x297"}, {"a5", "148x210"}, {"letter", "8.5x11in"}, {"legal", "8.5x14in"}};
    static const std::map<std::string, double> perInch{{"", 25.4}, {"mm", 25.4}, {"cm", 2.54}, {"in", 1}, {"pt", 72}};
    const auto name = named.find(CLI::detail::to_lower(text));
    page.paperTurns = name != named.end();
    std::istringstream stream(page.paperTurns ? name->second : CLI::detail::to_lower(text));
    cv::Size2d size;
    char times = 0;
    std::string unit, rest;
    const bool isRead = stream >> size.width >> times >> size.height && times == 'x';
    stream >> unit >> rest;
    if (!isRead || perInch.count(unit) == 0 || !rest.empty())
        throw UsageError("--page-size is '" + text + "', but must be a4, letter, or like 148x210, 15x21cm or 6x9in");
    page.paper = size / perInch.at(unit);
    if (std::min(page.paper.width, page.paper.height) < 1 || std::max(page.paper.width, page.paper.height) > 200)
        throw UsageError(
            "--page-size is '" + text +
            "', but a side must be from 1 to 200 inches; without a unit such as in, it counts millimetres");
    page.straightens = true;
}

void parseShard(const std::string& text, Options& options)
{
    const std::vector<int> numbers = numbersIn(text, '/');
    if (numbers.size() != 2 || numbers[0] >= numbers[1])
        throw UsageError("--shard is '" + text + "', but must be I/N with I from 0 to N-1, as 0/4");
    options.shard = numbers[0];
    options.shards = numbers[1];
}

double checkedPixels(double count)
{
    if (!(count >= 1))
        throw UsageError(cv::format("--max-pixels is %g, but must be at least 1", count));
    return count;
}

CLI::Option* inBatches(CLI::Option* option)
{
    return option->group("Batches");
}

/// Those of every command that works through many pages.
void addReadingOptions(CLI::App& command, Options& options, bool ocr)
{
    command.add_option("--password", options.page.password, "For encrypted PDFs")->envname("OPENCV_NICK_PASSWORD");
    inBatches(command.add_option("--jobs", options.jobs, "Pages at a time; by default one for each core"))
        ->check(CLI::Range(1, 4096));
    inBatches(command.add_option("--time-limit", options.timeLimit, "Seconds for each page; by default no limit"));
    inBatches(command.add_option_function<double>(
                  "--max-pixels", [&](double count) { options.page.maxPixels = checkedPixels(count); },
                  "Refuse larger pages"))
        ->default_str(ocr ? "5e8" : "1e9");
    inBatches(command.add_flag("-q,--quiet", options.quiet, "Print only failures and warnings"));
}

void addPageOptions(CLI::App& command, Options& options, bool ocr)
{
    command.add_option("IN", options.inputs, "Images, PDFs, folders of them, or - for standard input")->required();
    command.add_option("-o,--output", options.output, "A file for one input file; or else a folder; or -")
        ->required(!ocr);
    std::vector<std::string> formats;
    for (const Format& format : formatsFor(ocr))
        formats.push_back(format.name);
    command
        .add_option("--format", options.formats,
                    (ocr ? "One or more, with commas; by" : "By") + std::string(" default from OUT's extension, or ") +
                        formats.front())
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(formats));
    command.add_option_function<std::string>(
        "--dpi", [&](const std::string& text) { options.page.dpi = parseDpi(text); },
        "As 300 or 204x98; by default the file's");
    command.add_option("--device", options.page.device, "auto, cpu, or a number from 'nick devices'")
        ->capture_default_str();

    command.add_option_function<std::string>(
        "--pages", [&](const std::string& text) { options.pages = PageRanges(text); },
        "Take only these pages of each input, as 3-7,12 or 20-");
    command.add_flag("--join", options.join, "Make one document of all inputs, in the natural order of their names");
    command.add_flag("--salvage", options.page.salvage,
                     "Keep the good pages of a damaged document; the rest are blank");
    command.add_flag("--pdfa", options.page.writing.pdfa, "Write PDF/A-2b")->group("PDF");
    command
        .add_flag("--drop-signatures", options.page.writing.dropSignatures,
                  "Write a signed PDF without its signatures, where it would be refused")
        ->group("PDF");

    inBatches(command.add_flag("--resume", options.resume, "Make only the outputs that are missing or out of date"));
    inBatches(command.add_flag_callback(
        "--no-clobber", [&] { options.page.writing.overwrite = false; },
        "Name the outputs that exist, and leave them as they are"));
    inBatches(command.add_option_function<std::string>(
        "--shard", [&](const std::string& text) { parseShard(text, options); },
        "I/N: take only share I of N, counted from 0"));
    inBatches(command.add_option("--report", options.report, "A file for one line of JSON about each input, or -"));
    addReadingOptions(command, options, ocr);
}

/// An option that takes one of some words, each of which stands for a number.
CLI::Option* addChoice(CLI::App& command, const char* name, int& value,
                       const std::vector<std::pair<std::string, int>>& choices, const char* description)
{
    const auto set = [&value, choices](const CLI::results_t& words) {
        value = std::find_if(choices.begin(), choices.end(), [&](const auto& choice) {
                    return choice.first == words.front();
                })->second;
        return true;
    };
    return command.add_option(name, CLI::callback_t(set), description)
        ->type_name("TEXT")
        ->check(CLI::IsMember(choices))
        ->default_str(choices.front().first);
}

void addPolarity(CLI::App& command, int& polarity)
{
    addChoice(command, "--polarity", polarity,
              {{"auto", cv::nick::POLARITY_AUTO},
               {"dark", cv::nick::POLARITY_DARK_ON_LIGHT},
               {"light", cv::nick::POLARITY_LIGHT_ON_DARK}},
              "Whether the text is darker or lighter than its background");
}

void addThreshold(CLI::App& app, Options& options)
{
    CLI::App* command =
        addCommand(app, options, Action::PAGES, "threshold", "Apply a local threshold, by default NICK's",
                   "  nick threshold page.jpg -o page.png\n"
                   "  nick threshold faint.tif -o faint.png --window 75 --k -0.1\n"
                   "  nick threshold page.jpg -o page.png --method sauvola\n"
                   "  nick threshold scans/ book.pdf -o out/ --format pdf",
                   Command::THRESHOLD);
    addPageOptions(*command, options, false);
    std::vector<std::pair<std::string, int>> methods;
    std::string kHelp = "From -1 to 1; nearer to 0 keeps more ink. By default";
    for (const auto& [name, k] : METHODS_AND_K)
    {
        kHelp += cv::format("%s %g for %s", methods.empty() ? "" : ",", k, name);
        methods.emplace_back(name, static_cast<int>(methods.size()));
    }
    addChoice(*command, "--method", options.page.method, methods, "The rule that gives each pixel's threshold");
    command->add_option("--window", options.page.window, "The window's side: odd, from 3 to 4095")
        ->capture_default_str();
    command->add_option("--k", options.page.k, kHelp);
}

void addStraightening(CLI::App& command, PageSettings& page)
{
    command.add_flag_callback(
        "--split", [&] { page.straightens = page.splits = true; },
        "Straighten, and cut a two-page spread at its gutter");
    command
        .add_option_function<std::vector<float>>(
            "--corners",
            [&](const std::vector<float>& numbers) {
                if (numbers.size() != 8)
                    throw UsageError(cv::format("--corners has %zu numbers, but must have eight", numbers.size()));
                page.corners = numbers;
                page.straightens = true;
            },
            "Straighten the page between these: X,Y four times, clockwise from its top left")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option_function<std::string>(
        "--page-size", [&](const std::string& text) { parsePageSize(text, page); },
        "Straighten, and centre each page on a3, a4, a5, letter, legal or WxH, in millimetres or as 6x9in");
}

void addStraighten(CLI::App& app, Options& options)
{
    CLI::App* command = addCommand(app, options, Action::PAGES, "straighten", "Make a flat, clean page of a photograph",
                                   "  nick straighten photo.jpg -o page.jpg\n"
                                   "  nick straighten photos/ -o letter.pdf --join --picture bw\n"
                                   "  nick straighten book/ -o pages/ --split --picture grey",
                                   Command::STRAIGHTEN);
    addPageOptions(*command, options, false);
    addChoice(*command, "--picture", options.page.picture,
              {{"colour", PICTURE_COLOUR},
               {"color", PICTURE_COLOUR},
               {"grey", PICTURE_GREY},
               {"gray", PICTURE_GREY},
               {"bw", PICTURE_BW},
               {"original", PICTURE_ORIGINAL}},
              "The paper becomes white, except in the original");
    addStraightening(*command, options.page);
}

void addBinarize(CLI::App& app, Options& options)
{
    CLI::App* command =
        addCommand(app, options, Action::PAGES, "binarize", "Make clean black and white, with nothing to tune",
                   "  nick binarize letter.jpg -o letter.png\n"
                   "  nick binarize pencil.jpg -o pencil.png --more-ink 0.5\n"
                   "  nick binarize scans/ -o clean/ --format tif --resume",
                   Command::BINARIZE);
    addPageOptions(*command, options, false);
    command->add_option("--more-ink", options.page.moreInk, "From -1 (drop more bleed-through) to 1 (keep fainter ink)")
        ->capture_default_str();
    command->add_option("--stroke-width", options.page.strokeWidth, "From 1 to 128 pixels; by default it is estimated");
    addPolarity(*command, options.page.polarity);
    command->add_flag("--straighten", options.page.straightens, "Cut out a photographed page, and make it flat");
    addStraightening(*command, options.page);
}

void addPdfOptions(CLI::App& command, WriterParams& pdf)
{
    addChoice(command, "--pdf-picture", pdf.picture,
              {{"original", PDF_PICTURE_ORIGINAL}, {"bw", PDF_PICTURE_BW}, {"mixed", PDF_PICTURE_MIXED}},
              "What a scanned page shows; mixed is sharp text over a small background")
        ->group("PDF");
    addChoice(command, "--pdf-text", pdf.text,
              {{"keep", PDF_TEXT_KEEP}, {"replace", PDF_TEXT_REPLACE}, {"add", PDF_TEXT_ADD}},
              "For the text that a page has: keep it, replace an earlier OCR's, or add a second layer")
        ->group("PDF");
    command.add_flag("--upright", pdf.upright, "Turn each page so that its text is upright")->group("PDF");
}

void addModels(CLI::App& command, Options& options)
{
    command.add_option(
        "--models", options.page.models,
        "The folder with the neural models; by default OPENCV_NICK_MODELS, or the cache of 'hf download'");
}

void addOcr(CLI::App& app, Options& options)
{
    CLI::App* command = addCommand(app, options, Action::PAGES, "ocr", "Read the text; without -o, print it",
                                   "  nick ocr photo.jpg\n"
                                   "  nick ocr lettre.png -l fra -o lettre.pdf\n"
                                   "  nick ocr scan.pdf -o searchable.pdf --upright\n"
                                   "  nick ocr pages/ -o book.pdf --join --pdf-picture mixed\n"
                                   "  nick ocr invoice.jpg -o invoice.xlsx\n"
                                   "  nick ocr scan.tif -o results --format txt,alto\n"
                                   "  nick ocr scans/ -o text/ --resume --report report.jsonl\n"
                                   "  nick ocr car.jpg --mode plate --engine best",
                                   Command::OCR);
    addPageOptions(*command, options, true);
    command->add_option("-l,--lang", options.page.languages, "The languages, by Tesseract's names, as eng+fra")
        ->capture_default_str();
    addChoice(
        *command, "--engine", options.page.engine,
        {{"auto", ENGINE_AUTO}, {"tesseract", ENGINE_TESSERACT}, {"neural", ENGINE_NEURAL}, {"best", ENGINE_BEST}},
        "auto is best if its models are installed, and otherwise tesseract");
    addModels(*command, options);
    addChoice(*command, "--mode", options.page.ocr.mode,
              {{"page", OCR_MODE_PAGE},
               {"block", OCR_MODE_BLOCK},
               {"line", OCR_MODE_LINE},
               {"word", OCR_MODE_WORD},
               {"sparse", OCR_MODE_SPARSE},
               {"plate", OCR_MODE_PLATE}},
              "What the image holds");
    addPdfOptions(*command, options.page.writing);
    command->add_flag("--straighten", options.page.straightens,
                      "Have a PDF show the flat page, and the boxes refer to it, and not to the photograph");
    addStraightening(*command, options.page);
    static const std::map<std::string, int> STEPS{{"polarity", PREPARE_POLARITY},       {"flatten", PREPARE_FLATTEN},
                                                  {"straighten", PREPARE_STRAIGHTEN},   {"deskew", PREPARE_DESKEW},
                                                  {"orientation", PREPARE_ORIENTATION}, {"scale", PREPARE_SCALE},
                                                  {"layout", PREPARE_LAYOUT},           {"all", PREPARE_ALL}};
    const auto skip = [&](const std::vector<std::string>& steps) {
        for (const std::string& step : steps)
            options.page.ocr.prepare &= ~STEPS.at(step);
    };
    command
        ->add_option_function<std::vector<std::string>>("--skip", skip,
                                                        "Steps of the preparation to leave out, with commas")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(STEPS));
    command->add_option("--whitelist", options.page.ocr.whitelist, "The only characters to read");
    command->add_option("--tessdata", options.page.ocr.dataFolder, "The folder with the languages' data");
    command->add_option("-c,--variable", options.page.ocr.variables, "A variable of Tesseract, as name=value")
        ->allow_extra_args(false);
}

void addCompare(CLI::App& app, Options& options)
{
    CLI::App* command =
        addCommand(app, options, Action::COMPARE, "compare", "Score black and white against its ground truth",
                   "  nick compare page.png truth.png --diff errors.png\n"
                   "  nick compare results/ truths/\n"
                   "  nick compare signed.jpg draft.pdf --align --diff changes.png");
    const auto add = [&](const std::string& path) { options.inputs.push_back(path); };
    command->add_option_function<std::string>("RESULT", add, "An image or a folder")->required();
    command->add_option_function<std::string>("TRUTH", add, "The same; images in folders are paired by name")
        ->required();
    command->add_option("--diff", options.output, "A picture, or a folder of them: missed ink blue, false ink red");
    command->add_flag("--align", options.aligns,
                      "Lay two scans or photographs of a page over each other, and score what changed");
}

void addDuplicates(CLI::App& app, Options& options)
{
    CLI::App* command = addCommand(app, options, Action::DUPLICATES, "duplicates",
                                   "Print the groups of pages that are the same, one on each line; it deletes nothing",
                                   "  nick duplicates scans/\n"
                                   "  nick duplicates scans/ photos/ book.pdf --json",
                                   Command::FINGERPRINT);
    command->add_option("IN", options.inputs, "Images, PDFs, or folders of them")->required();
    command->add_flag("--json", options.printsJson, "Print JSON, with the scores and the versions");
    command->add_flag("--versions", options.printsVersions,
                      "Print the pairs of pages that differ a little, and where, in place of the groups");
    command
        ->add_option_function<std::string>(
            "--format", [&](const std::string& name) { options.printsJson = name == "json"; },
            "json is the same as --json")
        ->check(CLI::IsMember({"txt", "json"}));
    addReadingOptions(*command, options, false);
}

void checkRanges(const Options& options)
{
    if (options.page.window < 3 || options.page.window > 4095 || options.page.window % 2 == 0)
        throw UsageError("--window is " + std::to_string(options.page.window) + ", but must be odd and from 3 to 4095");
    if (std::isnan(options.page.k) || std::abs(options.page.k) > 1)
        throw UsageError(cv::format("--k is %g, but must be from -1 to 1", options.page.k));
    if (std::isnan(options.page.moreInk) || std::abs(options.page.moreInk) > 1)
        throw UsageError(cv::format("--more-ink is %g, but must be from -1 to 1", options.page.moreInk));
    if (options.page.strokeWidth != 0 && !(options.page.strokeWidth >= 1 && options.page.strokeWidth <= 128))
        throw UsageError(cv::format("--stroke-width is %g, but must be from 1 to 128", options.page.strokeWidth));
    if (!(options.timeLimit >= 0))
        throw UsageError(cv::format("--time-limit is %g, but must be seconds, or 0 for no limit", options.timeLimit));
}

std::string versions()
{
    cv::Mat probe(1, 1, CV_8UC1, cv::Scalar(0));
    cv::nick::nickThreshold(probe, probe);
    const std::string tesseract = cv::nick::OCR::tesseractVersion();
    return "nick " NICK_VERSION "\nOpenCV " + cv::getVersionString() + "\nTesseract " +
           (tesseract.empty() ? "not built in" : tesseract) +
           "\nVector path: " + cv::nick::lastExecution().implementation;
}

/// Names the first word that was not understood, which is often the cause of other errors. Empty if there is none.
std::string describeUnknownWord(const CLI::App& app)
{
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const CLI::App& scope = chosen.empty() ? app : *chosen.front();
    for (const std::string& word : app.remaining(true))
    {
        const bool isOption = word.size() > 1 && word[0] == '-';
        if (word == "--" || (!isOption && !chosen.empty()))
            continue;
        std::vector<std::string> names;
        for (const CLI::Option* option : scope.get_options())
            names.push_back(option->get_name());
        for (const CLI::App* command : scope.get_subcommands({}))
            names.push_back(command->get_name());
        const std::string typed = word.substr(0, word.find('=')), nearest = nearestName(typed, names);
        if (nearest == typed)
            return typed + " belongs behind the command";
        return scope.get_name() + " has no " + (isOption ? "option " : "command ") + typed +
               (nearest.empty() ? "" : "; did you mean " + nearest + "?");
    }
    return {};
}

} // namespace

Options parseOptions(int argc, char** argv)
{
    Options options;
    CLI::App app("Turns pictures of pages into black and white, and into text.", "nick");
    app.allow_windows_style_options(false); // they would take /scans for an option
    app.set_version_flag("--version", versions);
    app.require_subcommand(0, 1);
    app.footer("Examples:\n"
               "  nick ocr photo.jpg\n"
               "  nick binarize scans/ -o clean/\n"
               "  nick ocr scans/ -o pdfs/ --format pdf --resume\n"
               "Each command has --help.\n\nExit status: 0 all done, 1 some input failed, 2 wrong usage.");

    addThreshold(app, options);
    addBinarize(app, options);
    addStraighten(app, options);
    addOcr(app, options);
    addCompare(app, options);
    addDuplicates(app, options);

    CLI::App* devices = addCommand(app, options, Action::DEVICES, "devices", "List the CPU and the OpenCL devices",
                                   "  nick devices --benchmark");
    devices->add_flag("--benchmark", options.benchmark, "Time each device afresh, and save the result");
    addModels(*addCommand(app, options, Action::MODELS, "models",
                          "List the neural models, and say how to get those that are missing", "  nick models"),
              options);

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
        const std::string unknown = describeUnknownWord(app);
        throw UsageError(unknown.empty() ? error.what() : unknown);
    }
    if (options.action == Action::NONE)
        throw UsageError(
            "name a command: threshold, binarize, straighten, ocr, compare, duplicates, devices or models");
    if (app.get_subcommand("threshold")->count("--k") == 0)
        options.page.k = METHODS_AND_K.at(options.page.method).second;
    options.page.straightens = options.page.straightens || options.page.command == Command::STRAIGHTEN;
    checkRanges(options);
    return options;
}

} // namespace cli
