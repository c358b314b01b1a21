// Golly's suffix for a bounded grid, as in B3/S23:T100,80.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

constexpr const char* general_form = "expected T, P, K, C or S and a size, as in T100,80";

// As in 30, 30+7 or 30*+1. The star and the shift belong to the seam that has this length.
struct Side {
  int64_t length = 0;
  bool star = false;
  int64_t shift = 0;
};

Side parse_side(std::string_view text) {
  text = trimmed(text);
  const size_t end = std::min(text.find_first_of("*+-", 1), text.size());
  const std::optional<int64_t> length = parse_integer(trimmed(text.substr(0, end)));
  text.remove_prefix(end);
  const bool star = take_word(text, "*");
  const int sign = take_word(text, "+") ? 1 : take_word(text, "-") ? -1 : 0;
  const std::optional<int64_t> shift = sign == 0 && text.empty() ? 0 : parse_integer(text);
  if (!length || *length < 0 || !shift || *shift < 0 || (sign == 0 && !text.empty())) {
    throw Error(general_form);
  }
  if (*length > max_side) throw Error(fmt::format("sides above {} are not supported", max_side));
  if (*length == 0 && *shift != 0) throw Error("an unbounded side cannot be shifted");
  return {*length, star, *length == 0 ? 0 : sign * (*shift % *length)};
}

Topology klein_bottle_of(const Side& width, const Side& height) {
  if (width.star && height.star) throw Error("only one side is twisted; for both, write C");
  const Side& twisted = width.star ? width : height;
  if ((width.star ? height : width).shift != 0) throw Error("only the twisted side can be shifted");
  const Seam seam{.flip = true, .shift = twisted.shift != 0 && twisted.length % 2 == 0 ? 1 : 0};
  return width.star ? Topology({}, seam) : Topology(seam, {});
}

Topology topology_of(char kind, const Side& width, const Side& height) {
  const bool shifted = width.shift != 0 || height.shift != 0;
  const bool unbounded = width.length == 0 || height.length == 0;
  if (kind != 'k' && (width.star || height.star)) throw Error("only K has a twisted side");
  if (unbounded && (shifted || !is_one_of(kind, "tp"))) {
    throw Error("a side can be 0, for unbounded, only with P or an unshifted T");
  }
  if (kind == 'k') return klein_bottle_of(width, height);
  if (shifted && kind != 't') throw Error("only T and K can be shifted");
  if (width.shift != 0 && height.shift != 0) throw Error("only one side can be shifted");
  if (kind == 's' && width.length != height.length) throw Error("a sphere is square, as in S100");
  if (kind == 's' || kind == 'c') return kind == 's' ? sphere : cross_surface;
  const Edges edges = kind == 't' ? Edges::torus : Edges::dead;
  return {{.edges = width.length == 0 ? Edges::open : edges, .shift = height.shift},
          {.edges = height.length == 0 ? Edges::open : edges, .shift = width.shift}};
}

std::string spell_side(int64_t length, const Seam& seam, bool klein) {
  return fmt::format("{}{}{}", length, klein && seam.flip ? "*" : "",
                     seam.shift != 0 ? fmt::format("{:+}", seam.shift) : "");
}

}  // namespace

std::optional<Grid> parse_grid(std::string_view text) {
  try {
    const std::string lower = lowered(trimmed(text));
    if (lower.empty() || !is_one_of(lower[0], "tpkcs")) throw Error(general_form);
    std::string_view sides = std::string_view(lower).substr(1);
    if (sides.ends_with(',')) sides.remove_suffix(1);
    const size_t comma = sides.find(',');
    const Side width = parse_side(sides.substr(0, comma));
    const Side height =
        comma == sides.npos ? Side{width.length} : parse_side(sides.substr(comma + 1));
    return grid_of({{width.length, height.length}, topology_of(lower[0], width, height)});
  } catch (const Error& mistake) {
    throw Error(fmt::format("grid {}: {}", excerpt(text), mistake.what()));
  }
}

std::optional<Grid> parse_grid(std::string_view text, const Rule& rule) {
  if (rule.ranged() == nullptr) return parse_grid(text);
  const std::string lower = lowered(trimmed(text));
  if (lower.empty() || lower == "t" || lower == "p") return std::nullopt;
  const Size size = parse_grid(text).value_or(Grid{}).size;
  if (!is_one_of(lower[0], "tp") || lower.find_first_of("+-") != lower.npos) {
    throw Error(
        fmt::format("grid {}: Larger than Life takes only T or P, with no shift", excerpt(text)));
  }
  const int64_t least = 2 * rule.range();
  return Grid{{std::max(size.width, least), std::max(size.height, least)},
              lower[0] == 't' ? Edges::torus : Edges::dead};
}

RuleAndGrid parse_rule_and_grid(std::string_view text, const RuleSearch& search) {
  const size_t colon = text.find(':');
  const Rule rule = parse_rule(text.substr(0, colon), search);
  return {rule, colon == text.npos ? std::nullopt : parse_grid(text.substr(colon + 1), rule)};
}

std::string to_string(const Grid& grid) {
  const auto& [size, edges] = grid;
  if (edges.sphere) return fmt::format("S{}", size.width);
  const bool klein = edges.x.flip != edges.y.flip;
  const bool wraps = edges.x.edges == Edges::torus || edges.y.edges == Edges::torus;
  return fmt::format("{}{},{}",
                     klein          ? 'K'
                     : edges.x.flip ? 'C'
                     : wraps        ? 'T'
                                    : 'P',
                     spell_side(size.width, edges.y, klein),
                     spell_side(size.height, edges.x, klein));
}

std::string to_string(const Rule& rule, const std::optional<Grid>& grid) {
  return grid ? to_string(rule) + ":" + to_string(*grid) : to_string(rule);
}

}  // namespace warplife
