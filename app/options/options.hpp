// What the command line asks for, checked and as plain values. docs/commands.md describes it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/machine/searchers.hpp"
#include "app/recording/options.hpp"
#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/world.hpp"

namespace warplife {

// FILE and BOARD. What is absent comes from the file, or else from the defaults.
struct BoardOptions {
  std::optional<std::filesystem::path> file;  // Or "-", or an apgcode.
  std::optional<Size> size;
  std::optional<Topology> edges;
  // With no grid. It has been checked, unless it may name a rule file that comes with the FILE.
  std::optional<std::string> rule;
  Soup soup;  // For a board with no file.
};

struct WindowOptions {
  BoardOptions board;
  EngineChoice engine;  // With kernels, the name is not checked: it may be one of theirs.
  std::vector<std::filesystem::path> kernels;
  bool paused = false;
};

struct RunOptions {
  BoardOptions board;
  EngineChoice engine;
  Int generations;
  bool until_settled = false;  // The generations are then a limit.
  std::optional<std::filesystem::path> output;
  bool json = false;
};

struct RecordOptions {
  BoardOptions board;  // It has a file.
  RecordingOptions recording;
  std::filesystem::path output;
  EngineOptions engine_options;
};

struct IdentifyFileOptions {
  BoardOptions board;  // It has a file.
  int64_t effort = 1;
  bool json = false;
};

enum class OutputStyle { table, json, csv };

struct BenchOptions {
  std::vector<std::string> engines;  // Empty if none was named; unchecked if there are kernels.
  std::vector<Size> sizes;           // Empty if none was given.
  Rule rule;
  Topology edges;  // It never grows.
  EngineOptions engine_options;
  std::vector<std::filesystem::path> kernels;
  std::optional<std::string> simd;  // One of cpu::simd::targets().
  bool window = false;
  OutputStyle style = OutputStyle::table;
};

struct BenchFileOptions {
  BenchOptions bench;  // But for its sizes, rule and edges.
  BoardOptions board;  // It has a file.
  Int generations;
  Seconds patience{60};  // With an engine that was not named.
};

struct SearchOptions {
  search::Recipe recipe;
  uint64_t soups = 0;
  SearchDevice device = SearchDevice::automatic;
  int threads = 0;
  std::optional<std::filesystem::path> output;
  bool json = false;
};

struct EnginesOptions {
  bool json = false;
};

// The answer to --help or --version.
struct PrintText {
  std::string text;
};

using Invocation =
    std::variant<PrintText, WindowOptions, RunOptions, RecordOptions, IdentifyFileOptions,
                 BenchOptions, BenchFileOptions, SearchOptions, EnginesOptions>;

// The command line is wrong: exit status 2.
struct UsageError : Error {
  using Error::Error;
};

Invocation parse_command_line(int argc, const char* const* argv, const EngineTable& engines);

}  // namespace warplife
