#include "app/options/starting_board.hpp"

#include "core/formats/formats.hpp"
#include "core/life/marks.hpp"
#include "core/soups/soups.hpp"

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

constexpr std::string_view soup_scheme = "soup:";

// SEED, or SYMMETRY:SEED.
Pattern searched_soup(std::string seed, const std::optional<std::string>& rule) {
  try {
    Symmetry symmetry = Symmetry::c1;
    if (const size_t colon = seed.find(':'); colon != std::string::npos) {
      symmetry = parse_symmetry(seed.substr(0, colon));
      seed.erase(0, colon + 1);
    }
    if (seed.empty()) throw Error("soup: needs a seed after it, such as soup:warplife_0");
    const Bitmap cells = search::soup_cells(seed, symmetry);
    return {.cells = Cells(cells, centred(cells.size()).corner()).trimmed(),
            .positioned = false,
            .rule = rule ? parse_rule(*rule, {.beside = "."}) : Rule(),
            .description = {.name = seed}};
  } catch (const Error& mistake) {
    throw UsageError(mistake.what());
  }
}

LoadedPattern load(const BoardOptions& options) {
  const std::string name = options.file->string();
  std::error_code ignored;
  if (name.starts_with(soup_scheme) && !exists(*options.file, ignored)) {
    return {searched_soup(name.substr(soup_scheme.size()), options.rule)};
  }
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
