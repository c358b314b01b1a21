#include "app/starting_board.hpp"

#include "core/formats/formats.hpp"

namespace warplife {
namespace {

std::optional<Grid> chosen_grid(const BoardOptions& options, const std::optional<Grid>& in_file) {
  if (options.edges == Edges::open) return std::nullopt;
  if (options.size) return Grid{*options.size, options.edges.value_or(Edges::torus)};
  if (options.edges) return Grid{in_file ? in_file->size : default_board_size, *options.edges};
  return in_file;
}

}  // namespace

StartingBoard starting_board(const BoardOptions& options) {
  if (!options.file) {
    Size size = options.size.value_or(default_board_size);
    // Along a tube, the soup is square.
    if (size.cells() == 0) size.width = size.height = std::max(size.width, size.height);
    return {SoupBoard{{size, options.edges.value_or(Edges::torus), options.rule.value_or(Rule())},
                      options.soup}};
  }
  auto [pattern, warnings] =
      load_pattern(*options.file, {.ignore_rule = options.rule.has_value(),
                                   .ignore_grid = options.size || options.edges == Edges::open});
  if (options.rule) pattern.rule = options.rule;
  pattern.grid = chosen_grid(options, pattern.grid);
  if (options.size && !pattern.grid) warnings.emplace_back("open edges have no use for --size");
  return {std::move(pattern), std::move(warnings)};
}

}  // namespace warplife
