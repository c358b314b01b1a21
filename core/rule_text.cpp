#include "core/rule_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/rules/notations.hpp"
#include "core/text.hpp"

namespace warplife {
namespace {

constexpr auto presets = std::to_array<NamedRule>({
    {"Life", "B3/S23", "Conway's rule: soups settle into still lifes, oscillators and gliders"},
    {"HighLife", "B36/S23", "Close to Life, with a small replicator"},
    {"Day & Night", "B3678/S34678", "Live and dead regions behave alike"},
    {"Seeds", "B2/S", "Every cell dies at once, yet most patterns explode"},
    {"Life without Death", "B3/S012345678", "Blots of ink that send out ladders"},
    {"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"},
    {"Maze", "B3/S12345", "Grows corridors"},
    {"Mazectric", "B3/S1234", "Grows longer, straighter corridors"},
    {"Morley", "B368/S245", "Settles fast, with many slow spaceships"},
    {"Replicator", "B1357/S1357", "Every pattern makes copies of itself"},
    {"Fredkin", "B1357/S02468", "Every pattern makes copies of itself, and stays"},
    {"Diamoeba", "B35678/S5678", "Solid diamonds with restless borders"},
    {"Anneal", "B4678/S35678", "A vote that smooths the borders between regions"},
    {"Coral", "B3/S45678", "Slow, branching growth"},
    {"34 Life", "B34/S34", "Many small oscillators; large soups explode"},
    {"DryLife", "B37/S23", "Close to Life, but large soups keep growing"},
    {"Pedestrian Life", "B38/S23", "Close to Life, with natural guns"},
    {"tlife", "B3/S2-i34q", "Isotropic, where the T-tetromino is a spaceship"},
    {"Just Friends", "B2-a/S12", "Isotropic: two parents give birth unless they are adjacent"},
    {"Hexagonal Life", "B2/S34H", "Six neighbours, on a sheared hexagonal grid"},
});

struct Alias {
  std::string_view name;
  std::string_view text;
};

constexpr auto aliases = std::to_array<Alias>({
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Day and Night", "B3678/S34678"},
    {"Move", "B368/S245"},
    {"Flakes", "B3/S012345678"},
    {"LwoD", "B3/S012345678"},
});

// Names match whatever their case, blanks and punctuation.
std::string name_key(std::string_view name) {
  std::string key = lowered(name);
  std::erase_if(key, [](char c) { return is_one_of(c, " &'-_"); });
  return key;
}

std::optional<std::string_view> look_up(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedRule& preset : presets) {
    if (name_key(preset.name) == key) return preset.text;
  }
  for (const Alias& alias : aliases) {
    if (name_key(alias.name) == key) return alias.text;
  }
  return std::nullopt;
}

std::string_view without_marker_suffix(std::string_view text) {
  for (const std::string_view suffix : {"history", "super"}) {
    if (lowered(text).ends_with(suffix)) return text.substr(0, text.size() - suffix.size());
  }
  return text;
}

bool is_letter_and_number(std::string_view text, char letter) {
  return text.size() > 1 && text[0] == letter && is_digit(text[1]);
}

// Whether the text is an attempt at B/S notation, not a name.
bool lists_counts(std::string_view text) {
  const size_t first = text.find_first_not_of("bs ");
  if (first == text.npos) return true;
  return first <= 3 && !is_letter(text[first]);
}

Rule parse_notation(std::string_view text) {
  if (const std::optional<std::string_view> spelled = look_up(text)) text = *spelled;
  const std::string lower = lowered(text);
  if (lower.starts_with("map")) return rules::parse_map(text.substr(3));
  if (is_letter_and_number(lower, 'w')) return rules::parse_wolfram(text.substr(1));
  const auto commas = std::ranges::count(lower, ',');
  if ((is_letter_and_number(lower, 'r') && commas > 0) || (is_digit(lower[0]) && commas == 4)) {
    throw Error("Larger than Life rules are not supported");
  }
  if (is_letter_and_number(lower, 'g') ||
      (lists_counts(lower) && std::ranges::count(lower, '/') == 2)) {
    throw Error("Generations rules, which have more than two states, are not supported");
  }
  if (!lists_counts(lower) || lower.ends_with("investigator")) {
    throw Error("no two-state rule has this name, and rule tables are not supported");
  }
  return rules::parse_birth_survival(lower);
}

Error unsupported_grid(std::string_view text, std::string_view kind) {
  return Error(fmt::format("grid {}: {} are not supported", excerpt(text), kind));
}

}  // namespace

Rule parse_rule(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) throw Error("the rule is empty; Conway's is B3/S23");
  try {
    if (is_one_of(':', text)) throw Error("set the grid with the board's size and edges");
    const std::string_view base = without_marker_suffix(text);
    const Rule rule = parse_notation(base.empty() ? text : base);
    if (rule.next(0)) {
      throw Error("rules with B0, where empty space comes alive, are not supported");
    }
    return rule;
  } catch (const Error& mistake) {
    throw Error(fmt::format("rule {}: {}", excerpt(text), mistake.what()));
  }
}

std::string to_string(const Rule& rule) {
  if (std::optional<std::string> text = rules::spell_birth_survival(rule)) return *text;
  return rules::spell_wolfram(rule).value_or(rules::spell_map(rule));
}

std::span<const NamedRule> named_rules() { return presets; }

std::optional<Grid> parse_grid(std::string_view text) {
  std::string_view sides = text;
  if (take_word(sides, "k")) throw unsupported_grid(text, "Klein bottles");
  if (take_word(sides, "c")) throw unsupported_grid(text, "cross-surfaces");
  if (take_word(sides, "s")) throw unsupported_grid(text, "spheres");
  const bool torus = take_word(sides, "t");
  const bool plane = !torus && take_word(sides, "p");
  if (torus && sides.find_first_of("+-", 1) != sides.npos) {
    throw unsupported_grid(text, "shifted tori");
  }
  const size_t comma = sides.find(',');
  const auto width = parse_integer(trimmed(sides.substr(0, comma)));
  const auto height = comma == sides.npos ? width : parse_integer(trimmed(sides.substr(comma + 1)));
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

bool has_marker_states(std::string_view rule_text) {
  rule_text = trimmed(rule_text);
  return without_marker_suffix(rule_text) != rule_text;
}

}  // namespace warplife
