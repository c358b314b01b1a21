// Reading and writing patterns. docs/formats.md describes the formats and the limits.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/life/pattern.hpp"

namespace warplife {

struct LoadedPattern {
  Pattern pattern;  // Its bitmap is the bounding box of the live cells.
  std::vector<std::string> warnings;
};

struct ReadOptions {
  // The caller has its own rule, or grid, so one in the file that is not supported is left out.
  bool ignore_rule = false;
  bool ignore_grid = false;

  // Sees the pattern's size and grid before its bitmap is allocated, and may throw.
  std::function<void(Size, const std::optional<Grid>&)> check_size;
};

// Reads any format, recognised by content. Throws Error with the line and column of a mistake, and
// OutOfMemory for a pattern that is too large.
LoadedPattern parse_pattern(std::string_view text, const ReadOptions& options = {});

// The same for a file, which may be compressed; for "-", the standard input; or for an apgcode.
LoadedPattern load_pattern(const std::filesystem::path& source, const ReadOptions& options = {});

std::string to_rle(const Pattern& pattern);

// Writes atomically, in the format of the extension; "-" is RLE on the standard output. Returns a
// warning if the format could not hold all of the pattern.
std::vector<std::string> save_pattern(const Pattern& pattern, const std::filesystem::path& path);

// Cells that stay where they are, and are read a band of rows at a time.
struct CellBands {
  Size size;
  std::function<Bitmap(Rect)> read;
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
