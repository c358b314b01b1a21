// Reading and writing patterns. docs/formats.md describes the formats and the limits.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

struct LoadedPattern {
  Pattern pattern;  // The frame of its cells is the bounding box of the live ones.
  std::vector<std::string> warnings;
};

struct ReadOptions {
  // Replaces the file's rule, which then need not be known. Its rule file is looked for in the same
  // places. It has no grid.
  std::optional<std::string> rule;
  bool ignore_grid = false;  // The caller has its own, so a wrong one in the file is left out.
  int states = 2;            // That the cells may have if no rule is named.
};

// The mistake is in ReadOptions::rule, and not in the file.
struct GivenRuleError : Error {
  using Error::Error;
};

// Reads any format, recognised by content. Throws Error with the line and column of a mistake, and
// OutOfMemory for a pattern that is too large. Time and memory follow the text's length, and never
// the empty space between its cells.
LoadedPattern parse_pattern(std::string_view text, const ReadOptions& options = {});

bool is_own_name(std::string_view name);  // It holds its pattern, as an apgcode or soup:SEED does.

// Reads a file, which may be compressed; "-", the standard input; or such a name.
LoadedPattern load_pattern(const std::filesystem::path& source, const ReadOptions& options = {});

// About how long the cells are as RLE. It costs by the memory that they take, and not by that
// length.
Int rle_bytes(const Cells& cells);

// Why the format of this name cannot hold the cells in reasonable size, and which can. None if it
// does, as .mc always will. As cheap as rle_bytes.
std::optional<std::string> too_large_to_save(const Cells& cells, const std::filesystem::path& path);

// Every writer throws Error with that reason before it starts. RLE and macrocell enclose the rule's
// file, unless the same rule would be found from anywhere.
std::string to_rle(const Pattern& pattern);
std::string to_macrocell(const Pattern& pattern);

// Writes atomically, in the format of the extension; "-" is RLE on the standard output. Returns a
// warning if the format could not hold all of the pattern.
std::vector<std::string> save_pattern(const Pattern& pattern, const std::filesystem::path& path);

// The same, but the rule's file is enclosed wherever else it is.
void save_self_contained(const Pattern& pattern, const std::filesystem::path& path);

// Cells that stay where they are, and are read a band of rows at a time.
struct CellBands {
  Box area;                          // On a dense board.
  std::function<Bitmap(Rect)> read;  // The band is counted from the area's corner.
};

// Whether save_pattern writes RLE under this name.
bool saves_rle(const std::filesystem::path& path);

// For such a name, saves in little memory. `cells` stand in for the outline's own.
void save_rle(const Pattern& outline, const CellBands& cells, const std::filesystem::path& path);

// Whether what save_pattern writes under this name can be opened again, as a picture cannot.
bool saves_a_pattern(const std::filesystem::path& path);

// What a name to save under may end in, as a phrase.
std::string saved_extensions();

// Throws what save_pattern would for an unknown extension or a place that cannot be written.
void check_save_path(const std::filesystem::path& path);

}  // namespace warplife
