// Larger than Life, as in R5,C0,M1,S34..58,B34..45,NM, and HROT, as in R2,C0,S2,4-5,B3,5,N#.
#include "core/life/ranged.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include "core/base/error.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife::rules {
namespace {

using Shape = std::function<bool(int x, int y)>;

struct Run {
  int first = 0;
  int last = 0;
};

struct Written {
  int range = 0;
  int states = 0;
  std::optional<int> middle;  // 1 if a cell counts itself. HROT does not say.
  std::vector<Run> survival;
  std::vector<Run> birth;
  std::string_view shape = "m";
};

// A bit for each neighbour in reading order, four to a digit.
Shape masked(std::string_view digits, int range) {
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  const int side = 2 * range + 1;
  if (digits.ends_with('l')) throw Error("triangular neighbourhoods are not supported");
  if (digits.ends_with('h')) digits.remove_suffix(1);
  if (std::ssize(digits) != side * side / 4 ||
      digits.find_first_not_of(hexadecimal) != digits.npos) {
    throw Error(fmt::format("at range {}, N@ takes {} hexadecimal digits", range, side * side / 4));
  }
  return [=](int x, int y) {
    int place = (y + range) * side + x + range;
    if (place > side * side / 2) --place;
    return (hexadecimal.find(digits[place / 4]) & 8U >> place % 4) != 0;
  };
}

Shape shape_of(std::string_view name, int r) {
  using std::abs;
  if (name.starts_with('@')) return masked(name.substr(1), r);
  if (name.starts_with('w')) throw Error("weighted neighbourhoods are not supported");
  switch (name.size() == 1 ? name[0] : ' ') {
    case 'm':
      return [](int, int) { return true; };
    case 'n':
      return [r](int x, int y) { return abs(x) + abs(y) <= r; };
    case 'c':
      return [r](int x, int y) { return x * x + y * y <= r * r + r; };
    case '2':
      return [r](int x, int y) { return x * x + y * y <= r * r; };
    case '+':
      return [](int x, int y) { return x == 0 || y == 0; };
    case 'x':
      return [](int x, int y) { return abs(x) == abs(y); };
    case '*':
      return [](int x, int y) { return x == 0 || y == 0 || abs(x) == abs(y); };
    case '#':
      return [](int x, int y) { return abs(x) == 1 || abs(y) == 1; };
    case 'b':
      return [](int x, int y) { return (x + y) % 2 != 0; };
    case 'd':
      return [](int x, int y) { return (x + y) % 2 == 0; };
    case 'h':
      return [r](int x, int y) { return abs(x - y) <= r; };
    case 'a':
      return [](int x, int y) { return x == 0 || y == 0 || x == y; };
    case '3':
      return [](int x, int y) { return std::max(x, y) == 0 ? x * y == 0 : x > 0 && x == y; };
    case 'g':
      throw Error("Gaussian neighbourhoods are not supported");
    case 'l':
      throw Error("triangular neighbourhoods are not supported");
    default:
      throw Error(fmt::format("N takes one of M N C 2 + X * # B D H A 3 @, not {}", excerpt(name)));
  }
}

// Each row's runs, joined to those straight above them that are as wide.
std::vector<Rect> rectangles_of(const Shape& shape, int range) {
  const auto holds = [&](int x, int y) {
    return x <= range && ((x == 0 && y == 0) || shape(x, y));
  };
  std::vector<Rect> parts;
  std::map<int, size_t> latest_from;  // By left side.
  for (int y = -range; y <= range; ++y) {
    for (int x = -range; x <= range; ++x) {
      const int left = x;
      while (holds(x, y)) ++x;
      if (x == left) continue;
      const auto above = latest_from.find(left);
      if (above != latest_from.end() && parts[above->second].right() == x &&
          parts[above->second].bottom() == y) {
        ++parts[above->second].height;
      } else {
        latest_from[left] = parts.size();
        parts.push_back({left, y, x - left, 1});
      }
    }
  }
  return parts;
}

std::string_view take_field(std::string_view& text) {
  const size_t end = std::min(text.find(','), text.size());
  const std::string_view field = text.substr(0, end);
  text = trimmed(text.substr(std::min(end + 1, text.size())));
  return trimmed(field);
}

int parse_number(std::string_view text) {
  const std::optional<int> number = parse_integer<int>(text);
  if (!number || *number < 0) throw Error(fmt::format("expected a number, not {}", excerpt(text)));
  return *number;
}

void take_label(std::string_view& text, std::string_view label) {
  if (take_word(text, label)) return;
  throw Error(fmt::format("expected {} next, as in R5,C0,M1,S34..58,B34..45,NM", label));
}

// As in 2,4-5 or 34..58.
std::vector<Run> take_runs(std::string_view& text) {
  std::vector<Run> runs;
  if (take_word(text, ",")) return runs;
  while (!text.empty() && is_digit(text[0])) {
    std::string_view field = take_field(text);
    const size_t end = std::min(field.find_first_of(".-"), field.size());
    const int first = parse_number(field.substr(0, end));
    field.remove_prefix(end);
    const bool has_last = take_word(field, "..") || take_word(field, "-") || !field.empty();
    runs.push_back({first, has_last ? parse_number(field) : first});
  }
  return runs;
}

Written take_apart(std::string_view text) {
  const auto number = [&text] { return parse_number(take_field(text)); };
  if (is_digit(text[0])) {  // Kellie Evans's five numbers.
    Written rule{.range = number(), .middle = 1};
    rule.birth = {{number(), number()}};
    rule.survival = {{number(), number()}};
    return rule;
  }
  Written rule;
  take_label(text, "R");
  rule.range = number();
  take_label(text, "C");
  rule.states = number();
  if (take_word(text, "M")) rule.middle = number();
  take_label(text, "S");
  rule.survival = take_runs(text);
  take_label(text, "B");
  rule.birth = take_runs(text);
  if (text.empty()) return rule;
  take_label(text, "N");
  rule.shape = text;
  return rule;
}

// `own` is what the cell adds to the counts as they are written.
std::vector<bool> allowed_by(const std::vector<Run>& runs, int neighbours, int own, int counted) {
  std::vector<bool> allowed(neighbours + 1);
  for (const auto [first, last] : runs) {
    if (first > last) throw Error(fmt::format("the counts {} to {} run backwards", first, last));
    if (last > counted) {
      throw Error(fmt::format("{} cells are counted, so {} cannot be a count", counted, last));
    }
    std::fill(allowed.begin() + std::max(first - own, 0),
              allowed.begin() + std::min(last - own, neighbours) + 1, true);
  }
  return allowed;
}

std::vector<Run> runs_of(const std::vector<bool>& allowed) {
  std::vector<Run> runs;
  for (int count = 0; count < std::ssize(allowed); ++count) {
    if (!allowed[count]) continue;
    if (count == 0 || !allowed[count - 1]) runs.push_back({count, count});
    runs.back().last = count;
  }
  return runs;
}

std::string spell_runs(const std::vector<Run>& runs) {
  std::vector<std::string> fields;
  fields.reserve(runs.size());
  for (const auto [first, last] : runs) {
    fields.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return fmt::to_string(fmt::join(fields, ","));
}

// Golly keeps a rule in the notation that it came in.
std::string spell(const Ranged& rule, const Written& written) {
  const std::vector<Run> survival = runs_of(rule.survival);
  const std::string start = fmt::format("R{},C{}", rule.range, rule.states > 2 ? rule.states : 0);
  std::string shape = ",N";
  for (const char c : written.shape) shape += is_letter(c) ? static_cast<char>(c - 'a' + 'A') : c;
  if (written.middle && survival.size() == 1 && written.birth.size() == 1) {
    const int own = *written.middle;
    return fmt::format("{},M{},S{}..{},B{}..{}{}", start, own, survival[0].first + own,
                       survival[0].last + own, written.birth[0].first, written.birth[0].last,
                       shape);
  }
  return fmt::format("{},S{},B{}{}", start, spell_runs(survival), spell_runs(runs_of(rule.birth)),
                     shape == ",NM" ? "" : shape);
}

Rule rule_of(const Written& written) {
  if (written.range < 1 || written.range > Ranged::longest_range) {
    throw Error(fmt::format("the range is from 1 to {}", Ranged::longest_range));
  }
  if (written.states > Rule::most_states) {
    throw Error(fmt::format("C, the number of states, is at most {}", Rule::most_states));
  }
  const int own = written.middle.value_or(0);
  if (own > 1) throw Error("M is 1 if a cell counts itself, and otherwise 0");

  const std::string_view shape = written.shape;
  Ranged rule{.range = written.range,
              .states = std::max(written.states, 2),
              .neighbourhood = rectangles_of(shape_of(shape, written.range), written.range),
              .hexagonal = shape.ends_with('h') || shape == "a" || shape == "3"};
  int neighbours = -1;
  for (const Rect part : rule.neighbourhood) neighbours += static_cast<int>(part.size().cells());
  rule.birth = allowed_by(written.birth, neighbours, 0, neighbours + own);
  rule.survival = allowed_by(written.survival, neighbours, own, neighbours + own);
  rule.text = spell(rule, written);
  return Rule(std::move(rule));
}

std::optional<Rule> parse(std::string_view text) {
  const auto commas = std::ranges::count(text, ',');
  if ((is_letter_and_number(text, 'r') && commas > 0) || (is_digit(text[0]) && commas == 4)) {
    return rule_of(take_apart(lowered(text)));
  }
  return std::nullopt;
}

}  // namespace

Notation ranged_notation() { return {.example = "R5,C0,M1,S34..58,B34..45,NM", .parse = parse}; }

}  // namespace warplife::rules
