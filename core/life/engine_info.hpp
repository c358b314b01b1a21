// A row of the engine table: what is known of an engine before one exists.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embedded.hpp"
#include "core/life/engine.hpp"
#include "core/life/rule_support.hpp"

namespace warplife {

class Universe;  // Not included: nvcc need not see GMP.

// Where engines run and keep their boards.
struct Processor {
  bool is_gpu = false;
  std::function<std::optional<std::string>()> unavailable;  // The reason, if it cannot be used.
  std::function<uint64_t()> free_bytes;
  // About how long the first call of either will take, as CUDA starts. 0 from then on.
  std::function<Seconds()> time_to_start = [] { return Seconds(0); };
};

Processor host_processor();

struct EngineOptions {
  int threads = 0;                  // For the CPU; 0 is every core.
  std::optional<BlockShape> block;  // Ignored by an engine whose block_shapes do not list it.
  std::optional<uint64_t> memory;   // For an engine that takes what it can, in place of its budget.

  int thread_count() const;  // With 0 resolved.
  bool operator==(const EngineOptions&) const = default;
};

struct SourceFile {
  std::string path;
  std::string text;
};

// What a board holds, as far as the choice of an engine goes.
enum class Ground { soup, bounded, open };

// A board gets the highest that can run it. 0 is only ever by name.
struct Preference {
  int soup = 0;
  int bounded = 0;
  int open = 0;

  static Preference everywhere(int rank) { return {rank, rank, rank}; }
  int on(Ground ground) const {
    return ground == Ground::soup ? soup : ground == Ground::bounded ? bounded : open;
  }
};

// An engine at its best, on fast hardware. It only tells `auto` what is not worth measuring.
struct Guess {
  Seconds generation{};  // However small the board.
  Seconds cell{};        // For each cell that it computes, in a generation, on one thread.
  Seconds copy{};        // For each cell that it takes over from its own processor's memory.
  Seconds compile{};     // Once, for a rule other than B3/S23.
};

struct EngineInfo {
  using Factory = std::function<std::unique_ptr<Engine>(const BoardSpec&, const EngineOptions&)>;

  std::string name;
  std::string idea;  // Two sentences: what it does, and what limits it.
  Processor processor;
  RuleSupport rules = RuleSupport::life_like;
  Preference preference;
  std::optional<Guess> guess;  // `auto` tries only the engines that have one.
  std::function<uint64_t(Size, const Rule&)> bytes_needed;
  std::vector<BlockShape> block_shapes;  // The shapes a user may pick; the default is first.
  std::vector<SourceFile> sources;
  Factory factory;  // Makes an empty board. Call it through make_engine, which checks first.

  // An engine that keeps no board has these, in place of `factory` and `bytes_needed`.
  std::function<std::unique_ptr<Universe>(const BoardSpec&, const EngineOptions&)> universe;
  std::function<std::optional<std::string>(const BoardSpec&)> refuses_grid;
  std::optional<int64_t> widest;  // The most cells across that it holds on the plane.
  // Its time does not grow with the generations. It likes steps that are powers of two, and loses
  // nothing by a stop.
  bool leaps = false;

  bool dense() const { return factory != nullptr; }  // It computes every cell of a board.
};

using EngineTable = std::vector<EngineInfo>;

// Those whose paths start with `prefix`.
std::vector<SourceFile> sources_at(EmbeddedFiles files, std::string_view prefix);

// Throws Error, with the names there are, if the table has no such engine.
const EngineInfo& find_engine(const EngineTable& table, std::string_view name);

// Why the engine cannot run this board now: its processor, the rule, the grid or free memory.
std::optional<std::string> obstacle(const EngineInfo& info, const BoardSpec& spec);

// For a dense engine. Throws the obstacle, if there is one, before anything is allocated.
std::unique_ptr<Engine> make_engine(const EngineInfo& info, const BoardSpec& spec,
                                    const EngineOptions& options = {});

}  // namespace warplife
