#include "app/options/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <limits>

#include "app/options/values.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/text.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

using Text = const std::string&;

constexpr int most_threads = 4096;
constexpr std::string_view automatic = "auto";
constexpr const char* file_help =
    "A pattern file, - for the standard input, an apgcode, or soup:SEED";
constexpr const char* rule_help =
    "Such as B36/S23, 345/2/4, R5,C0,M1,S34..58,B34..45,NM or WireWorld [B3/S23, or the file's]";

// An option whose value goes through one of our parsers: CLI11's own would read 010 as 8.
CLI::Option* add(CLI::App& command, Text name, Text value, Text help,
                 const std::function<void(Text)>& take) {
  const auto take_all = [name, take](const CLI::results_t& values) {
    try {
      for (Text text : values) take(text);
    } catch (const Error& mistake) {
      throw UsageError(fmt::format("{}: {}", name, mistake.what()));
    }
    return true;
  };
  return command.add_option(name, take_all, help)->type_name(value);
}

void repeatable(CLI::Option* option) {
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_common(CLI::App& command, EngineOptions& options) {
  add(command, "--threads", "N", "Threads for the CPU engines [0: every core it may use]",
      [&options](Text text) { options.threads = parse_count(text, most_threads); });
  // It belongs to the process and not to a command, so it takes effect here.
  add(command, "--memory", "SIZE", "The most host memory to hold, such as 512M or 2G [all free]",
      [](Text text) { cap_host_memory(parse_memory(text)); });
  command.set_version_flag("--version", "warplife " WARPLIFE_VERSION);
}

void add_kernels(CLI::App& command, std::vector<std::filesystem::path>& kernels) {
  repeatable(add(command, "--kernel", "FILE.cu",
                 "Add your own CUDA kernel as an engine; repeatable",
                 [&kernels](Text text) { kernels.emplace_back(text); }));
}

// The rule is Life for a name that only the FILE's own rule files could explain.
RuleAndGrid take_rule(Text text, BoardOptions& board) {
  const size_t colon = text.find(':');
  board.rule = text.substr(0, colon);
  try {
    return parse_rule_and_grid(text, {.beside = board.file ? std::nullopt : std::optional(".")});
  } catch (const Error&) {
    if (!board.file || board.rule->find_first_of("/,") != text.npos) throw;
    return {.grid = colon == text.npos ? std::nullopt : parse_grid(text.substr(colon + 1), Rule())};
  }
}

// Returns FILE.
CLI::Option* add_file_and_shape(CLI::App& command, BoardOptions& board) {
  CLI::Option* file =
      add(command, "FILE", "", file_help, [&board](Text text) { board.file = text; });
  CLI::Option* size = add(command, "--size", "N|WxH", "The board's size [2048, or the file's]",
                          [&board](Text text) { board.size = parse_size(text); });
  CLI::Option* edges =
      add(command, "--edges", "E",
          "torus, dead, clamp, open, klein, cross or sphere [torus; for a file, its own or open]",
          [&board](Text text) { board.edges = parse_edges(text); });
  add(command, "--rule", "R", rule_help, [&board, size, edges](Text text) {
    const std::optional<Grid> grid = take_rule(text, board).grid;
    if (grid && size->empty()) board.size = grid->size;
    if (grid && edges->empty()) board.edges = grid->edges;
  });
  return file;
}

void add_board(CLI::App& command, BoardOptions& board, std::string& engine) {
  CLI::Option* file = add_file_and_shape(command, board);
  add(command, "--random", "DENSITY", "The share of live cells in the soup, from 0 to 1 [0.25]",
      [&board](Text text) { board.soup.density = parse_density(text); })
      ->excludes(file);
  add(command, "--seed", "N", "Picks the soup, the same on every engine and machine [1]",
      [&board](Text text) {
        board.soup.seed = parse_count(text, std::numeric_limits<uint64_t>::max());
      })
      ->excludes(file);
  // CLI11 would list them in the order of their addresses, which differs from run to run.
  file->option_text("Excludes: --random --seed");
  add(command, "--engine", "NAME",
      "One that `warplife engines` lists [auto: the best for the board]",
      [&engine](Text text) { engine = text; });
}

void add_window(CLI::App& command, WindowOptions& window) {
  add_board(command, window.board, window.engine.name);
  add_kernels(command, window.kernels);
  command.add_flag("--paused", window.paused, "Open the window paused");
}

CLI::Option* add_generations(CLI::App& command, Int& generations) {
  return add(command, "--generations", "N",
             "How many to advance, from the file's own: digits, 2^K or 10^K",
             [&generations](Text text) { generations = parse_generations(text); });
}

void add_run(CLI::App& command, RunOptions& run) {
  add_board(command, run.board, run.engine.name);
  add_generations(command, run.generations)->required();
  command.add_flag("--until-settled", run.until_settled,
                   "Stop where the board dies, freezes or begins to repeat, if that is sooner");
  add(command, "--output", "FILE",
      "Save as " + saved_extensions() + "; - is RLE on the standard output",
      [&run](Text text) { run.output = text; });
  command.add_flag("--json", run.json, "Print the result as one JSON object");
}

void add_record(CLI::App& command, RecordOptions& options) {
  RecordingOptions& recording = options.recording;
  add_file_and_shape(command, options.board)->required();
  add_generations(command, recording.generations)
      ->description("How many to show, from the file's own; an oscillator's period loops")
      ->required();
  add(command, "--output", "FILE", "A looping .gif, or with ffmpeg an .mp4 or .webm",
      [&options](Text text) { options.output = text; })
      ->required();
  add(command, "--step", "K", "Generations from one frame to the next [1]",
      [&recording](Text text) { recording.step = parse_generations(text); });
  add(command, "--scale", "PIXELS", "The side of a cell [to suit the pattern]",
      [&recording](Text text) { recording.scale = parse_count(text, longest_recorded_side, 1); });
  add(command, "--fps", "N", "Frames a second [to suit the length]",
      [&recording](Text text) { recording.frame_rate = parse_count(text, highest_frame_rate, 1); });
  add(command, "--palette", "NAME", "One of " + palette_names() + " [aurora]",
      [&recording](Text text) { recording.palette = parse_palette(text); });
  command.add_flag("--follow", recording.follow,
                   "Centre each frame on the pattern [one crop for the whole run]");
}

void add_identify(CLI::App& command, IdentifyFileOptions& options) {
  constexpr int most_effort = 1'000'000;
  add_file_and_shape(command, options.board)->required();
  add(command, "--effort", "N", "Look N times as far before answering unknown [1]",
      [&options](Text text) { options.effort = parse_count(text, most_effort, 1); });
  command.add_flag("--json", options.json, "Print the result as one JSON object");
}

void add_bench(CLI::App& command, BenchFileOptions& options) {
  BenchOptions& bench = options.bench;
  BoardOptions& board = options.board;
  CLI::Option* file =
      add(command, "FILE", "", file_help, [&board](Text text) { board.file = text; });
  file->needs(add_generations(command, options.generations)->needs(file));
  repeatable(add(command, "--engine", "NAME", "An engine to time; repeatable [auto: all that suit]",
                 [&bench](Text text) { bench.engines.push_back(text); }));
  repeatable(add(command, "--size", "N|WxH", "A board to time; several make a sweep [4096]",
                 [&bench](Text text) { bench.sizes.push_back(parse_size(text)); }));
  add(command, "--rule", "R", rule_help, [&](Text text) {
    if (is_one_of(':', text)) throw Error("bench takes its grid from --size and --edges");
    bench.rule = take_rule(text, board).rule;
  });
  add(command, "--edges", "E",
      "torus, dead, clamp, klein, cross or sphere; for a file, also open [torus, or the file's]",
      [&](Text text) { board.edges = bench.edges = parse_edges(text); });
  add(command, "--simd", "SET", "The instruction set for the CPU engines, such as AVX2 [the best]",
      [&bench](Text text) { bench.simd = parse_simd(text); });
  add_kernels(command, bench.kernels);
  command.add_flag("--window", bench.window, "Time the real window at unlimited speed")
      ->excludes(file);
  CLI::Option* json = command.add_flag_callback(
      "--json", [&bench] { bench.style = OutputStyle::json; }, "Print JSON");
  command.add_flag_callback(
             "--csv", [&bench] { bench.style = OutputStyle::csv; }, "Print CSV")
      ->excludes(json);
}

void add_search(CLI::App& command, SearchOptions& options) {
  search::Recipe& recipe = options.recipe;
  add(command, "--prefix", "TEXT", "Soup n has the seed TEXTn, from 0, as in apgsearch",
      [&recipe](Text text) { search::check_prefix(recipe.prefix = text); })
      ->required();
  add(command, "--soups", "N", "How many, with any in --output: digits, 2^K or 10^K",
      [&options](Text text) { options.soups = parse_soups(text); })
      ->required();
  add(command, "--rule", "R", "Any two-state 3x3 rule without B0 [B3/S23]", [&recipe](Text text) {
    if (is_one_of(':', text))
      throw Error("a search runs on the infinite plane, so it takes no grid");
    recipe.rule = search::searchable(parse_rule(text, {.beside = "."}));
  });
  add(command, "--symmetry", "S", "One of apgsearch's, such as C2_4, D2_+1 or D8_1 [C1]",
      [&recipe](Text text) { recipe.symmetry = parse_symmetry(text); });
  add(command, "--device", "D", "cpu or gpu [auto: the GPU, unless the search is short]",
      [&options](Text text) { options.device = parse_device(text); });
  add(command, "--output", "FILE", "Keep the results in this JSON file, and resume from it",
      [&options](Text text) {
        if (text == "-") throw Error("it must be a file; --json prints the same text");
        options.output = text;
      });
  command.add_flag("--json", options.json, "Print the results as one JSON object");
}

void check_engine(const EngineTable& engines, Text name) {
  if (name == automatic) return;
  try {
    find_engine(engines, name);
  } catch (const Error& mistake) {
    throw UsageError(mistake.what());
  }
}

Invocation checked_bench(BenchFileOptions options, const EngineTable& engines) {
  BenchOptions& bench = options.bench;
  for (Text name : bench.engines) {
    if (bench.kernels.empty()) check_engine(engines, name);
  }
  if (std::erase(bench.engines, automatic) > 0 && !bench.engines.empty()) {
    throw UsageError("--engine auto leaves the choice to bench, so it goes with no other name");
  }
  if (!options.board.file) {
    if (!bench.edges.grows()) return bench;
    throw UsageError("--edges: with no FILE a timed board has a fixed size, so it is not open");
  }
  if (bench.sizes.size() > 1) throw UsageError("--size: a FILE is timed at one size");
  if (!bench.sizes.empty()) options.board.size = bench.sizes.front();
  return options;
}

RecordOptions checked_record(RecordOptions options) {
  try {
    pace_of(options.recording);
  } catch (const Error& mistake) {
    throw UsageError(mistake.what());
  }
  return options;
}

// Before a command, the window's options would be accepted and then ignored.
void refuse_window_options(const CLI::App& app, const CLI::App& command) {
  for (const CLI::Option* option : app.get_options()) {
    const std::string name = option->get_name();
    if (option->empty() || name == "--threads" || name == "--memory") continue;
    throw UsageError(fmt::format("{} must come after '{}'", name, command.get_name()));
  }
}

}  // namespace

