#include "app/options/starting_board.hpp"

#include "core/formats/formats.hpp"
#include "core/life/marks.hpp"

namespace warplife {
namespace {

std::optional<Grid> chosen_grid(const BoardOptions& options, const std::optional<Grid>& in_file) {
  if (!options.size && !options.edges) return in_file;
  Size size = options.size.value_or(in_file ? in_file->size : Size{});
  // The plane has no side to keep, and a tube only one.
  if (size.width == 0) size.width = default_board_size.width;
  if (size.height == 0) size.height = default_board_size.height;
  return grid_of({size, options.edges.value_or(Edges::torus)});
}

LoadedPattern load(const BoardOptions& options) {
  try {
    return load_pattern(
        *options.file,
        {.rule = options.rule, .ignore_grid = options.size || options.edges == Edges::open});
  } catch (const GivenRuleError& mistake) {
    throw UsageError(std::string("--rule: ") + mistake.what());
  }
}

}  // namespace

StartingBoard starting_board(const BoardOptions& options) {
  if (!options.file) {
    Size size = options.size.value_or(default_board_size);
    // Along a tube, the soup is square.
    if (size.cells() == 0) size.width = size.height = std::max(size.width, size.height);
    const Rule rule = options.rule ? parse_rule(*options.rule, {.beside = "."}) : Rule();
    return {SoupBoard{{size, options.edges.value_or(Edges::torus), rule}, options.soup}};
  }
  auto [pattern, warnings] = load(options);
  pattern.grid = chosen_grid(options, pattern.grid);
  if (options.size && !pattern.grid) warnings.emplace_back("open edges have no use for --size");
  return {std::move(pattern), std::move(warnings)};
}

void suit_engine(StartingBoard& board, const EngineTable& engines, const std::string& name) {
  if (name.empty()) return;
  if (auto warning = drop_marks_for(find_engine(engines, name), board.start)) {
    board.warnings.push_back(std::move(*warning));
  }
}

}  // namespace warplife
