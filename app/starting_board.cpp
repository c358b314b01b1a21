#include "app/starting_board.hpp"

#include <fmt/format.h>

#include "core/base/units.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

// World checks this too, but only after the seconds that a huge bitmap takes to allocate.
void require_an_engine_for(Size size, const std::optional<Grid>& grid, const EngineTable& engines) {
  constexpr uint64_t not_worth_asking = uint64_t{64} << 20;
  const uint64_t bitmap = Bitmap::bytes_for(size);
  if (bitmap < not_worth_asking) return;
  std::optional<std::string> shortage;
  for (const EngineInfo& info : engines) {
    if (info.processor.unavailable()) continue;
    // An open board may take only half of what is free, so that it has room to move.
    const uint64_t board = grid ? info.bytes_needed(grid->size) : 2 * info.bytes_needed(size);
    const uint64_t needed = board + (info.processor.is_gpu ? 0 : bitmap);
    const uint64_t free = info.processor.free_bytes();
    if (needed <= free) return;
    shortage = fmt::format("the pattern is too large: it is {} and needs {} on {}, with {} free",
                           format_size(size), format_bytes(needed), info.name, format_bytes(free));
  }
  if (shortage) throw OutOfMemory(*shortage);
}

std::optional<Grid> chosen_grid(const BoardOptions& options, const std::optional<Grid>& in_file) {
  if (options.edges == Edges::open) return std::nullopt;
  if (options.size) return Grid{*options.size, options.edges.value_or(Edges::torus)};
  if (options.edges) return Grid{in_file ? in_file->size : default_board_size, *options.edges};
  return in_file;
}

}  // namespace

StartingBoard starting_board(const BoardOptions& options, const EngineTable& engines) {
  if (!options.file) {
    return {SoupBoard{{options.size.value_or(default_board_size),
                       options.edges.value_or(Edges::torus), options.rule.value_or(Rule())},
                      options.soup}};
  }
  const auto check_size = [&](Size size, const std::optional<Grid>& in_file) {
    require_an_engine_for(size, chosen_grid(options, in_file), engines);
  };
  auto [pattern, warnings] =
      load_pattern(*options.file, {.ignore_rule = options.rule.has_value(),
                                   .ignore_grid = options.size || options.edges == Edges::open,
                                   .check_size = check_size});
  if (options.rule) pattern.rule = options.rule;
  pattern.grid = chosen_grid(options, pattern.grid);
  if (options.size && !pattern.grid) warnings.emplace_back("open edges have no use for --size");
  return {std::move(pattern), std::move(warnings)};
}

}  // namespace warplife