Invocation parse_command_line(int argc, const char* const* argv, const EngineTable& engines) {
  WindowOptions window;
  RunOptions run;
  RecordOptions record;
  IdentifyFileOptions identify;
  BenchFileOptions bench;
  SearchOptions soups;
  EnginesOptions listing;
  EngineOptions engine_options;

  CLI::App app("Conway's Game of Life on the GPU. With no command, it opens the window.",
               "warplife");
  app.require_subcommand(0, 1);
  CLI::App& run_command = *app.add_subcommand("run", "Advance a board without a window");
  CLI::App& record_command = *app.add_subcommand("record", "Make a GIF or a video of a pattern");
  CLI::App& identify_command = *app.add_subcommand("identify", "Say what a pattern is");
  CLI::App& search_command = *app.add_subcommand("search", "Count the objects that soups leave");
  CLI::App& bench_command = *app.add_subcommand("bench", "Verify and time the engines");
  CLI::App& engines_command = *app.add_subcommand("engines", "List the engines, and which can run");
  add_window(app, window);
  add_run(run_command, run);
  add_record(record_command, record);
  add_identify(identify_command, identify);
  add_search(search_command, soups);
  add_bench(bench_command, bench);
  engines_command.add_flag("--json", listing.json, "Print JSON");
  for (CLI::App* command : {&app, &run_command, &record_command, &identify_command, &search_command,
                            &bench_command, &engines_command}) {
    add_common(*command, engine_options);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return PrintText{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return PrintText{std::string(version.what()) + "\n"};
  } catch (const CLI::ParseError& mistake) {
    throw UsageError(fmt::format("{} (see --help)", mistake.what()));
  }
  for (const CLI::App* command : app.get_subcommands()) refuse_window_options(app, *command);
  window.engine.options = run.engine.options = bench.bench.engine_options = engine_options;
  record.engine_options = engine_options;

  soups.threads = engine_options.threads;
  if (engines_command.parsed()) return listing;
  if (identify_command.parsed()) return identify;
  if (search_command.parsed()) return soups;
  if (record_command.parsed()) return checked_record(record);
  if (run_command.parsed()) {
    if (run_command.count("--engine") > 0) check_engine(engines, run.engine.name);
    if (run.engine.name == automatic) run.engine.name.clear();
    if (run.json && run.output == "-") {
      throw UsageError("--json and --output - cannot share the standard output");
    }
    return run;
  }
  if (bench_command.parsed()) return checked_bench(bench, engines);
  if (app.count("--engine") > 0 && window.kernels.empty()) {
    check_engine(engines, window.engine.name);
  }
  if (window.engine.name == automatic) window.engine.name.clear();
  return window;
}

}  // namespace warplife
