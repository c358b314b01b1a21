// Golly's suffix for a bounded grid, as in B3/S23:T100,80.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

Error unsupported_grid(std::string_view text, std::string_view kind) {
  return Error(fmt::format("grid {}: {} are not supported", excerpt(text), kind));
}

// A side of a torus may carry a shift, as in 30+7.
std::optional<int64_t> parse_side(std::string_view side, bool torus, std::string_view grid) {
  side = trimmed(side);
  const size_t sign = torus ? side.find_first_of("+-", 1) : side.npos;
  if (sign != side.npos && parse_integer(trimmed(side.substr(sign + 1))) != 0) {
    throw unsupported_grid(grid, "shifted tori");
  }
  return parse_integer(trimmed(side.substr(0, sign)));
}

}  // namespace

std::optional<Grid> parse_grid(std::string_view text) {
  std::string_view sides = text;
  if (take_word(sides, "k")) throw unsupported_grid(text, "Klein bottles");
  if (take_word(sides, "c")) throw unsupported_grid(text, "cross-surfaces");
  if (take_word(sides, "s")) throw unsupported_grid(text, "spheres");
  const bool torus = take_word(sides, "t");
  const bool plane = !torus && take_word(sides, "p");
  const size_t comma = sides.find(',');
  const auto width = parse_side(sides.substr(0, comma), torus, text);
  const auto height =
      comma == sides.npos ? width : parse_side(sides.substr(comma + 1), torus, text);
  if (!(torus || plane) || !width || !height || *width < 0 || *height < 0) {
    throw Error(fmt::format("grid {}: expected T or P and a size, as in T100,80", excerpt(text)));
  }
  if (*width == 0 && *height == 0) return std::nullopt;
  if (*width == 0 || *height == 0) throw unsupported_grid(text, "grids with one unbounded axis");
  if (std::max(*width, *height) > max_side) {
    throw unsupported_grid(text, fmt::format("sides above {}", max_side));
  }
  return Grid{{*width, *height}, torus ? Edges::torus : Edges::dead};
}

RuleAndGrid parse_rule_and_grid(std::string_view text) {
  const size_t colon = text.find(':');
  return {parse_rule(text.substr(0, colon)),
          colon == text.npos ? std::nullopt : parse_grid(text.substr(colon + 1))};
}

std::string to_string(const Rule& rule, const std::optional<Grid>& grid) {
  if (!grid) return to_string(rule);
  return fmt::format("{}:{}{},{}", to_string(rule), grid->edges == Edges::torus ? 'T' : 'P',
                     grid->size.width, grid->size.height);
}

}  // namespace warplife
