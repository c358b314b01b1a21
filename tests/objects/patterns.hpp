// Short ways to write the patterns and answers of these tests.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/formats/formats.hpp"
#include "core/formats/library.hpp"
#include "core/life/rules/text.hpp"
#include "core/objects/identify.hpp"
#include "core/objects/wording.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::objects {

inline Cells drawn(std::string_view rows, const Place& corner = {}) {
  return Cells(picture(rows), corner);
}

inline Cells operator+(const Cells& a, const Cells& b) { return a.blended(b, Blend::add); }

inline Pattern under(std::string_view rule, const Cells& cells) {
  const auto [parsed, grid] = parse_rule_and_grid(rule);
  return {.cells = cells, .rule = parsed, .grid = grid};
}

inline Pattern in_life(const Cells& cells) { return {.cells = cells}; }

inline Pattern classic(std::string_view name) {
  const auto found = std::ranges::find(library(), name, &LibraryEntry::name);
  if (found == library().end()) throw Error("the library has no " + std::string(name));
  Pattern pattern = found->pattern;
  pattern.cells = pattern.cells.moved(-pattern.cells.bounds().corner());
  return pattern;
}

inline Pattern advanced(Pattern pattern, int64_t generations) {
  pattern.cells = oracle_on_plane(pattern.cells, pattern.spec().rule, generations,
                                  bit_of(pattern.generation, 0));
  pattern.generation += generations;
  return pattern;
}

using Counts = std::map<std::string, int64_t>;

inline Counts counts_of(const std::vector<Tally>& tallies) {
  Counts counts;
  for (const Tally& tally : tallies) counts[label(tally.object)] += tally.count;
  return counts;
}

inline constexpr std::string_view block = "oo/oo";
inline constexpr std::string_view glider = ".o./..o/ooo";  // It flies south-east.
inline constexpr std::string_view glider_to_north_west = "ooo/o../.o.";

}  // namespace warplife::objects
