#include "core/life/engine_info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"
#include "core/life/dense/joined.hpp"
#include "core/life/grid.hpp"

namespace warplife {
namespace {

std::optional<std::string> unsupported(const EngineInfo& info, const BoardSpec& spec) {
  if (std::optional<std::string> reason = info.processor.unavailable()) return reason;
  const auto [width, height] = spec.size;
  if (std::optional<std::string> reason = info.rules.refusal(spec.rule)) return reason;
  if (std::optional<std::string> reason = misfit(spec)) return reason;
  if (!info.dense() && !spec.edges.native()) return "it does not run on twisted grids or tubes";
  const bool has_board = info.dense() || spec.edges != Edges::open;
  if (has_board && (std::min(width, height) < 1 || std::max(width, height) > max_side)) {
    return fmt::format("the board is {}, and a side must be from 1 to {}", format_size(spec.size),
                       max_side);
  }
  return info.dense() ? std::nullopt : info.refuses_grid(spec);
}

std::optional<std::string> too_large(const EngineInfo& info, const BoardSpec& spec) {
  if (!info.dense()) return std::nullopt;
  const uint64_t needed = info.bytes_needed(with_halo(spec).size, spec.rule);
  const uint64_t free = info.processor.free_bytes();
  if (needed <= free) return std::nullopt;
  return fmt::format("a {} board needs {} of {}memory, with {} free", format_size(spec.size),
                     format_bytes(needed), info.processor.is_gpu ? "GPU " : "", format_bytes(free));
}

}  // namespace

Processor host_processor() {
  return {.unavailable = [] { return std::nullopt; }, .free_bytes = free_host_bytes};
}

int EngineOptions::thread_count() const {
  if (threads > 0) return threads;
  std::array<cpu_set_t, 8> allowed{};  // One holds 1024 CPUs, and Linux runs on up to 8192.
  sched_getaffinity(0, sizeof allowed, allowed.data());
  return std::max(CPU_COUNT_S(sizeof allowed, allowed.data()), 1);
}

std::vector<SourceFile> sources_at(EmbeddedFiles files, std::string_view prefix) {
  std::vector<SourceFile> sources;
  for (const EmbeddedFile& file : files) {
    if (file.path.starts_with(prefix)) {
      sources.push_back({std::string(file.path), std::string(file.contents)});
    }
  }
  return sources;
}

const EngineInfo& find_engine(const EngineTable& table, std::string_view name) {
  std::vector<std::string_view> names;
  for (const EngineInfo& info : table) {
    if (info.name == name) return info;
    names.emplace_back(info.name);
  }
  throw Error(fmt::format("there is no engine called {}; the engines are {}", name,
                          fmt::join(names, ", ")));
}

std::optional<std::string> obstacle(const EngineInfo& info, const BoardSpec& spec) {
  if (std::optional<std::string> reason = unsupported(info, spec)) return reason;
  return too_large(info, spec);
}

std::unique_ptr<Engine> make_engine(const EngineInfo& info, const BoardSpec& spec,
                                    const EngineOptions& options) {
  if (const std::optional<std::string> reason = unsupported(info, spec)) {
    throw Error(fmt::format("{} cannot run: {}", info.name, *reason));
  }
  if (const std::optional<std::string> reason = too_large(info, spec)) {
    throw OutOfMemory(fmt::format("{} cannot run: {}", info.name, *reason));
  }
  return join_edges(info.factory(with_halo(spec), options), spec);
}

}  // namespace warplife
