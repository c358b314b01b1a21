#include "core/soups/soups.hpp"

#include <openssl/sha.h>

#include <algorithm>

namespace warplife::search {
namespace {

constexpr int side = 16;

// Where a copy of the 16x16 square takes its cells from.
enum class Source {
  none,
  whole,
  transposed,
  upper_half,  // The triangle above the diagonal, mirrored in it.
  lower_half,
};

// The square itself is at the bottom right. Along an odd axis, the copies share a line with it.
struct Arrangement {
  Source square = Source::whole;
  bool turned = false;           // A copy after a half turn, at the top left.
  Source above = Source::none;   // A copy that is flipped top to bottom,
  Source beside = Source::none;  // and one that is flipped left to right.
  bool even_width = false;
  bool even_height = false;
};

Arrangement arrangement_of(const Recipe& recipe) {
  using enum Source;
  // Prefixes that start with l_ date from a version of apgsearch that had C2_2 the other way round.
  const Source c2_2 = recipe.prefix.starts_with("l_") ? whole : transposed;
  const std::array<Arrangement, symmetry_names.size()> by_symmetry = {{
      {},
      {whole, true},
      {c2_2, true, none, none, true, false},
      {whole, true, none, none, true, true},
      {whole, true, transposed, transposed},
      {whole, true, transposed, transposed, true, true},
      {whole, false, whole},
      {whole, false, whole, none, false, true},
      {upper_half},
      {whole, true, whole, whole},
      {whole, true, whole, whole, true, false},
      {whole, true, whole, whole, true, true},
      {upper_half, true, lower_half, lower_half},
      {upper_half, true, lower_half, lower_half, true, true},
      {upper_half, true, upper_half, upper_half},
      {upper_half, true, upper_half, upper_half, true, true},
  }};
  return by_symmetry[static_cast<size_t>(recipe.symmetry)];
}

uint8_t bit_at(Source source, int x, int y) {
  const bool swaps = source == Source::transposed || (source == Source::upper_half && x < y) ||
                     (source == Source::lower_half && x > y);
  return swaps ? side * x + y : side * y + x;
}

}  // namespace

std::vector<Placement> placements(const Recipe& recipe) {
  const Arrangement copies = arrangement_of(recipe);
  const int left = copies.turned ? side - (copies.even_width ? 0 : 1) : 0;
  const int top =
      copies.turned || copies.above != Source::none ? side - (copies.even_height ? 0 : 1) : 0;
  std::vector<Placement> all;
  const auto place = [&](Source source, bool flips_x, bool flips_y) {
    if (source == Source::none) return;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        all.push_back({bit_at(source, x, y),
                       static_cast<uint8_t>(flips_x ? side - 1 - x : left + x),
                       static_cast<uint8_t>(flips_y ? side - 1 - y : top + y)});
      }
    }
  };
  place(copies.square, false, false);
  place(copies.turned ? copies.square : Source::none, true, true);
  place(copies.above, false, true);
  place(copies.beside, true, false);
  std::ranges::stable_sort(all, {}, &Placement::y);
  return all;
}

SoupRows soup_rows(const std::vector<Placement>& placements, const std::string& seed) {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const uint8_t*>(seed.data()), seed.size(), digest.data());
  SoupRows rows{};
  for (const auto [bit, x, y] : placements) rows[y] |= (digest[bit / 8] >> (7 - bit % 8) & 1U) << x;
  return rows;
}

Bitmap soup_cells(const std::string& seed, Symmetry symmetry) {
  const std::vector<Placement> places = placements({.prefix = seed, .symmetry = symmetry});
  const SoupRows rows = soup_rows(places, seed);
  Bitmap cells({std::ranges::max(places, {}, &Placement::x).x + 1, places.back().y + 1});
  for (int64_t y = 0; y < cells.size().height; ++y) cells.row(y)[0] = rows[y];
  return cells;
}

}  // namespace warplife::search
